//! Where an emitter is and whether it still exists, for the bullets that follow it or end with it.
//!
//! Anchors are moved and ended before any bullet's script runs, so all scripts of a tick see the same.

use slotmap::SlotMap;

use crate::math::Point;

slotmap::new_key_type! {
    pub struct AnchorId;
}

#[derive(Clone, Debug, Default)]
pub struct Anchors {
    positions: SlotMap<AnchorId, Point>,
    /// Ended, but still there until the next [`Anchors::remove_ended`].
    ended: Vec<AnchorId>,
}

impl Anchors {
    pub fn add(&mut self, position: Point) -> AnchorId {
        self.positions.insert(position)
    }

    /// `None` once its emitter has ended.
    #[inline]
    pub fn position(&self, id: AnchorId) -> Option<Point> {
        self.positions.get(id).copied()
    }

    pub fn move_to(&mut self, id: AnchorId, position: Point) {
        self.positions[id] = position;
    }

    pub fn end(&mut self, id: AnchorId) {
        self.ended.push(id);
    }

    /// Returns whether there were any.
    pub fn remove_ended(&mut self) -> bool {
        self.ended.drain(..).filter_map(|id| self.positions.remove(id)).count() > 0
    }
}
