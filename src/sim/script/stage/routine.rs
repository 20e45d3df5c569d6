//! The state of a unit's script.

use serde::{Deserialize, Serialize};

use super::PathLeg;
use crate::level::program::{BodyId, Mount, MountStart, Routine};
use crate::level::slot;
use crate::math::{NEVER, Point, Tick};
use crate::sim::script::audit;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::script::globals::Globals;
use crate::sim::world::Anchors;
use crate::sim::world::Arguments;
use crate::sim::world::RunningEmitter;
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::saving::{Loaded, require};
use crate::sim::world::{Item, Unit};

/// The component that moves a unit and runs its emitters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnitScript {
    pub routine: RunningRoutine,
    pub(super) random: RandomStream,
    pub(super) names: UnitNames,
    /// The tick of its last move.
    pub expires: Tick,
    /// This holds the unit's last move and its direction, which saves an arctangent while it swims straight on.
    pub(super) last_heading: (Point, f64),
    /// How far following has taken it. Its path knows nothing of that.
    pub(super) carried: Point,
}

impl UnitScript {
    pub(super) fn new(names: UnitNames, seed: Seed) -> Self {
        let routine = RunningRoutine::default();
        let random = RandomStream::new(seed);
        Self {
            routine,
            random,
            names,
            expires: NEVER,
            last_heading: (Point::ZERO, 0.0),
            carried: Point::ZERO,
        }
    }

    /// Checks a saved unit, as [`audit`] does the rest of a field.
    pub fn audit(&self, unit: &Unit, globals: &Globals) -> Loaded {
        const PART: &str = "a unit";
        let program = globals.program();
        let BodyId::Unit(kind) = unit.body else { return Err(PART) };
        let routine = &program.units.get(kind).ok_or(PART)?.routine;
        let RunningRoutine { began, leg, next_leg, emitters, .. } = &self.routine;
        let holds = unit.spawn.is_none()
            && leg.began().max(*began) <= globals.tick + 1
            && next_leg.is_none_or(|leg| leg < routine.path.len())
            && emitters.len() == routine.mounts.len()
            && emitters.iter().all(|mounted| mounted.running.started.min(mounted.end) >= *began);
        require(holds, PART)?;
        emitters.iter().try_for_each(|mounted| audit::emitter(&mounted.running, program))
    }
}

/// The values of the names that are a unit's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnitNames {
    pub arguments: Arguments,
    pub index: u32,
    pub count: u32,
    /// -1 for a mirror image, else 1.
    pub side: f64,
}

impl UnitNames {
    /// `age` is the value of `t`.
    pub fn env<'s, 'c: 's>(
        &self,
        context: &Context<'c>,
        random: &'s mut RandomStream,
        host: Host,
        age: Tick,
    ) -> Env<'s> {
        let mut env = Env::new(context.globals, random, host, u128::MAX);
        env.receive(&self.arguments);
        env.scope[slot::I] = self.index.into();
        env.scope[slot::COUNT] = self.count.into();
        env.scope[slot::SIDE] = self.side;
        env.scope[slot::T] = age.into();
        env
    }
}

pub fn host_of(unit: &Unit, position: Point) -> Host {
    Host {
        position,
        heading: unit.heading,
        health: unit.health_share().unwrap_or(1.0),
        owner: Some(unit.serial),
        tag: unit.tag,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MountedEmitter {
    pub running: RunningEmitter,
    /// The first tick in which it no longer runs.
    pub end: Tick,
    /// Whether its condition, its unit's death or its leg has yet to come.
    pub waits: bool,
}

impl MountedEmitter {
    /// Lets it run from the tick `start` on, with random numbers that are new each time.
    pub(super) fn restart(&mut self, mount: &Mount, start: Tick) {
        self.running = RunningEmitter::new(&mount.call, self.running.random.seed.child(0), start);
        self.waits = false;
    }
}

/// How far a unit has come with its path and its emitters, or a boss with those of one phase.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunningRoutine {
    pub began: Tick,
    pub leg: PathLeg,
    /// An index into the path, or `None` once that is over.
    next_leg: Option<usize>,
    /// One for each of the routine's mounts.
    pub emitters: Vec<MountedEmitter>,
    /// How many of each of [`Item::ALL`] it leaves.
    pub drops: [u32; Item::ALL.len()],
}

impl RunningRoutine {
    pub fn begin(routine: &Routine, env: &mut Env, seed: Seed, tick: Tick) -> Fallible<Self> {
        let mut running = Self { began: tick, next_leg: routine.path.first().map(|_| 0), ..Self::default() };
        for (count, formula) in running.drops.iter_mut().zip(&routine.drops) {
            *count = env.optional_whole(formula)?.unwrap_or(0);
        }
        for (index, mount) in (0..).zip(&routine.mounts) {
            let start = tick.saturating_add(env.whole(&mount.at)?);
            let end = env.optional_whole(&mount.until)?.map_or(NEVER, |until| tick.saturating_add(until));
            let running_emitter = RunningEmitter::new(&mount.call, seed.child(index), start);
            let waits = mount.start != MountStart::Routine;
            running.emitters.push(MountedEmitter { running: running_emitter, end, waits });
        }
        Ok(running)
    }

    pub fn wants_next_leg(&self, tick: Tick) -> bool {
        self.next_leg.is_some() && self.leg.is_over(tick)
    }

    /// Whether it will make no move after this tick's.
    pub fn has_come_to_rest(&self, tick: Tick) -> bool {
        self.next_leg.is_none()
            && self.leg.swimming_speed().map_or(self.leg.is_over(tick + 1), |speed| speed == 0.0)
    }

    /// Returns the index of the leg that it has begun.
    pub fn take_next_leg(
        &mut self,
        routine: &Routine,
        env: &mut Env,
        from: Point,
        tick: Tick,
    ) -> Fallible<Option<usize>> {
        let begun = self.next_leg;
        if let Some(leg) = begun {
            self.leg = self.leg.then(&routine.path[leg], env, from, tick)?;
            self.next_leg = if leg + 1 < routine.path.len() { Some(leg + 1) } else { routine.loop_from };
        }
        Ok(begun)
    }

    /// Ends its emitters and its path.
    pub fn stop(&mut self, anchors: &Anchors) {
        self.emitters.drain(..).for_each(|mut mounted| mounted.running.stop(anchors));
        self.next_leg = None;
        self.leg = PathLeg::default();
    }
}
