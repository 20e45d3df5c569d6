//! The columns of a bullet. Each is declared here and nowhere else.

use crate::math::Point;
use crate::sim::world::Sprite;
use crate::sim::world::columns::columns;
use crate::sim::world::components::{Collider, Expiry, Odometer, Position, Schedule, Trajectory, Velocity};

columns! {
    /// What every bullet has, and all that a straight one has.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bullet / BulletColumns {
        pub position: Position,
        pub velocity: Velocity,
        pub expiry: Expiry,
        pub sprite: Sprite,
        pub collider: Collider,
    }
}

columns! {
    /// What a bullet also has if its speed or direction may change.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Steering / SteeringColumns {
        pub trajectory: Trajectory,
        pub odometer: Odometer,
        pub schedule: Schedule,
    }
}

impl Bullet {
    /// At rest in a corner of the field, where the bulk systems pass over it without a test of their own.
    #[inline(always)]
    pub fn vacant(half_field: Point) -> Self {
        Self {
            position: Position(Point::ZERO - half_field),
            velocity: Velocity::default(),
            expiry: Expiry::VACANT,
            sprite: Sprite::HIDDEN,
            collider: Collider::default(),
        }
    }
}
