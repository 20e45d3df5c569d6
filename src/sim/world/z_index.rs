//! The order in which bullets of different emitters are drawn.

use serde::{Deserialize, Serialize};

use crate::level::limits;

/// The `layer` that an emitter gives its bullets, from -4 to 4. Those of a higher one are drawn above all of a lower one.
/// Creatures, shots, items and the ship lie just under the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ZIndex(i8);

impl ZIndex {
    const MOST: i8 = limits::LAYER as i8;
    pub(super) const COUNT: usize = 2 * Self::MOST as usize + 1;

    pub fn nearest(layer: f64) -> Self {
        Self(layer.round() as i8)
    }

    pub fn is_in_range(self) -> bool {
        (-Self::MOST..=Self::MOST).contains(&self.0)
    }

    pub(super) fn from_lowest(steps: usize) -> Self {
        Self(steps as i8 - Self::MOST)
    }

    pub(super) fn above_lowest(self) -> usize {
        (self.0 + Self::MOST) as usize
    }
}
