//! The level's spawns, in time.

use std::cmp::Reverse;

use hecs::World;

use super::{Stage, Unit};
use crate::level::program::{Kind, Spawn};
use crate::level::slot;
use crate::math::{NEVER, Point, Tick};
use crate::sim::random::{Key, Stream};
use crate::sim::script::{Context, Env, Host, Run, past_limit};
use crate::sim::{EventKind, Fallible, Setup};

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Ticks of the level so far, without those in which it waited for units.
    clock: Tick,
    /// The ticks before the section that the run started from.
    pub skipped: Tick,
    /// The spawns still to start, the next one last. `None` before the first tick.
    upcoming: Option<Vec<Cue>>,
    /// Spawns that have more units to send.
    waves: Vec<Wave>,
    pub fixtures: Vec<Fixture>,
    units_sent: u64,
    pub has_had_boss: bool,
}

#[derive(Clone, Copy, Debug)]
struct Cue {
    spawn: usize,
    at: Tick,
    until: Tick,
    count: u32,
    every: Tick,
}

#[derive(Clone, Debug)]
struct Wave {
    cue: Cue,
    sent: u32,
    next: Tick,
}

/// An emitter that a spawn started, and that no unit carries.
#[derive(Clone, Debug)]
pub struct Fixture {
    spawn: usize,
    pub position: Point,
    began: Tick,
    until: Tick,
    pub run: Run,
    /// For a bare BulletML pattern: how often it has started again, and the tick in which its root ended.
    restarts: u64,
    idle_since: Option<Tick>,
}

/// Each use of chance by a spawn has a stream of its own.
fn key(setup: &Setup, spawn: usize, purpose: u64) -> Key {
    Key(setup.seed).child(spawn as u64).child(purpose)
}

const TIMING: u64 = 0;
const PLACING: u64 = 1;
const SCRIPT: u64 = 2;

fn bare_host(position: Point) -> Host {
    Host { position, heading: 180.0 }
}

/// The names that a spawn's `x`, `y` and `with` may use.
fn spawn_env<'s, 'c: 's>(
    context: &Context<'c>,
    stream: &'s mut Stream,
    position: Point,
    index: u32,
    count: u32,
) -> Env<'s> {
    let mut env = context.env(stream, bare_host(position), u128::MAX);
    (env.scope[slot::I], env.scope[slot::COUNT]) = (index.into(), count.into());
    env
}

impl Timeline {
    /// The indices of the spawns that have not started.
    pub fn upcoming(&self) -> impl Iterator<Item = usize> {
        self.upcoming.iter().flatten().map(|cue| cue.spawn)
    }

    /// Whether it has nothing left to spawn or fire.
    pub fn is_spent(&self) -> bool {
        let is_idle = |fixture: &Fixture| fixture.run.is_done() && fixture.idle_since.is_none();
        self.upcoming().next().is_none() && self.waves.is_empty() && self.fixtures.iter().all(is_idle)
    }

    pub(super) fn prepare(&mut self, context: &mut Context, setup: &Setup) -> Fallible {
        if self.upcoming.is_some() {
            return Ok(());
        }
        let mut cues = Vec::new();
        for (index, spawn) in context.program.spawns.iter().enumerate() {
            let stream = &mut Stream::new(key(setup, index, TIMING));
            let env = &mut spawn_env(context, stream, Point::ZERO, 0, 1);
            let (at, until) = (env.whole(&spawn.at)?, env.optional_whole(&spawn.until)?.unwrap_or(NEVER));
            cues.push(Cue {
                spawn: index,
                at,
                until,
                count: env.whole(&spawn.count)?,
                every: env.whole(&spawn.every)?,
            });
        }
        if let Some(section) = setup.section.and_then(|section| context.program.sections.get(section)) {
            (self.clock, self.skipped) = (cues[section.spawn].at, cues[section.spawn].at);
            cues.retain(|cue| cue.at >= self.skipped);
        }
        cues.sort_by_key(|cue| Reverse((cue.at, cue.spawn)));
        self.upcoming = Some(cues);
        Ok(())
    }

    fn is_held(&self, spawns: &[Spawn], world: &mut World) -> bool {
        let sending = self.waves.iter().map(|wave| wave.cue.spawn);
        let present = world.query_mut::<&Unit>().into_iter().map(|unit| unit.spawn);
        sending.chain(present).any(|spawn| spawns[spawn].holds_timeline)
    }

    fn start_emitter(&mut self, context: &mut Context, setup: &Setup, cue: Cue) -> Fallible {
        let spawn = &context.program.spawns[cue.spawn];
        let stream = &mut Stream::new(key(setup, cue.spawn, PLACING));
        let placed = spawn_env(context, stream, Point::ZERO, 0, 1).point(&spawn.position)?;
        let position = setup.origin.filter(|_| context.program.is_bare_bulletml).unwrap_or(placed);
        let run = Run::new(&spawn.call, key(setup, cue.spawn, SCRIPT), context.tick);
        self.fixtures.push(Fixture {
            spawn: cue.spawn,
            position,
            began: context.tick,
            until: cue.until,
            run,
            restarts: 0,
            idle_since: None,
        });
        Ok(())
    }

