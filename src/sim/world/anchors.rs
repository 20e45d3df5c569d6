//! Where an emitter is and whether it still exists, for the bullets that follow it or end with it.
//!
//! Anchors are moved and ended before any bullet's script runs, so all scripts of a tick see the same.

use std::sync::{Mutex, MutexGuard};

use serde::{Deserialize, Serialize};
use slotmap::SlotMap;

use super::components::FARTHEST_CORNER;
use super::saving::{Loaded, Reader, Writer};
use crate::math::Point;

slotmap::new_key_type! {
    pub struct AnchorId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Anchor {
    pub position: Point,
    /// The emitter was here when it was last followed. That is one move behind, so that no bullet has to wait for
    /// another's script.
    pub followed: Point,
    /// The part of its way since the last tick that it did not fly, but jumped.
    pub jump: Point,
    /// How far its host is about to warp.
    pub coming_jump: Point,
}

impl Anchor {
    /// Returns where a bullet's orbit was centred and now is. A jump is no part of the way if it `is_passed_on`.
    #[inline(always)]
    pub fn centers(&self, is_passed_on: bool) -> [Point; 2] {
        let has_jumped = is_passed_on && self.has_jumped();
        [
            if has_jumped { FARTHEST_CORNER.confine(self.followed + self.jump) } else { self.followed },
            self.position,
        ]
    }

    pub fn has_jumped(&self) -> bool {
        self.jump != Point::ZERO
    }
}

/// Scripts on any thread may add and end anchors. No outcome depends on their order, since none depends on an id.
#[derive(Debug, Default)]
pub struct Anchors(Mutex<AnchorTable>);

#[derive(Debug, Default)]
pub struct AnchorTable {
    all: SlotMap<AnchorId, Anchor>,
    /// These have ended, but are still there until the next [`Anchors::remove_ended`].
    ended: Vec<AnchorId>,
    /// So many have a jump.
    jumps: usize,
}

impl AnchorTable {
    /// Returns `None` if there is no id, or if its emitter has ended.
    #[inline(always)]
    pub fn get(&self, id: Option<AnchorId>) -> Option<&Anchor> {
        self.all.get(id?)
    }

    /// Becomes a copy, and keeps its buffers.
    pub fn copy_from(&mut self, source: &Self) {
        self.all.clone_from(&source.all);
        self.ended.clone_from(&source.ended);
        self.jumps = source.jumps;
    }

    /// Whether it is empty, and yet has many slots that every copy would pay for.
    pub fn is_hollow(&self) -> bool {
        const MANY: usize = 256;
        self.all.is_empty() && self.all.capacity() > MANY
    }

    pub fn save(&self, out: &mut Writer) {
        out.put(&(&self.all, &self.ended));
    }

    pub fn load(input: &mut Reader) -> Loaded<Self> {
        let (all, ended): (SlotMap<AnchorId, Anchor>, _) = input.take()?;
        Ok(Self { jumps: all.values().filter(|anchor| anchor.has_jumped()).count(), all, ended })
    }

    pub fn have_jumped(&self) -> bool {
        self.jumps > 0
    }
}

impl Anchors {
    pub fn lock(&self) -> MutexGuard<'_, AnchorTable> {
        self.0.lock().expect("no script panics")
    }

    pub fn add(&self, position: Point) -> AnchorId {
        self.lock().all.insert(Anchor {
            position,
            followed: position,
            jump: Point::ZERO,
            coming_jump: Point::ZERO,
        })
    }

    /// `last_move` is the velocity with which its host came there.
    pub fn move_to(&self, id: AnchorId, position: Point, last_move: Point) {
        let AnchorTable { all, jumps, .. } = &mut *self.lock();
        let Some(anchor) = all.get_mut(id) else { return };
        *jumps -= usize::from(anchor.has_jumped());
        *anchor = Anchor {
            position,
            jump: position - last_move - anchor.position,
            coming_jump: Point::ZERO,
            ..*anchor
        };
        *jumps += usize::from(anchor.has_jumped());
    }

    /// The announcement holds until the anchor is next moved.
    pub fn announce_jump(&self, id: AnchorId, way: Point) {
        self.lock().all.get_mut(id).into_iter().for_each(|anchor| anchor.coming_jump = way);
    }

    /// Gives followers a copy to read in this tick, with no lock.
    pub fn show_to_followers(&self, copy: &mut AnchorTable) {
        let mut table = self.lock();
        copy.copy_from(&table);
        table.all.values_mut().for_each(|anchor| anchor.followed = anchor.position);
    }

    pub fn end(&self, id: AnchorId) {
        self.lock().ended.push(id);
    }

    /// Returns whether there were any.
    pub fn remove_ended(&self) -> bool {
        let AnchorTable { all, ended, jumps } = &mut *self.lock();
        let removed = ended.drain(..).filter_map(|id| all.remove(id));
        removed.inspect(|anchor| *jumps -= usize::from(anchor.has_jumped())).count() > 0
    }
}
