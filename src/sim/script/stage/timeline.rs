//! How far a run has come through its level's spawns.

use super::dialogue::Talk;
use super::hosted::HostedEmitters;
use super::lead_in::LeadIn;
use super::remains::Remains;
use super::setting::Setting;
use super::triggers::Triggers;
use crate::level::slot;
use crate::math::{Point, Tick};
use crate::sim::script::env::{Env, Host};
use crate::sim::script::globals::Globals;
use crate::sim::world::RunningEmitter;
use crate::sim::world::bullets::Pools;
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::saving::{Loaded, MOST_LONG_COUNT, Reader, Writer, require};
use crate::sim::world::{Query, Setup, Unit, clone_by_fields};

#[derive(Debug, Default)]
pub struct Timeline {
    /// Ticks of the level so far, without those in which it waited for units.
    pub(super) clock: Tick,
    /// The ticks before the section that the run started from, unless they were played in a lead-in.
    pub(super) skipped: Tick,
    /// Only until the run's section is reached.
    pub(super) lead_in: Option<LeadIn>,
    /// The spawns still to start, the next one last. It is filled in the first tick.
    pub(super) upcoming: Vec<TimedSpawn>,
    /// Spawns that have more units to send.
    pub(super) waves: Vec<Wave>,
    pub standalone: Vec<StandaloneEmitter>,
    pub hosted: HostedEmitters,
    pub triggers: Triggers,
    pub remains: Vec<Remains>,
    pub setting: Setting,
    /// The next spawn waits for this to end.
    pub talk: Option<Talk>,
    /// Nothing can hit the ship before this tick, since a spawn's dialogue has only just left the field.
    pub truce_ends: Tick,
    /// This count numbers the units.
    pub(super) units_spawned: u64,
    pub has_had_boss: bool,
    /// An index into the level's sections: the last wave or phase to begin.
    pub section: Option<usize>,
}

clone_by_fields!(Timeline {
    clock,
    skipped,
    lead_in,
    upcoming,
    waves,
    standalone,
    hosted,
    triggers,
    remains,
    setting,
    talk,
    truce_ends,
    units_spawned,
    has_had_boss,
    section
});

impl Timeline {
    pub fn with_lead_in() -> Self {
        Self { lead_in: Some(LeadIn::default()), ..Self::default() }
    }

    pub fn is_leading_in(&self) -> bool {
        self.lead_in.is_some()
    }

    /// Whether all that has started is gone.
    pub fn is_idle(&self, units: &mut Query<&Unit>, pools: &Pools) -> bool {
        !self.is_sending() && units.iter().len() == 0 && pools.live_where(|_| true) == 0
    }

    /// Whether a spawn that has started still has units to send or volleys to fire.
    fn is_sending(&self) -> bool {
        let is_running =
            |standalone: &StandaloneEmitter| !standalone.emitter.is_done() || standalone.idle_since.is_some();
        self.has_units_to_send()
            || self.standalone.iter().any(is_running)
            || self.remains.iter().any(Remains::is_firing)
    }

    pub fn has_units_to_send(&self) -> bool {
        !self.waves.is_empty()
    }

    /// The indices of the spawns that have not started.
    pub fn upcoming(&self) -> impl Iterator<Item = usize> {
        self.upcoming.iter().map(|timed| timed.spawn)
    }

    /// Yields the emitters that have fired their last, and that nothing will ever stop, but whose anchors are still there.
    pub fn idle_emitters(&mut self) -> impl Iterator<Item = &mut RunningEmitter> {
        let of_triggers = self.triggers.emitters.iter_mut().map(|emitter| &mut emitter.running);
        let mounted = self.remains.iter_mut().flat_map(|remains| &mut remains.script.routine.emitters);
        let all =
            self.hosted.running_mut().chain(of_triggers).chain(mounted.map(|mounted| &mut mounted.running));
        all.filter(|running| running.is_done() && running.is_anchored())
    }

    /// Writes what a field that runs no spawns has of it.
    pub fn save(&self, out: &mut Writer) {
        out.put(&(&self.hosted, &self.triggers, &self.remains, self.units_spawned));
    }

    pub fn load(input: &mut Reader, globals: &Globals) -> Loaded<Self> {
        let (hosted, triggers, remains, units_spawned) = input.take()?;
        let timeline = Self { hosted, triggers, remains, units_spawned, ..Self::default() };
        require(units_spawned < MOST_LONG_COUNT, "a unit")?;
        timeline.hosted.audit(globals.program())?;
        timeline.triggers.audit(globals.program())?;
        timeline.remains.iter().try_for_each(|remains| remains.script.audit(&remains.unit, globals))?;
        Ok(timeline)
    }

    /// Whether it has nothing left to spawn or fire.
    pub fn is_finished(&self) -> bool {
        self.upcoming.is_empty() && !self.is_sending()
    }
}

/// The index of a spawn, with the values of the keys that time it.
#[derive(Clone, Copy, Debug)]
pub struct TimedSpawn {
    pub spawn: usize,
    pub at: Tick,
    pub until: Tick,
    pub count: u32,
    pub every: Tick,
}

#[derive(Clone, Debug)]
pub struct Wave {
    pub timed: TimedSpawn,
    pub spawned: u32,
    /// The tick of its next unit.
    pub next: Tick,
}

/// An emitter that a spawn started, and that no unit carries.
#[derive(Clone, Debug)]
pub struct StandaloneEmitter {
    pub timed: TimedSpawn,
    pub position: Point,
    pub began: Tick,
    pub emitter: RunningEmitter,
    /// For a bare BulletML pattern: how often it has started again, and the tick in which its root ended.
    pub restarts: u64,
    pub idle_since: Option<Tick>,
}

/// What a spawn draws random numbers for. Each purpose has a stream of its own.
pub enum Purpose {
    Timing,
    Placing,
    Script { restarts: u64 },
}

pub fn spawn_seed(setup: &Setup, spawn: usize, purpose: Purpose) -> Seed {
    Seed(setup.seed).child(spawn as u64).child(match purpose {
        Purpose::Timing => 0,
        Purpose::Placing => 1,
        Purpose::Script { restarts } => 2 + restarts,
    })
}

/// What a spawn starts faces down.
pub fn spawn_host(position: Point) -> Host {
    Host::new(position, 180.0)
}

/// The names that a spawn's `x`, `y` and `with` may use, for number `index` of `count` things that it starts.
pub fn spawn_env<'s>(
    globals: &'s Globals,
    random: &'s mut RandomStream,
    position: Point,
    index: u32,
    count: u32,
) -> Env<'s> {
    let mut env = Env::new(globals, random, spawn_host(position), u128::MAX);
    env.scope[slot::I] = index.into();
    env.scope[slot::COUNT] = count.into();
    env
}
