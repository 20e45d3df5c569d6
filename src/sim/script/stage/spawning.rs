//! Starts each of a level's spawns when its time comes, and sends in the units of its waves.

use std::cmp::Reverse;

use super::dialogue::{Talk, is_read};
use super::lead_in::LeadIn;
use super::routine::UnitNames;
use super::timeline::{Purpose, TimedSpawn, Timeline, Wave, spawn_env, spawn_host, spawn_seed};
use super::{standalone, units};
use crate::level::Rules;
use crate::level::program::{Kind, Program, Spawn};
use crate::math::{NEVER, Point, Tick, nearest_whole};
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::globals::Globals;
use crate::sim::world::bullets::Pools;
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{Commands, EventKind, HoldsTimeline, Input, IsBoss, Query, Requests, Unit};

pub fn spawn_due(
    timeline: &mut Timeline,
    mut units: Query<&Unit>,
    mut holders: Query<&HoldsTimeline>,
    pools: &Pools,
    input: Input,
    context: &mut Context,
    requests: &mut Requests,
) -> Fallible {
    let mut sending = timeline.waves.iter().map(|wave| &context.program().spawns[wave.timed.spawn]);
    let is_held = holders.iter().len() > 0 || sending.any(|spawn| spawn.holds_timeline);
    if let Some(lead_in) = timeline.lead_in {
        let is_idle = timeline.is_idle(&mut units, pools);
        hurry(timeline, lead_in, is_idle, context, requests)?;
    } else if timeline.talk.map_or(!is_held, |talk| is_said(timeline, talk, input, context)) {
        start_due(timeline, context, requests)?;
    }
    send_units(timeline, units.iter().len(), context, &mut requests.commands)
}

/// Goes on to the next line if it is time, and returns whether the dialogue is over.
fn is_said(timeline: &mut Timeline, talk: Talk, input: Input, context: &mut Context) -> bool {
    let lines = &context.program().spawns[talk.spawn].staging.dialogue;
    if !is_read(&lines[talk.line], talk.since, input, context) {
        return false;
    }
    if talk.line + 1 < lines.len() {
        say(timeline, talk.spawn, talk.line + 1, context);
        return false;
    }
    timeline.truce_ends = context.tick.saturating_add(context.rules().units.boss_pause_ticks);
    true
}

fn say(timeline: &mut Timeline, spawn: usize, line: usize, context: &mut Context) {
    timeline.talk = Some(Talk { spawn, line, since: context.tick });
    context.outputs.events.add(EventKind::Line, Point::ZERO);
}

/// Starts the spawns that are due and moves the clock on, unless one has something to say first.
fn start_due(timeline: &mut Timeline, context: &mut Context, requests: &mut Requests) -> Fallible {
    while let Some(timed) = timeline.upcoming.pop_if(|next| next.at <= timeline.clock) {
        if timeline.talk.take().is_none() {
            if is_passed_over(timed.spawn, context)? {
                continue;
            }
            announce(timeline, timed.spawn, context);
            if timeline.talk.is_some() {
                timeline.upcoming.push(timed);
                return Ok(());
            }
        }
        start(timeline, timed, context, requests)?;
    }
    timeline.clock = timeline.clock.saturating_add(1);
    Ok(())
}

/// The spawn that a run starts from is never passed over.
fn is_passed_over(index: usize, context: &mut Context) -> Fallible<bool> {
    let spawn = &context.program().spawns[index];
    let is_chosen = context.chosen_section().is_some_and(|section| section.spawn == index);
    let Some(condition) = spawn.condition.as_ref().filter(|_| !is_chosen) else { return Ok(false) };
    context.budget.spend(spawn.terms, spawn)?;
    let random =
        &mut RandomStream::new(Seed(context.setup.seed).child(Seed::SPAWN_CONDITIONS).child(index as u64));
    Ok(spawn_env(context.globals, random, Point::ZERO, 0, 1).eval(condition)? == 0.0)
}

/// Begins a spawn's wave and sets its scene. For a run that starts from one of its boss's phases, that has been done.
fn announce(timeline: &mut Timeline, index: usize, context: &mut Context) {
    if let Some(section) = context.program().section_of(index, None) {
        timeline.section = Some(section);
        context.outputs.events.add(EventKind::WaveBegan, Point::ZERO);
    }
    if context.chosen_section().is_none_or(|section| section.spawn != index || section.phase.is_none()) {
        let staging = &context.program().spawns[index].staging;
        timeline.setting.change(staging, context.tick);
        if !staging.dialogue.is_empty() {
            say(timeline, index, 0, context);
        }
    }
}

/// One tick of a lead-in.
fn hurry(
    timeline: &mut Timeline,
    mut lead_in: LeadIn,
    is_idle: bool,
    context: &mut Context,
    requests: &mut Requests,
) -> Fallible {
    let next = timeline.upcoming.last().map(|next| next.at);
    let waits = lead_in.waits(&mut timeline.clock, next, is_idle);
    while let Some(timed) = timeline.upcoming.pop_if(|next| !waits && lead_in.is_due(next.at, timeline.clock))
    {
        let spawn = &context.program().spawns[timed.spawn];
        if is_passed_over(timed.spawn, context)? {
            continue;
        }
        if spawn.holds_timeline || spawn.kind == Kind::Boss {
            requests.clears_field |= spawn.kind == Kind::Boss;
            if spawn.holds_timeline {
                lead_in.begin_fight(longest_fight(context.program(), spawn, usize::MAX, context.rules()));
            }
        } else {
            start(timeline, timed, context, requests)?;
        }
    }
    timeline.lead_in = lead_in.end_tick(&mut timeline.clock, waits);
    Ok(())
}

