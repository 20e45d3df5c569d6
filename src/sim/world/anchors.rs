//! Where an emitter is and whether it still exists, for the bullets that follow it or end with it.
//!
//! Anchors are moved and ended before any bullet's script runs, so all scripts of a tick see the same.

use slotmap::SlotMap;

use crate::math::Point;

slotmap::new_key_type! {
    pub struct AnchorId;
}

#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub position: Point,
    /// The part of its way since the last tick that it did not fly, but jumped.
    pub jump: Point,
    /// How far its host is about to warp.
    pub coming_jump: Point,
}

impl Anchor {
    pub fn has_jumped(&self) -> bool {
        self.jump != Point::ZERO
    }
}

#[derive(Clone, Debug, Default)]
pub struct Anchors {
    all: SlotMap<AnchorId, Anchor>,
    /// Ended, but still there until the next [`Anchors::remove_ended`].
    ended: Vec<AnchorId>,
    /// How many have a jump.
    jumps: usize,
}

impl Anchors {
    pub fn add(&mut self, position: Point) -> AnchorId {
        self.all.insert(Anchor { position, jump: Point::ZERO, coming_jump: Point::ZERO })
    }

    /// `None` once its emitter has ended.
    #[inline]
    pub fn get(&self, id: AnchorId) -> Option<Anchor> {
        self.all.get(id).copied()
    }

    /// `last_move` is the velocity with which its host came there.
    pub fn move_to(&mut self, id: AnchorId, position: Point, last_move: Point) {
        let anchor = &mut self.all[id];
        self.jumps -= usize::from(anchor.has_jumped());
        *anchor = Anchor { position, jump: position - last_move - anchor.position, coming_jump: Point::ZERO };
        self.jumps += usize::from(anchor.has_jumped());
    }

    /// It holds until the anchor is next moved.
    pub fn announce_jump(&mut self, id: AnchorId, way: Point) {
        self.all[id].coming_jump = way;
    }

    #[inline]
    pub fn have_jumped(&self) -> bool {
        self.jumps > 0
    }

    pub fn end(&mut self, id: AnchorId) {
        self.ended.push(id);
    }

    /// Returns whether there were any.
    pub fn remove_ended(&mut self) -> bool {
        let removed = self.ended.drain(..).filter_map(|id| self.all.remove(id));
        removed.inspect(|anchor| self.jumps -= usize::from(anchor.has_jumped())).count() > 0
    }
}
