//! What the scripts of emitters and bullets remember from one tick to the next.

mod bullet;
mod bulletml;
mod emitter;
mod fired_unit;
mod stack;

use std::num::NonZero;

pub use bullet::BulletScript;
pub use bulletml::{ActionQueue, Root, Thread, ThreadSource};
pub use emitter::{Repetition, RunningEmitter};
pub use fired_unit::FiredUnit;
pub use stack::{Parameters, Stack};

use super::budget::Budget;
use super::object_pool::ObjectPool;
use crate::level::program::{Emitter, OriginId};
use crate::level::slot::Scope;
use crate::sim::world::steering::{Label, ScriptId};
use crate::sim::world::{ActingCurrent, Anchors};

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
    /// As they were in the last tick.
    pub currents: Vec<ActingCurrent>,
    /// The values of the names of labelled bullets.
    pub labels: Vec<f64>,
    /// Units that emitters have fired in this tick.
    pub(super) fired_units: Vec<FiredUnit>,
    /// Emitters that have fired a bullet beyond its margin.
    pub spawned_outside: Vec<OriginId>,
    /// Whether any script has read where the ship is.
    pub has_aimed: bool,
    /// Bullets that had BulletML actions to run in their rows when they were last steered, and those fired since.
    pub threads_in_rows: usize,
    /// The locals of the bullet that is being fired. It is kept for its capacity.
    pub(super) new_locals: Vec<u64>,
}

impl Scripts {
    pub(super) fn steps_of(&self, id: Option<ScriptId>) -> Option<&BulletScript> {
        if let ScriptSlot::Steps(index) = id?.into() { Some(&self.steps[index]) } else { None }
    }

    /// The emitters that ride on a bullet and have more to fire.
    pub fn child_emitters(&self, id: Option<ScriptId>) -> impl Iterator<Item = &RunningEmitter> {
        self.steps_of(id).into_iter().flat_map(BulletScript::child_emitters).filter(|child| !child.is_done())
    }

    /// What a copy of the bullets' scripts takes. It visits each, and so is for when a copy is about to be made.
    pub fn bytes(&self) -> usize {
        let of_steps = |script: &BulletScript| size_of_val(script) + size_of_val(&script.children[..]);
        let of_thread = |thread: &Thread| size_of_val(thread) + thread.stack.bytes();
        self.steps.slots().iter().map(of_steps).chain(self.threads.slots().iter().map(of_thread)).sum()
    }

    /// Keeps the values that a bullet's names have in `scope`.
    pub(super) fn label(&mut self, emitter: &Emitter, scope: &Scope) -> Label {
        let label = Label(self.labels.len() as u32);
        self.labels.extend(emitter.shown_names().map(|(_, slot)| scope[slot]));
        label
    }

    pub(super) fn note_spawn_outside(&mut self, origin: OriginId) {
        if !self.spawned_outside.contains(&origin) {
            self.spawned_outside.push(origin);
        }
    }

    pub(super) fn runs_bulletml(&self) -> bool {
        self.threads.len() + self.threads_in_rows > 0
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
