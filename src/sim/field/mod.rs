//! The core of the engine: bullets, the emitters and units that fire them, and currents, all aimed at a target.
//!
//! A [`Game`](super::Game) adds a level's timeline, a ship and a score to a field. The library's `BulletField` is one alone.

mod hosting;
mod idle;
mod saving;
mod tick;

use std::fmt;

use super::script::stage::Timeline;
use super::script::{Globals, ScriptJobs, Scripts};
use super::systems::{editing, water};
use super::view::View;
use super::world::bullets::{Pools, SpawnQueues, Spent};
use super::world::{ActingCurrent, AnchorId, AnchorTable, Event, Instance, Requests, Setup, World};
use crate::level::{Error, Level};
use crate::math::Tick;

pub struct Field {
    pub(super) world: World,
    pub(super) bullets: Pools,
    /// This stays empty unless the field has a host.
    spent: Spent,
    pub(super) scripts: Scripts,
    pub(super) timeline: Timeline,
    currents: Vec<ActingCurrent>,
    /// So many ticks ran before the start, in a run from a wave or phase.
    pub(super) lead_in_ticks: Tick,
    /// This has stopped the level, and every later step gives it again.
    pub(super) failure: Option<Error>,
    /// Every bullet has been steered already in this tick.
    is_steered: bool,
    // The rest are buffers, and no part of the state.
    pub(super) requests: Requests,
    /// Steering reads this copy of the anchors, which needs no lock.
    anchors_seen: AnchorTable,
    jobs: ScriptJobs,
    relayered: SpawnQueues,
    solver: water::Solver,
    circles: editing::Circles,
    used_anchors: Vec<AnchorId>,
    /// While this holds a buffer, each tick packs the bullets into it, on the grid that spans the field.
    pub(super) instances: Option<Vec<Instance>>,
}

impl Field {
    /// Makes an empty field, whose target is where a ship starts.
    pub fn new(level: &Level, setup: Setup) -> Self {
        let start = level.ship_bounds().confine(level.rules().player.start.into());
        let target = setup.ship_position.unwrap_or(start);
        let mut globals = Globals::new(level, setup, target);
        // The state can be read before the first tick, which meets any error again and reports it.
        if !level.program().state.is_empty() {
            globals.refresh_constants().ok();
        }

        Self {
            world: World::default(),
            bullets: Pools::expecting(globals.setup.expected_bullets),
            spent: Spent::default(),
            scripts: Scripts::new(globals),
            timeline: Timeline::default(),
            currents: Vec::new(),
            lead_in_ticks: 0,
            failure: None,
            is_steered: false,
            requests: Requests::default(),
            anchors_seen: AnchorTable::default(),
            jobs: ScriptJobs::default(),
            relayered: SpawnQueues::default(),
            solver: water::Solver::default(),
            circles: editing::Circles::default(),
            used_anchors: Vec::new(),
            instances: None,
        }
    }

    #[inline]
    pub fn level(&self) -> &Level {
        &self.scripts.globals.level
    }

    pub fn setup(&self) -> &Setup {
        &self.scripts.globals.setup
    }

    /// Returns the number of the last tick that has run, not counting a lead-in.
    pub fn tick(&self) -> Tick {
        self.scripts.globals.tick - self.lead_in_ticks
    }

    /// Counts live bullets and lasers.
    pub fn bullet_count(&self) -> usize {
        self.bullets.live()
    }

    /// Returns what happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.scripts.outputs.events.all
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let Self { world, bullets, spent, scripts, timeline, currents, .. } = self;
        let Globals { level, tick, .. } = &scripts.globals;
        View { level, tick: *tick, world, bullets, spent, scripts, currents, timeline, player: None }
    }
}

impl Clone for Field {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.level(), self.setup().clone());
        copy.clone_from(self);
        copy
    }

    /// Copies each column of bullets in bulk, into the room that is already there.
    fn clone_from(&mut self, source: &Self) {
        // Every field is named, so that a new one does not compile until it is copied.
        let Self {
            world,
            bullets,
            spent,
            scripts,
            timeline,
            currents,
            lead_in_ticks,
            failure,
            is_steered,
            requests,
            anchors_seen: _,
            jobs: _,
            relayered: _,
            solver: _,
            circles: _,
            used_anchors: _,
            instances: _,
        } = source;
        self.bullets.copy_from(&mut self.world, bullets, world);
        self.spent.copy_from(spent);
        self.scripts.copy_from(scripts);
        self.timeline.clone_from(timeline);
        self.currents.clone_from(currents);
        self.lead_in_ticks = *lead_in_ticks;
        self.failure.clone_from(failure);
        self.is_steered = *is_steered;
        self.requests.clears_field = requests.clears_field;
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Field")
            .field("level", &self.level().name())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
