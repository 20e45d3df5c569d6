//! The components of bullets that do more than fly straight. Each bullet has only those that it may come to need.

use std::num::NonZero;

use bytemuck::{Pod, Zeroable};

use super::AnchorId;
use crate::level::limits;
use crate::level::program::CurrentSet;
use crate::math::{NEVER, Point, Ramp, Tick, Tween, sin_cos};

/// Degrees, once any ramp has ended.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Heading(pub f64);

/// Units a tick, once any ramp has ended.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Speed(pub f64);

#[derive(Clone, Copy, Debug, Default)]
pub struct HeadingTween(pub Tween);

#[derive(Clone, Copy, Debug, Default)]
pub struct SpeedTween(pub Tween);

/// Added to the velocity: BulletML's `accel`, or the way that a follower is pulled along.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift(pub Point);

/// The last tick in which a script's change makes it necessary to work out the velocity again.
///
/// A later tick than the present one is the end of a running ramp, so tweens that have ended need not be read.
#[derive(Clone, Copy, Debug, Default)]
pub struct SteersUntil {
    pub heading: Tick,
    pub speed: Tick,
}

/// The five components above as one value, which is how a script reads and changes them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trajectory {
    pub heading: Ramp,
    pub speed: Ramp,
    pub drift: Point,
}

impl Trajectory {
    #[inline(always)]
    pub fn speed_at(&self, tick: Tick) -> f64 {
        within_speed_limit(self.speed.at(tick))
    }

    /// The last tick in which either ramp changes.
    #[inline(always)]
    pub fn settles(&self) -> Tick {
        self.heading.ends().max(self.speed.ends())
    }
}

/// A ramp may aim past the limit, as long as its bullet is gone before it gets there.
#[inline(always)]
pub fn within_speed_limit(speed: f64) -> f64 {
    speed.clamp(-limits::SPEED, limits::SPEED)
}

/// The `range` of a bullet whose speed may change, and whose last tick so cannot be known ahead.
#[derive(Clone, Copy, Debug)]
pub struct Odometer {
    /// The length of one move.
    pub stride: f64,
    pub left: f64,
}

impl Odometer {
    /// Lets thirty moves of 0.1 make a range of 3, which in floating point they need not.
    pub const TOLERANCE: f64 = 1e-9;

    #[inline(always)]
    pub fn is_at_last_move(&self) -> bool {
        self.left - self.stride <= Self::TOLERANCE
    }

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

/// The tick of the first move of a bullet that is a harmless warning until then. It is 0 if it never was one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Warning(pub Tick);

/// What is added to the velocity in each tick, across and down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gravity(pub [f64; 2]);

impl Gravity {
    pub fn new(strength: f64, degrees: f64) -> Self {
        let (sin, cos) = sin_cos(degrees);
        Self([sin * strength, -cos * strength])
    }

    /// It looks at the bits without their signs, since comparing two floats at once does not vectorise.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        (self.0[0].to_bits() | self.0[1].to_bits()) << 1 == 0
    }
}

/// The currents that act on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Currents(pub CurrentSet);

/// The share of its velocity that it loses before each move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drag(pub f32);

/// Units a tick, across and down, for a bullet that only currents and drag act on. It stands in for a heading and a
/// speed, and keeps the small accelerations that the fixed-point velocity would round away.
#[derive(Clone, Copy, Debug, Default)]
pub struct FreeVelocity(pub [f32; 2]);

/// The size of a bullet that a step may resize.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scaling {
    pub scale: Ramp,
    /// The hitbox at a scale of 1.
    pub unit_hitbox: f64,
}

/// The last tick in which its [`Scaling`] changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScalesUntil(pub Tick);

/// The [bits](crate::level::program::Reaction::bit) of its steps that are waiting for a condition or an event.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waiting(pub u32);

/// Where its `life` or `range` ran out, from then until the next tick, in which its script fires from there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending(pub Option<Point>);

/// For a tool: where the values of the names that it was fired with begin, among those of all labelled bullets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label(pub u32);

/// The most degrees by which it turns towards the ship in a tick. A negative rate turns it away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Homing(pub f64);

/// Bounces or wraps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rebounds {
    pub left: u32,
    /// An index into the program's rings, whose behaviour names the edges.
    pub rings: u32,
}

/// Holds a follower to its emitter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Following {
    /// `None` once the bullet has been let go.
    pub anchor: Option<AnchorId>,
    /// Where the emitter was when the bullet last followed it. That is one move behind, so that no bullet has
    /// to wait for another's script.
    pub center: Point,
    /// Degrees a tick.
    pub orbit: f64,
}

/// The next tick in which its [`Steps`] or its [`Actions`] have something to do, or [`NEVER`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Wakes(pub Tick);

/// Says that a bullet runs the steps of an emitter. The values that they need are in its locals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    /// An index into the program's rings.
    pub rings: u32,
    pub first_move: Tick,
}

/// Says that a bullet runs BulletML actions that fire nothing. Their stack is in its locals.
#[derive(Clone, Copy, Debug, Default)]
pub struct Actions {
    /// The tick that its commands have reached.
    pub clock: Tick,
    /// Indices into the program's emitters, and into the bullets of that emitter's pattern.
    pub emitter: u16,
    pub bullet: u16,
    /// How many of that bullet's actions it has begun.
    pub begun: u8,
    /// The size of the stack: its frames, its parameters, and the bullet's own among those.
    pub frames: u8,
    pub values: u8,
    pub own_values: u8,
}

/// The two ramps of BulletML's `accel`, across and down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Acceleration(pub [Ramp; 2]);

/// For state that fits in no row, or that acts on more than its own bullet. Such scripts run on one thread.
#[derive(Clone, Copy, Debug)]
pub struct Script {
    /// The next tick in which it runs.
    pub wakes: Tick,
    /// `None` once it has nothing left to do.
    pub id: Option<ScriptId>,
}

impl Default for Script {
    fn default() -> Self {
        Self { wakes: NEVER, id: None }
    }
}

/// Where a bullet's script is kept. Only the `script` module gives the number a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptId(pub NonZero<u32>);
