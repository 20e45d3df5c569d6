//! The components that every bullet has. Everything else on the field also has a position and a velocity.

use bytemuck::{Pod, Zeroable};

use crate::level::limits;
use crate::level::program::OriginId;
use crate::math::{Fixed, NEVER, Point, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Position(pub Point);

/// Units a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Velocity(pub Point);

impl Velocity {
    /// Returns the most that any of them moves along either axis.
    #[inline(always)]
    pub fn fastest(velocities: &[Self]) -> Fixed {
        Fixed(
            bytemuck::cast_slice(velocities)
                .iter()
                .fold(0, |fastest, part: &i32| part.wrapping_abs().max(fastest)),
        )
    }
}

/// The tick of a bullet's last move. Unlike a count of distance or ticks left, it needs no writing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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

/// No bullet goes further from the centre, whatever its margin, and so no position overflows.
pub const FARTHEST: Fixed = Fixed::new(limits::POSITION);
pub const FARTHEST_CORNER: Point = Point { x: FARTHEST, y: FARTHEST };
