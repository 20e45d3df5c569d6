//! Where an emitter is and whether it still exists, for the bullets that follow it or end with it.
//!
//! Anchors are moved and ended before any bullet's script runs, so all scripts of a tick see the same.

use super::slab::Slab;
use crate::math::Point;

#[derive(Clone, Copy, Debug)]
pub struct AnchorId {
    index: u32,
    generation: u32,
}

#[derive(Clone, Debug, Default)]
struct Anchor {
    position: Point,
    /// How many times its slot has been given up.
    generation: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Anchors {
    all: Slab<Anchor>,
    /// Ended, but still there until the next [`Anchors::sweep`].
    ending: Vec<u32>,
}

impl Anchors {
    pub fn add(&mut self, position: Point) -> AnchorId {
        let index = self.all.claim();
        self.all[index].position = position;
        AnchorId { index, generation: self.all[index].generation }
    }

    /// `None` once its emitter has ended.
    pub fn position(&self, id: AnchorId) -> Option<Point> {
        let anchor = &self.all[id.index];
        (anchor.generation == id.generation).then_some(anchor.position)
    }

    pub fn move_to(&mut self, id: AnchorId, position: Point) {
        self.all[id.index].position = position;
    }

    pub fn end(&mut self, id: AnchorId) {
        self.ending.push(id.index);
    }

    /// Makes the endings so far take effect, and says whether there were any.
    pub fn sweep(&mut self) -> bool {
        for &index in &self.ending {
            self.all[index].generation = self.all[index].generation.wrapping_add(1);
            self.all.release(index);
        }
        self.ending.drain(..).len() > 0
    }
}
