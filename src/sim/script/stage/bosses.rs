//! A boss's way through its entrance, its lines, the start of each phase and its exit. Combat ends a phase.

use super::dialogue::is_read;
use super::routine::RunningRoutine;
use super::{PathLeg, Timeline, UnitScript};
use crate::level::Level;
use crate::math::{Point, Tick};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::components::Position;
use crate::sim::world::random::RandomStream;
use crate::sim::world::{BossFight, BossState, Bosses, EventKind, Input, Speech, Sprite, Stats, Unit};

/// Begins the fight, and returns where the boss starts. A run that starts from one of its phases has no entrance
/// and no lines.
pub(super) fn arrive(
    unit: &mut Unit,
    script: &mut UnitScript,
    context: &mut Context,
    position: Point,
) -> Fallible<Point> {
    let chosen_phase = chosen_phase(unit, context);
    let next_phase = chosen_phase.unwrap_or(0);
    let phase = first_wanted_phase(unit, script, position, next_phase, context)?.unwrap_or(0);
    unit.fight = Some(BossFight {
        phase,
        next_phase,
        passed_over: 0,
        is_truce: next_phase == 0 && !unit.boss(context.program()).dialogue.is_empty(),
        has_changed_music: false,
        state: if chosen_phase.is_some() { BossState::Resting } else { BossState::Entering },
        since: context.tick,
        is_won_by_lasting: true,
        was_won: false,
        timeout: 1,
        earlier_mistakes: 0,
        earlier_points: 0,
    });
    let place =
        glide_to_phase(unit, script, context, position, phase, context.rules().units.boss_entrance_ticks)?;
    context.outputs.events.add(EventKind::BossArrived, place);
    Ok(if chosen_phase.is_some() { place } else { position })
}

fn chosen_phase(unit: &Unit, context: &Context) -> Option<usize> {
    context.chosen_section().filter(|section| Some(section.spawn) == unit.spawn)?.phase
}

