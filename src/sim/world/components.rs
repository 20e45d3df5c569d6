//! The components of bullets. Everything else on the field also has a position and a velocity.

use std::num::NonZero;

use bytemuck::{Pod, Zeroable};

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

/// How a bullet meets the ship and the field's edge. A tick reads it only for a bullet that is near one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collider {
    pub hitbox: Fixed,
    /// How far outside the field the bullet may go before it is retired.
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

/// How a steered bullet's direction and speed change over time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trajectory {
    pub heading: Ramp,
    pub speed: Ramp,
    /// Added to the velocity: BulletML's `accel`, or the way that a follower is pulled along.
    pub drift: Point,
}

impl Trajectory {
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

impl Odometer {
    /// Lets thirty moves of 0.1 make a range of 3, which in floating point they need not.
    pub const TOLERANCE: f64 = 1e-9;

    /// The moves in which a bullet that keeps its speed flies `range`, which is at least one.
    #[inline(always)]
    pub fn moves_to_cover(range: f64, speed: f64) -> Tick {
        if range <= Self::TOLERANCE { 1 } else { ((range - Self::TOLERANCE) / speed.abs()).ceil() as Tick }
    }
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
    pub script: Option<ScriptId>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { steers_until: 0, wakes: NEVER, script: None }
    }
}

/// Where a bullet's script is kept. Only the `script` module gives the number a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(pub NonZero<u32>);

/// No bullet goes further from the centre, whatever its margin, and so no position overflows.
pub const FARTHEST: Fixed = Fixed::new(limits::POSITION);
