//! What a bullet that an `[emitter]` fired cannot keep in its row: the emitters that ride on it, and what it ends with.

use super::RunningEmitter;
use crate::math::{NEVER, Tick};
use crate::sim::world::random::Seed;
use crate::sim::world::{AnchorId, Anchors};

#[derive(Clone, Debug, Default)]
pub struct BulletScript {
    /// The parent of its children's seeds.
    pub seed: Seed,
    pub children: Vec<ChildEmitter>,
    /// The emitter that a carrier, or a laser that follows it, ends with.
    pub ends_with: Option<AnchorId>,
    /// What it counts for against the limit on scripted bullets, beyond one.
    pub weight: usize,
}

/// An emitter that rides on a bullet.
#[derive(Clone, Debug)]
pub struct ChildEmitter {
    /// The index of the step that started it.
    pub step: u32,
    pub emitter: RunningEmitter,
}

impl BulletScript {
    pub fn child_emitters(&self) -> impl Iterator<Item = &RunningEmitter> {
        self.children.iter().map(|child| &child.emitter)
    }

    /// The next tick after `tick` in which it has to run, or `None` if the bullet no longer needs it.
    /// With `keeps_weight` it stays to be counted, as the points of a trail stay.
    pub fn next_wake(&self, tick: Tick, next_step: Tick, keeps_weight: bool) -> Option<Tick> {
        if self.child_emitters().any(RunningEmitter::is_anchored) {
            return Some(tick + 1);
        }
        let due = self.child_emitters().map(RunningEmitter::due).fold(next_step, Tick::min);
        (due != NEVER || self.ends_with.is_some() || keeps_weight).then_some(due)
    }

    /// Empties its buffers for its next user.
    pub fn clear(&mut self, anchors: &mut Anchors) {
        self.children.drain(..).for_each(|mut child| child.emitter.stop(anchors));
    }
}