/// Returns the first phase from `first` on that is not passed over now.
fn first_wanted_phase(
    unit: &Unit,
    script: &UnitScript,
    position: Point,
    first: usize,
    context: &mut Context,
) -> Fallible<Option<usize>> {
    let boss = unit.boss(context.program());
    let is_chosen = chosen_phase(unit, context) == Some(first);
    for (index, phase) in boss.phases.iter().enumerate().skip(first) {
        let Some(condition) = phase.condition.as_ref().filter(|_| !is_chosen) else { return Ok(Some(index)) };
        context.budget.spend(condition.terms.into(), &boss.body)?;
        let random = &mut RandomStream::new(script.random.seed.child(!(index as u64)));
        if script.names.env(context, random, Host::new(position, 180.0), 0).eval(condition)? != 0.0 {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Takes each boss on to its next state, if the present one is over.
pub fn advance(
    mut units: Bosses<(&mut Unit, &mut UnitScript, &Position, &Sprite)>,
    context: &mut Context,
    timeline: &mut Timeline,
    stats: &Stats,
    input: Input,
) -> Fallible {
    for (unit, script, &Position(position), &sprite) in &mut units {
        let Some(fight) = unit.fight else { continue };
        let rules = &context.rules().units;
        let elapsed = context.tick - fight.since;
        let line_of =
            |speech: Speech, line: usize| &speech.lines(unit.boss(context.program()), fight.phase)[line];
        let next = match fight.state {
            BossState::Entering if elapsed >= rules.boss_entrance_ticks => Some((Speech::Greeting, 0)),
            BossState::Talking(speech, line)
                if is_read(line_of(speech, line), fight.since, input, context) =>
            {
                Some((speech, line + 1))
            }
            _ => None,
        };
        let mut turn = Turn { unit, script, position, sprite, fight, context, timeline };
        match (next, fight.state) {
            (Some((speech, line)), _) => turn.talk(speech, line)?,
            (_, BossState::Resting) => turn.choose_phase()?,
            (_, BossState::Preparing) if elapsed >= rules.boss_pause_ticks => turn.open_fire(stats)?,
            _ => continue,
        }
        turn.unit.fight = Some(turn.fight);
    }
    Ok(())
}

/// One tick in which a boss goes on to something else.
struct Turn<'t, 'c> {
    unit: &'t mut Unit,
    script: &'t mut UnitScript,
    position: Point,
    sprite: Sprite,
    fight: BossFight,
    context: &'t mut Context<'c>,
    timeline: &'t mut Timeline,
}

impl Turn<'_, '_> {
    fn enter(&mut self, state: BossState, event: EventKind) {
        self.fight.state = state;
        self.fight.since = self.context.tick;
        self.context.outputs.events.add(event, self.position);
    }

    /// Says a line, or if there is no such line, does what follows the speech.
    fn talk(&mut self, speech: Speech, line: usize) -> Fallible {
        if line < speech.lines(self.unit.boss(self.context.program()), self.fight.phase).len() {
            self.fight.is_truce = true;
            self.enter(BossState::Talking(speech, line), EventKind::Line);
            return Ok(());
        }
        match speech {
            Speech::Greeting => self.choose_phase(),
            Speech::BeforePhase => self.prepare(),
            Speech::LastWords => {
                // The exit counts from the last tick, so that phases which were passed over have taken no time.
                let Self { unit, script, position, sprite, fight, context, .. } = self;
                fight.since = context.tick - 1;
                if leave(fight, unit, script, *position, &context.level) {
                    context.outputs.events.add_with_sprite(EventKind::BossDefeated, *position, *sprite);
                }
                Ok(())
            }
        }
    }

    fn choose_phase(&mut self) -> Fallible {
        let Self { unit, script, position, fight, context, timeline, .. } = self;
        let Some(phase) = first_wanted_phase(unit, script, *position, fight.next_phase, context)? else {
            return self.talk(Speech::LastWords, 0);
        };
        fight.passed_over += phase - fight.next_phase;
        fight.phase = phase;
        fight.next_phase = phase + 1;
        let staging = &unit.boss(context.program()).phases[phase].staging;
        fight.has_changed_music |= staging.music.is_some();
        timeline.setting.change(staging, context.tick);
        if chosen_phase(unit, context) == Some(phase) {
            self.prepare()
        } else {
            self.talk(Speech::BeforePhase, 0)
        }
    }

    fn prepare(&mut self) -> Fallible {
        let Self { unit, script, position, fight, context, timeline, .. } = self;
        timeline.section =
            unit.spawn.and_then(|spawn| context.program().section_of(spawn, Some(fight.phase)));
        glide_to_phase(
            unit,
            script,
            context,
            *position,
            fight.phase,
            context.rules().units.boss_pause_ticks,
        )?;
        self.enter(BossState::Preparing, EventKind::PhaseAnnounced);
        Ok(())
    }

    fn open_fire(&mut self, stats: &Stats) -> Fallible {
        self.fight.is_truce = false;
        self.fight.earlier_mistakes = stats.mistakes();
        self.fight.earlier_points = stats.ledger.earned();
        begin_phase(self.unit, self.script, self.context, self.position, &mut self.fight)?;
        self.enter(BossState::Fighting, EventKind::PhaseBegan);
        Ok(())
    }
}

/// Begins a boss's exit, and returns whether it was defeated. One that was not swims out of sight.
pub fn leave(
    fight: &mut BossFight,
    unit: &Unit,
    script: &mut UnitScript,
    position: Point,
    level: &Level,
) -> bool {
    fight.state = BossState::Leaving { is_defeated: fight.was_won };
    if !fight.was_won {
        let forward = level.rules().forward;
        let y = -forward.size(level.program().half_field).y - unit.hitbox - unit.hitbox - unit.hitbox;
        let away = forward.to_field(Point { y, ..forward.to_ship(position) });
        script.routine.leg = PathLeg::glide(position, away, fight.since, level.rules().units.boss_exit_ticks);
    }
    fight.was_won
}

/// The tick in which `time` is 0: the start of the latest phase that is being fought, or else that of the level.
pub fn time_zero(mut units: Bosses<&Unit>, timeline: &Timeline) -> i64 {
    let fights =
        units.iter().filter_map(|unit| unit.fight).filter(|fight| fight.state == BossState::Fighting);
    fights.map(|fight| i64::from(fight.since)).max().unwrap_or(1 - i64::from(timeline.skipped))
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
    unit.heading = 180.0 + context.rules().forward.angle();
    script.routine = RunningRoutine::begin(&phase.routine, env, seed, context.tick)?;
    Ok(())
}
