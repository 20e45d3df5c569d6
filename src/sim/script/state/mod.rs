//! What the scripts of emitters and bullets remember from one tick to the next.

mod beam;
mod bullet;
mod bulletml;
mod emitter;
mod stack;

use std::num::NonZero;

pub use beam::{Beam, BeamShape};
pub use bullet::{BulletScript, ChildEmitter, Following, Forces, PendingStep};
pub use bulletml::{ActionQueue, Root, Thread, ThreadSource};
pub use emitter::{Repetition, RunningEmitter};
pub use stack::Parameters;

use super::anchors::Anchors;
use super::budget::Budget;
use super::object_pool::ObjectPool;
use crate::level::program::OriginId;
use crate::sim::world::bullets::PoolId;
use crate::sim::world::components::ScriptId;

/// What a [`ScriptId`] stands for: an index into one of the two kinds of script.
#[derive(Clone, Copy)]
pub enum ScriptSlot {
    Steps(u32),
    BulletMl(u32),
}

impl From<ScriptSlot> for ScriptId {
    /// The lowest bit gives the kind.
    fn from(slot: ScriptSlot) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(match slot {
            ScriptSlot::Steps(index) => 2 * index,
            ScriptSlot::BulletMl(index) => 2 * index + 1,
        }))
    }
}

impl From<ScriptId> for ScriptSlot {
    fn from(id: ScriptId) -> Self {
        let bits = id.0.get() - 1;
        if bits.is_multiple_of(2) { Self::Steps(bits / 2) } else { Self::BulletMl(bits / 2) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scripts {
    pub(super) steps: ObjectPool<BulletScript>,
    pub(super) threads: ObjectPool<Thread>,
    pub anchors: Anchors,
    /// Emitters that have fired a bullet beyond its margin.
    pub spawned_outside: Vec<OriginId>,
    /// Whether any script has read where the ship is.
    pub has_aimed: bool,
    /// The pools and rows of this tick's waking bullets. It is kept for its capacity.
    pub(super) waking: Vec<(PoolId, u32)>,
}

impl Scripts {
    pub(super) fn steps_of(&self, id: Option<ScriptId>) -> Option<&BulletScript> {
        if let ScriptSlot::Steps(index) = id?.into() { Some(&self.steps[index]) } else { None }
    }

    pub fn beam(&self, id: Option<ScriptId>) -> Option<&Beam> {
        self.steps_of(id)?.beam.as_ref()
    }

    pub fn beam_mut(&mut self, id: Option<ScriptId>) -> Option<&mut Beam> {
        if let ScriptSlot::Steps(index) = id?.into() { self.steps[index].beam.as_mut() } else { None }
    }

    /// The emitters that ride on a bullet and have more to fire.
    pub fn child_emitters(&self, id: Option<ScriptId>) -> impl Iterator<Item = &RunningEmitter> {
        self.steps_of(id).into_iter().flat_map(BulletScript::child_emitters).filter(|child| !child.is_done())
    }

    pub fn has_more_to_do(&self, id: Option<ScriptId>) -> bool {
        self.steps_of(id).is_some_and(|script| !script.pending.is_empty())
            || self.child_emitters(id).next().is_some()
    }

    pub(super) fn release(&mut self, id: ScriptId, budget: &mut Budget) {
        match id.into() {
            ScriptSlot::Steps(index) => {
                budget.remove_weight(std::mem::take(&mut self.steps[index].weight));
                self.steps[index].clear(&mut self.anchors);
                self.steps.release(index);
            }
            ScriptSlot::BulletMl(index) => {
                budget.remove_weight(std::mem::take(&mut self.threads[index].weight));
                self.threads.release(index);
            }
        }
    }
}
