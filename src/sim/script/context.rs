//! What a script can see and do.

use std::ops::Deref;

use super::budget::Budget;
use super::effects::PendingEffects;
use super::env::Fallible;
use super::fired_unit::FiredUnit;
use super::globals::Globals;
use crate::level::Rules;
use crate::level::media::VolleySound;
use crate::level::program::{OriginId, Program};
use crate::math::Point;
use crate::sim::world::bullets::SpawnQueues;
use crate::sim::world::{Anchors, Events};

/// The state that all scripts of a run share.
#[derive(Debug)]
pub struct Scripts {
    pub globals: Globals,
    pub outputs: Outputs,
    pub budget: Budget,
    pub anchors: Anchors,
}

impl Scripts {
    pub fn new(globals: Globals) -> Self {
        let budget = Budget::new(globals.rules().limits);
        Self { globals, outputs: Outputs::default(), budget, anchors: Anchors::default() }
    }

    pub fn context(&mut self) -> Context<'_> {
        let Self { globals, outputs, budget, anchors } = self;
        Context { globals, outputs, budget, anchors }
    }

    /// Becomes a copy, and keeps its buffers.
    pub fn copy_from(&mut self, source: &Self) {
        let Self { globals, outputs, budget, anchors } = source;
        self.globals.clone_from(globals);
        self.budget.clone_from(budget);
        self.anchors.lock().copy_from(&anchors.lock());
        self.outputs.queues.copy_from(&outputs.queues);
        self.outputs.events.clone_from(&outputs.events);
        self.outputs.effects.clone_from(&outputs.effects);
        self.outputs.fired_units.clone_from(&outputs.fired_units);
        self.outputs.spawned_outside.clone_from(&outputs.spawned_outside);
    }
}

/// What scripts have asked for. Each job on another core has its own, which are then appended in order.
#[derive(Debug, Default)]
pub struct Outputs {
    pub queues: SpawnQueues,
    pub events: Events,
    pub effects: PendingEffects,
    pub(super) fired_units: Vec<FiredUnit>,
    /// These emitters have fired a bullet beyond its margin, in any tick so far.
    pub spawned_outside: Vec<OriginId>,
    /// A volley works in these two, which are kept for their capacity.
    pub(super) lane_values: Vec<f64>,
    pub(super) lane_words: Vec<u64>,
}

impl Outputs {
    pub(super) fn note_spawn_outside(&mut self, origin: OriginId) {
        if !self.spawned_outside.contains(&origin) {
            self.spawned_outside.push(origin);
        }
    }

    /// Takes all that `later` holds.
    pub(super) fn append(&mut self, later: &mut Self) {
        self.queues.append(&mut later.queues);
        self.events.append_volleys(&mut later.events);
        self.effects.append(&mut later.effects);
        self.fired_units.append(&mut later.fired_units);
        later.spawned_outside.drain(..).for_each(|origin| self.note_spawn_outside(origin));
    }
}

/// A context reads as its [`Globals`].
pub struct Context<'a> {
    pub globals: &'a Globals,
    pub outputs: &'a mut Outputs,
    pub budget: &'a mut Budget,
    pub anchors: &'a Anchors,
}

impl Deref for Context<'_> {
    type Target = Globals;

    #[inline(always)]
    fn deref(&self) -> &Globals {
        self.globals
    }
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn program(&self) -> &'a Program {
        self.globals.program()
    }

    #[inline(always)]
    pub fn rules(&self) -> &'a Rules {
        self.globals.rules()
    }

    pub fn report_volley(&mut self, sound: VolleySound, position: Point) {
        self.outputs.events.add_volley(sound, position, &self.globals.setup);
    }

    /// Counts work that is about to be done for the emitter or `<fire>` at `origin`.
    #[inline(always)]
    pub fn spend(&mut self, work: u64, origin: OriginId) -> Fallible {
        self.budget.last_spender = Some(origin);
        self.budget.spend(work, self.globals.program().origin(origin))
    }

    /// Fails, and blames `origin`, if there are more bullets than the limits allow.
    #[inline(always)]
    pub fn check_bullets(&self, origin: OriginId) -> Fallible {
        self.budget.check_bullets(self.program().origin(origin))
    }
}
