//! The components that steer a bullet. Each bullet has only those that it may come to need.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::AnchorId;
use crate::level::limits;
use crate::level::program::CurrentSet;
use crate::math::{Point, Ramp, Tick, Tween, sin_cos};

/// The velocity of a bullet that forces act on, in units a tick. It keeps the small accelerations that fixed point
/// would round away.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FineVelocity(pub Vec2);

/// The degrees that a script has last turned a bullet to, once any ramp has ended. A bullet has this and a [`Speed`]
/// if it may be turned, or may stop or reverse.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Heading(pub f64);

/// The cosine and sine of the angle by which forces have turned a bullet from its [`Heading`]. Until one does, its
/// script reads back exactly the degrees that it set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deflection(pub Vec2);

impl Default for Deflection {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

/// The units that a bullet moves in a tick, once any ramp has ended.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Speed(pub f64);

/// A ramp may aim past the limit, as long as its bullet is gone before it gets there.
#[inline(always)]
pub fn within_speed_limit(speed: f64) -> f64 {
    speed.clamp(-limits::SPEED, limits::SPEED)
}

/// How far the heading is from its last value. The tween runs to 0, so a force can turn the bullet without touching it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct HeadingTween(pub Tween);

/// How far the speed is from its last value, in the same way.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SpeedTween(pub Tween);

/// What is added to the velocity in each tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gravity(pub Vec2);

/// The cosine and sine of the most that a bullet turns towards its target in a tick. A negative sine turns it away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Homing(pub Vec2);

impl Homing {
    #[inline(always)]
    pub fn new(degrees: f64) -> Self {
        let (sin, cos) = sin_cos(degrees.abs().min(180.0));
        Self(DVec2::new(cos, sin.copysign(degrees)).as_vec2())
    }

    #[inline(always)]
    pub fn is_on(self) -> bool {
        (self.0.y != 0.0) | (self.0.x < 0.0)
    }
}

impl Default for Homing {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

/// The currents that act on a bullet.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Currents(pub CurrentSet);

/// The share of its velocity that a bullet loses before each move.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Drag(pub f32);

/// The share of the water's velocity that is added to a bullet's move.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Floats(pub f32);

/// The part of a bullet's [`Velocity`](super::components::Velocity) that the water has added.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Carried(pub Point);

/// Holds a bullet or a unit to its emitter.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Following {
    /// This is `None` once the follower has been let go.
    pub anchor: Option<AnchorId>,
    /// The follower circles the emitter by this many degrees a tick.
    pub orbit: f64,
}

impl Following {
    /// Returns the move that keeps a bullet in its place beside an emitter that has gone from one centre to the next.
    #[inline(always)]
    pub fn drift(position: Point, centers: [Point; 2], orbit_sin_cos: (f64, f64)) -> Point {
        const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
        FASTEST.confine(centers[1] + (position - centers[0]).rotated_by(orbit_sin_cos) - position)
    }
}

/// The two ramps of BulletML's `accel`, across and down. Their values are added to each move.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Acceleration(pub [Ramp; 2]);

impl Acceleration {
    #[inline(always)]
    pub fn drift(&self, tick: Tick) -> Point {
        Point::new(within_speed_limit(self.0[0].at(tick)), within_speed_limit(self.0[1].at(tick)))
    }

    /// Returns the last tick in which it changes.
    #[inline(always)]
    pub fn ends(&self) -> Tick {
        self.0[0].ends().max(self.0[1].ends())
    }
}

/// Under the rules of a replay from before bullets were steered in x and y, this stands in for the components from
/// [`FineVelocity`] to [`Homing`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Polar {
    pub heading: Ramp,
    pub speed: Ramp,
    pub gravity: DVec2,
    /// This is the `homing` key, in degrees a tick.
    pub homing: f64,
}

/// Measures the `range` of a bullet whose speed may change, and whose last tick so cannot be known ahead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Odometer {
    /// One move has this length.
    pub stride: f64,
    pub left: f64,
}

impl Odometer {
    /// This lets thirty moves of 0.1 make a range of 3, which in floating point they need not.
    pub const TOLERANCE: f64 = 1e-9;

    #[inline(always)]
    pub fn is_at_last_move(&self) -> bool {
        self.left - self.stride <= Self::TOLERANCE
    }

    /// Counts the moves in which a bullet that keeps its speed flies `range`, which is at least one.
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

/// The tick of the first move of a bullet that is a harmless warning until then, or 0 if it never was one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Warning(pub Tick);

/// The bounces or wraps that a bullet has left.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rebounds {
    pub left: u32,
    /// This indexes the program's volleys, whose behaviour names the edges.
    pub volley: u32,
}

/// The size of a bullet that a step may resize.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Scaling {
    pub scale: Ramp,
    /// The bullet has this hitbox at a scale of 1.
    pub unit_hitbox: f64,
}

/// The last tick in which a bullet's [`Scaling`] changes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ScalesUntil(pub Tick);