/// The most ticks that the first so many `phases` of what a spawn sends can take, or [`NEVER`] if that is not known.
fn longest_fight(program: &Program, spawn: &Spawn, phases: usize, rules: &Rules) -> Tick {
    match (spawn.kind, phases) {
        (_, 0) => 0,
        (Kind::Boss, _) => {
            let timeouts = program.bosses[spawn.call.target]
                .phases
                .iter()
                .take(phases)
                .map(|phase| phase.timeout.constant().map_or(NEVER, nearest_whole));
            timeouts.fold(rules.units.boss_entrance_ticks, |sum, ticks| {
                sum.saturating_add(ticks).saturating_add(rules.units.boss_pause_ticks)
            })
        }
        _ => NEVER,
    }
}

/// Evaluates when every spawn comes, in the order of the level.
pub fn time_all(globals: &Globals) -> Fallible<Vec<TimedSpawn>> {
    let time = |(index, spawn): (usize, &Spawn)| {
        let random = &mut RandomStream::new(spawn_seed(&globals.setup, index, Purpose::Timing));
        let env = &mut spawn_env(globals, random, Point::ZERO, 0, 1);
        Ok(TimedSpawn {
            spawn: index,
            at: env.whole(&spawn.at)?,
            until: env.optional_whole(&spawn.until)?.unwrap_or(NEVER),
            count: env.whole(&spawn.count)?,
            every: env.whole(&spawn.every)?,
        })
    };
    globals.program().spawns.iter().enumerate().map(time).collect()
}

/// Fills the timeline. The spawns before the run's section are for its lead-in, or else are left out.
pub fn time_spawns(timeline: &mut Timeline, globals: &Globals) -> Fallible {
    let program = globals.program();
    timeline.upcoming = time_all(globals)?;
    let all = &mut timeline.upcoming;
    let chosen = globals.chosen_section().map(|section| (section, all[section.spawn].at));
    all.sort_by_key(|timed| Reverse((timed.at, timed.spawn)));
    if let Some((section, begins)) = chosen {
        let earlier =
            all.iter().rev().filter(|timed| timed.at < begins).map(|timed| &program.spawns[timed.spawn]);
        for spawn in earlier.filter(|spawn| spawn.condition.is_none()) {
            timeline.setting.skip_past(spawn, usize::MAX, program);
        }
        timeline.setting.skip_past(
            &program.spawns[section.spawn],
            section.phase.map_or(0, |phase| phase + 1),
            program,
        );
        if let Some(lead_in) = &mut timeline.lead_in {
            (*lead_in, timeline.clock) = LeadIn::new(
                begins,
                longest_fight(
                    program,
                    &program.spawns[section.spawn],
                    section.phase.unwrap_or(0),
                    globals.rules(),
                ),
            );
        } else {
            timeline.clock = begins;
            timeline.skipped = begins;
            all.retain(|timed| timed.at >= begins);
        }
    }
    Ok(())
}

fn start(
    timeline: &mut Timeline,
    timed: TimedSpawn,
    context: &mut Context,
    requests: &mut Requests,
) -> Fallible {
    let kind = context.program().spawns[timed.spawn].kind;
    timeline.has_had_boss |= kind == Kind::Boss;
    requests.clears_field |= kind == Kind::Boss;
    match kind {
        Kind::Emitter => timeline.standalone.push(standalone::start(context, timed)?),
        Kind::Unit | Kind::Boss => timeline.waves.push(Wave { timed, spawned: 0, next: context.tick }),
        Kind::Scene => {}
    }
    Ok(())
}

fn send_units(
    timeline: &mut Timeline,
    mut live: usize,
    context: &mut Context,
    commands: &mut Commands,
) -> Fallible {
    for Wave { timed, spawned, next } in &mut timeline.waves {
        let spawn = &context.program().spawns[timed.spawn];
        while *spawned < timed.count && *next <= context.tick {
            live += spawn.sides.len();
            context.budget.check_units(live, spawn)?;
            let index = *spawned;
            let count = timed.count;
            let [placing, script] = [Purpose::Placing, Purpose::Script { restarts: 0 }]
                .map(|purpose| spawn_seed(&context.setup, timed.spawn, purpose).child(index.into()));
            for &side in spawn.sides {
                context.budget.spend(spawn.terms, spawn)?;
                // Both sides draw the same numbers here, so that they are true mirror images.
                let random = &mut RandomStream::new(placing);
                let mut env = spawn_env(context.globals, random, Point::ZERO, index, count);
                let forward = context.rules().forward;
                let position = forward.mirrored(env.point(&spawn.position)?, side);
                env.set_host(spawn_host(position), u128::MAX);
                let names = UnitNames { arguments: env.arguments(&spawn.call.with)?, index, count, side };
                timeline.units_spawned += 1;
                let mut unit = Unit::new(timeline.units_spawned, spawn.body(), Some(timed.spawn));
                unit.heading += forward.angle();
                let components = units::create(unit, names, script, position, context.tick, context)?;
                commands.with((spawn.kind == Kind::Boss).then_some(IsBoss));
                commands.with(spawn.holds_timeline.then_some(HoldsTimeline)).spawn(components);
            }
            *spawned = index + 1;
            *next = next.saturating_add(timed.every);
        }
    }
    timeline.waves.retain(|wave| wave.spawned < wave.timed.count);
    Ok(())
}