    fn send_units(&mut self, context: &mut Context, world: &mut World, setup: &Setup) -> Fallible {
        let mut present = world.query_mut::<&Unit>().into_iter().len();
        for Wave { cue, sent, next } in &mut self.waves {
            let spawn = &context.program.spawns[cue.spawn];
            while *sent < cue.count && *next <= context.tick {
                present += spawn.sides.len();
                if present > context.rules.limits.units as usize {
                    return Err(past_limit(
                        "spawn",
                        spawn.span,
                        context.rules.limits.units.into(),
                        "live units",
                    ));
                }
                for &side in spawn.sides {
                    context.spend_for(spawn.terms, "spawn", spawn.span)?;
                    // Both sides draw the same numbers here, so that they are true mirror images.
                    let stream = &mut Stream::new(key(setup, cue.spawn, PLACING).child((*sent).into()));
                    let mut env = spawn_env(context, stream, Point::ZERO, *sent, cue.count);
                    let position = Unit::mirrored(env.point(&spawn.position)?, side);
                    context.place(&mut env.scope, bare_host(position), u128::MAX);
                    let received = env.hand_over(&spawn.call.with)?;
                    let key = key(setup, cue.spawn, SCRIPT).child((*sent).into());
                    self.units_sent += 1;
                    let unit = Unit::new(
                        self.units_sent,
                        cue.spawn,
                        key,
                        received,
                        [(*sent).into(), cue.count.into(), side],
                    );
                    unit.enter(context, world, setup, position)?;
                }
                (*sent, *next) = (*sent + 1, next.saturating_add(cue.every));
            }
        }
        self.waves.retain(|wave| wave.sent < wave.cue.count);
        Ok(())
    }

    pub(super) fn run_fixtures(&mut self, context: &mut Context, setup: &Setup) -> Fallible {
        for fixture in &mut self.fixtures {
            if self.clock > fixture.until {
                fixture.run.stop(&mut context.scripts.anchors);
            }
            let (spawn, position) = (&context.program.spawns[fixture.spawn], fixture.position);
            fixture.run.advance(context, bare_host(position), |context, stream| {
                context.spend_for(spawn.terms, "spawn", spawn.span)?;
                let mut env = spawn_env(context, stream, position, 0, 1);
                env.scope[slot::T] = (context.tick - fixture.began).into();
                env.hand_over(&spawn.call.with)
            })?;
            if fixture.run.is_done() && context.program.is_bare_bulletml && !setup.runs_once {
                fixture.restart_once_quiet(context, setup);
            }
        }
        self.fixtures.retain(|fixture| {
            !fixture.run.is_done() || fixture.run.is_anchored() || fixture.idle_since.is_some()
        });
        Ok(())
    }
}

impl Fixture {
    /// Many patterns hand all their work to a bullet and end at once, so the bullets' scripts are waited for.
    fn restart_once_quiet(&mut self, context: &Context, setup: &Setup) {
        let (rules, idle_for) =
            (&context.rules.units, context.tick - *self.idle_since.get_or_insert(context.tick));
        if !context.scripts.has_bulletml_running() || idle_for >= rules.longest_coda_ticks {
            (self.restarts, self.idle_since) = (self.restarts + 1, None);
            let (call, key) =
                (&context.program.spawns[self.spawn].call, key(setup, self.spawn, SCRIPT + self.restarts));
            self.run = Run::new(call, key, context.tick.saturating_add(rules.restart_ticks.max(1)));
        }
    }
}

impl Stage {
    pub(super) fn advance_timeline(
        &mut self,
        context: &mut Context,
        world: &mut World,
        setup: &Setup,
    ) -> Fallible {
        let (timeline, program) = (&mut self.timeline, context.program);
        if !timeline.is_held(&program.spawns, world) {
            while let Some(cue) =
                timeline.upcoming.as_mut().and_then(|cues| cues.pop_if(|cue| cue.at <= timeline.clock))
            {
                if let Some(section) = program.section_of(cue.spawn, None) {
                    self.section = Some(section);
                    context.events.add(EventKind::WaveBegan, Point::ZERO);
                }
                let kind = program.spawns[cue.spawn].kind;
                timeline.has_had_boss |= kind == Kind::Boss;
                self.wants_clear_field |= kind == Kind::Boss;
                match kind {
                    Kind::Emitter => timeline.start_emitter(context, setup, cue)?,
                    Kind::Unit | Kind::Boss => timeline.waves.push(Wave { cue, sent: 0, next: context.tick }),
                }
            }
            timeline.clock = timeline.clock.saturating_add(1);
        }
        timeline.send_units(context, world, setup)
    }
}
