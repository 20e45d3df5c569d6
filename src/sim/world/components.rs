//! The components that every bullet has. Everything else on the field also has a position and a velocity.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::level::limits;
use crate::level::program::OriginId;
use crate::math::{Fixed, NEVER, Point, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Position(pub Point);

/// Units a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Expiry(pub Tick);

impl Expiry {
    /// Marks a row whose bullet is gone.
    pub const VACANT: Self = Self(0);
    pub const NEVER: Self = Self(NEVER);
}

/// A host program's own number for an emitter, which all that comes of it inherits. It also chooses their target. In a
/// game it is always 0.
pub type Tag = u32;

/// How a bullet meets the ship and the field's edge. A tick reads it only for a bullet that is near one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collider {
    pub hitbox: Fixed,
    /// How far outside the field the bullet may go before it is retired.
    pub margin: Fixed,
    pub tag: Tag,
    pub origin: OriginId,
    pub harmless: Harmless,
    pub contact: Contact,
}

/// The reasons for which a bullet does not hurt the ship, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harmless(u8);

impl Harmless {
    /// It touches nothing: it is a carrier, a laser's head, or still a warning.
    pub const INERT: Self = Self(1);
    /// Its emitter's `harmless` holds.
    pub const BY_RULE: Self = Self(2);
    /// It is the player's.
    pub const FRIENDLY: Self = Self(4);

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn has(self, reason: Self) -> bool {
        self.0 & reason.0 != 0
    }

    /// Whether it would not hurt even if it were not inert. This is what counts for a laser.
    #[inline(always)]
    pub fn is_disarmed(self) -> bool {
        self.0 & !Self::INERT.0 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, reason: Self, holds: bool) {
        self.0 = self.0 & !reason.0 | if holds { reason.0 } else { 0 };
    }
}

/// What a bullet takes from the first unit that it meets. With more than 0 it is the player's.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Damage(pub u32);

/// Marks a bullet that the ship's shots can touch.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shootable {
    /// If this is more than 0 the bullet stops a shot, which then strikes all such bullets within this radius.
    pub crater: Fixed,
}

/// The closest that a bullet has come to the ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Contact {
    #[default]
    None,
    Grazed,
    Touched,
}

/// No bullet goes further from the centre, whatever its margin, and so no position overflows.
pub const FARTHEST: Fixed = Fixed::new(limits::POSITION);
pub const FARTHEST_CORNER: Point = Point { x: FARTHEST, y: FARTHEST };
