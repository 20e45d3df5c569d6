//! A boss's way through its entrance, its lines and the start of each phase. Combat ends a phase.

use super::routine::RunningRoutine;
use super::{PathLeg, Timeline, UnitScript};
use crate::math::{Point, Tick};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::components::Position;
use crate::sim::world::{BossFight, BossState, Bosses, EventKind, Input, Stats, Unit};

/// Begins the fight, and returns where the boss starts. A run that starts from one of its phases has no entrance
/// and no lines.
pub(super) fn arrive(
    unit: &mut Unit,
    script: &mut UnitScript,
    context: &mut Context,
    position: Point,
) -> Fallible<Point> {
    let section = context.setup.section.and_then(|section| context.program().sections.get(section));
    let chosen_phase =
        section.filter(|section| Some(section.spawn) == unit.spawn).and_then(|section| section.phase);
    let (phase, state) = chosen_phase.map_or((0, BossState::Entering), |phase| (phase, BossState::Resting));
    let since = context.tick;
    unit.fight = Some(BossFight {
        phase,
        state,
        since,
        is_won_by_lasting: true,
        timeout: 1,
        earlier_mistakes: 0,
        earlier_points: 0,
    });
    let place =
        glide_to_phase(unit, script, context, position, phase, context.rules().units.boss_entrance_ticks)?;
    context.outputs.events.add(EventKind::BossArrived, place);
    Ok(if chosen_phase.is_some() { place } else { position })
}

/// Takes each boss on to its next state, if the present one is over.
pub fn advance(
    mut units: Bosses<(&mut Unit, &mut UnitScript, &Position)>,
    context: &mut Context,
    timeline: &mut Timeline,
    stats: &Stats,
    input: Input,
) -> Fallible {
    for (unit, script, &Position(position)) in &mut units {
        let Some((fight, state)) = unit.fight.zip(next_state(unit, context, input)) else { continue };
        let mut fight = BossFight { state, since: context.tick, ..fight };
        let event = match state {
            BossState::Preparing => {
                timeline.section =
                    unit.spawn.and_then(|spawn| context.program().section_of(spawn, Some(fight.phase)));
                let over = context.rules().units.boss_pause_ticks;
                glide_to_phase(unit, script, context, position, fight.phase, over)?;
                EventKind::PhaseAnnounced
            }
            BossState::Fighting => {
                fight.earlier_mistakes = stats.mistakes();
                fight.earlier_points = stats.ledger.earned();
                begin_phase(unit, script, context, position, &mut fight)?;
                EventKind::PhaseBegan
            }
            _ => EventKind::Line,
        };
        context.outputs.events.add(event, position);
        unit.fight = Some(fight);
    }
    Ok(())
}

/// The tick in which `time` is 0: the start of the latest phase that is being fought, or else that of the level.
pub fn time_zero(mut units: Bosses<&Unit>, timeline: &Timeline) -> i64 {
    let fights =
        units.iter().filter_map(|unit| unit.fight).filter(|fight| fight.state == BossState::Fighting);
    fights.map(|fight| i64::from(fight.since)).max().unwrap_or(1 - i64::from(timeline.skipped))
}

fn next_state(unit: &Unit, context: &Context, input: Input) -> Option<BossState> {
    let fight = unit.fight?;
    let rules = &context.rules().units;
    let lines = &unit.boss(context.program()).dialogue;
    let elapsed = context.tick - fight.since;
    let is_read = |line: usize| {
        let letters = lines[line].text.chars().count() as Tick;
        input.holds(Input::SKIP)
            || elapsed >= rules.line_ticks.saturating_add(letters.saturating_mul(rules.ticks_per_letter))
    };
    let talk_from =
        |line: usize| if line < lines.len() { BossState::Talking(line) } else { BossState::Preparing };
    match fight.state {
        BossState::Entering if elapsed >= rules.boss_entrance_ticks => Some(talk_from(0)),
        BossState::Talking(line) if is_read(line) => Some(talk_from(line + 1)),
        BossState::Resting => Some(BossState::Preparing),
        BossState::Preparing if elapsed >= rules.boss_pause_ticks => Some(BossState::Fighting),
        _ => None,
    }
}

/// Sets out for where a phase begins, and returns that place.
fn glide_to_phase(
    unit: &Unit,
    script: &mut UnitScript,
    context: &Context,
    position: Point,
    phase: usize,
    over: Tick,
) -> Fallible<Point> {
    let keys = &unit.boss(context.program()).phases[phase].position;
    let host = Host::new(position, unit.heading);
    let place = script.names.env(context, &mut script.random, host, 0).point(keys)?;
    script.routine.leg = PathLeg::glide(position, place, context.tick, over);
    Ok(place)
}

/// A phase's random draws do not depend on the phases before it, so that it is the same in practice.
fn begin_phase(
    unit: &mut Unit,
    script: &mut UnitScript,
    context: &mut Context,
    position: Point,
    fight: &mut BossFight,
) -> Fallible {
    let boss = unit.boss(context.program());
    let phase = &boss.phases[fight.phase];
    let seed = script.random.seed.child(fight.phase as u64);
    context.budget.spend(boss.body.terms, &boss.body)?;
    script.random.switch_to(fight.phase as u64);
    let env = &mut script.names.env(context, &mut script.random, Host::new(position, 180.0), 0);
    unit.health = env.optional_whole(&phase.health)?.map(|health| health.max(1));
    unit.full_health = unit.health;
    fight.is_won_by_lasting = unit.health.is_none();
    fight.timeout = env.whole(&phase.timeout)?.max(1);
    unit.reward = env.whole(&phase.bonus)?.into();
    unit.heading = 180.0;
    script.routine = RunningRoutine::begin(&phase.routine, env, seed, context.tick)?;
    Ok(())
}
