//! What a bullet that an `[emitter]` fired cannot keep in its row: the emitters that ride on it, and what it ends with.

use super::RunningEmitter;
use crate::level::program::Step;
use crate::math::{NEVER, Tick};
use crate::sim::world::random::Seed;
use crate::sim::world::{AnchorId, Anchors};

#[derive(Clone, Debug, Default)]
pub struct BulletScript {
    /// The parent of its children's seeds.
    pub seed: Seed,
    /// The serial number of the unit that fired it, however indirectly.
    pub owner: Option<u64>,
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
    /// Starts the emitter of the step with this `number`, and returns whether it has one.
    pub fn emit(&mut self, step: &Step, number: usize, tick: Tick) -> bool {
        let Some(call) = &step.emit else { return false };
        let seed = self.seed.child(number as u64);
        let emitter =
            RunningEmitter::new(call, if step.repeats() { seed.child(tick.into()) } else { seed }, tick);
        // Most bullets carry one emitter, and room for four would take most of their memory.
        self.children.reserve_exact(1);
        self.children.push(ChildEmitter { step: number as u32, emitter });
        true
    }

    pub fn child_emitters(&self) -> impl Iterator<Item = &RunningEmitter> {
        self.children.iter().map(|child| &child.emitter)
    }

    /// The next tick after `tick` in which it has to run, or `None` if the bullet no longer needs it.
    /// One that `stays` has a trail to be counted for, or steps that wait.
    pub fn next_wake(&self, tick: Tick, next_step: Tick, stays: bool) -> Option<Tick> {
        if self.child_emitters().any(RunningEmitter::is_anchored) {
            return Some(tick + 1);
        }
        let due = self.child_emitters().map(RunningEmitter::due).fold(next_step, Tick::min);
        (due != NEVER || self.ends_with.is_some() || stays).then_some(due)
    }

    /// Empties its buffers for its next user.
    pub fn clear(&mut self, anchors: &mut Anchors) {
        self.children.drain(..).for_each(|mut child| child.emitter.stop(anchors));
    }
}
