//! The columns of the world. A straight bullet has the first five, and a tick reads only four of them.

use bytemuck::{Pod, Zeroable};

use super::script::ScriptId;
pub use super::sprite::Sprite;
use crate::level::limits;
use crate::level::program::OriginId;
use crate::math::{Fixed, NEVER, Point, Ramp, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Position(pub Point);

/// Units a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Velocity(pub Point);

/// The tick of a bullet's last move. Unlike a count of distance or ticks left, it needs no writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Expiry(pub Tick);

impl Expiry {
    /// Marks a row whose bullet is gone.
    pub const VACANT: Self = Self(0);
    pub const NEVER: Self = Self(NEVER);
}

/// What is looked at only when a bullet is near the ship or beyond the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub hitbox: Fixed,
    pub margin: Fixed,
    pub origin: OriginId,
    /// A carrier, a laser's head, or a bullet that is still a warning.
    pub is_harmless: bool,
    pub contact: Contact,
}

/// The closest that a bullet has come to the ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contact {
    #[default]
    None,
    Grazed,
    Touched,
}

/// How a steered bullet's velocity goes on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    pub heading: Ramp,
    pub speed: Ramp,
    /// Added to the velocity: BulletML's `accel`, or the way that a follower is pulled along.
    pub drift: Point,
}

impl Course {
    pub fn straight(heading: f64, speed: f64) -> Self {
        Self { heading: Ramp::steady(heading), speed: Ramp::steady(speed), drift: Point::ZERO }
    }

    /// A ramp may aim past the limit on speed, as long as its bullet is gone before it gets there.
    #[inline(always)]
    pub fn speed_at(&self, tick: Tick) -> f64 {
        self.speed.at(tick).clamp(-limits::SPEED, limits::SPEED)
    }

    /// The last tick in which either ramp changes.
    pub fn settles(&self) -> Tick {
        self.heading.ends().max(self.speed.ends())
    }
}

/// The distance threshold of a bullet whose speed may change, and whose [`Expiry`] so cannot be known ahead.
#[derive(Clone, Copy, Debug)]
pub struct Odometer {
    /// The length of one move.
    pub stride: f64,
    /// Infinite without a `range`.
    pub left: f64,
}

impl Default for Odometer {
    fn default() -> Self {
        Self { stride: 0.0, left: f64::INFINITY }
    }
}

/// When a steered bullet needs attention. In between it costs little more than a straight one.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The last tick in which its velocity has to be worked out again.
    pub steers_until: Tick,
    /// The next tick in which its script runs; [`NEVER`] without one.
    pub wakes: Tick,
    pub script: ScriptId,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { steers_until: 0, wakes: NEVER, script: ScriptId::NONE }
    }
}
