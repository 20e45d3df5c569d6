//! Items on the field.

use super::Item;
use crate::math::Point;

/// An item that has been dropped and not yet collected. Its entity also has a position and a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pickup {
    pub serial: u64,
    pub item: Item,
    /// Once the ship attracts it, that lasts for as long as the ship can collect.
    pub is_attracted: bool,
}

/// What a defeated unit leaves behind, or a script drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loot {
    pub position: Point,
    /// A count for each of [`Item::ALL`].
    pub counts: [u32; Item::ALL.len()],
}
