//! A boss's way through its entrance, its lines, its phases and its exit.

use super::routine::Progress;
use super::walk::Walk;
use super::{Fate, Stage, Unit};
use crate::level::Level;
use crate::level::program::{Boss, Program};
use crate::level::rules::UnitRules;
use crate::math::{Point, Tick};
use crate::sim::script::{Context, Host};
use crate::sim::{EventKind, Fallible, Input, PhaseEnd, Record, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Entering,
    /// With the index of the line.
    Talking(usize),
    /// The next phase is announced in the next tick.
    Resting,
    /// Moving into place for a phase.
    Preparing,
    Fighting,
    Leaving {
        is_defeated: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub phase: usize,
    pub act: Act,
    /// The first tick of the act.
    pub since: Tick,
    /// Of the phase that is being fought, or was last.
    pub full_health: Option<u32>,
    pub timeout: Tick,
    /// Hits and bombs before that phase.
    blemishes: u32,
}

impl Fight {
    pub fn is_on(&self) -> bool {
        self.act == Act::Fighting
    }

    /// What winning the phase in `tick` would pay, of its full `bonus`: down to half as its time runs out,
    /// unless it can only be won by lasting, and nothing after a hit or a bomb.
    pub fn bonus(&self, bonus: u64, tick: Tick, record: &Record) -> u64 {
        let elapsed = self.full_health.map_or(0, |_| self.timeout.min(tick - self.since));
        let worth = bonus - bonus * u64::from(elapsed) / u64::from(self.timeout) / 2;
        if record.hits + record.bombs_used == self.blemishes { worth } else { 0 }
    }

    pub(super) fn fate(&self, health: Option<u32>, rules: &UnitRules, tick: Tick) -> Option<Fate> {
        let ticks = tick - self.since + 1;
        match self.act {
            Act::Fighting if health == Some(0) || health.is_none() && ticks >= self.timeout => {
                Some(Fate::PhaseEnded(PhaseEnd::Won))
            }
            Act::Fighting if ticks >= self.timeout => Some(Fate::PhaseEnded(PhaseEnd::TimedOut)),
            Act::Leaving { .. } if ticks > rules.boss_exit_ticks => Some(Fate::Gone),
            _ => None,
        }
    }
}

impl Unit {
    pub fn boss<'p>(&self, program: &'p Program) -> &'p Boss {
        &program.bosses[program.spawns[self.spawn].call.target]
    }

    /// Returns where it starts. A run that starts from one of its phases has no entrance and no lines.
    pub(super) fn arrive(
        &mut self,
        context: &mut Context,
        setup: &Setup,
        position: Point,
    ) -> Fallible<Point> {
        let section = setup.section.and_then(|section| context.program.sections.get(section));
        let chosen_phase =
            section.filter(|section| section.spawn == self.spawn).and_then(|section| section.phase);
        let (phase, act) = chosen_phase.map_or((0, Act::Entering), |phase| (phase, Act::Resting));
        self.fight =
            Some(Fight { phase, act, since: context.tick, full_health: None, timeout: 1, blemishes: 0 });
        let place = self.take_place(context, position, phase, context.rules.units.boss_entrance_ticks)?;
        context.events.add(EventKind::BossArrived, place);
        Ok(if chosen_phase.is_some() { place } else { position })
    }

    /// Sets out for where a phase begins, and returns that place.
    fn take_place(
        &mut self,
        context: &Context,
        position: Point,
        phase: usize,
        over: Tick,
    ) -> Fallible<Point> {
        let keys = &self.boss(context.program).phases[phase].position;
        let place = self
            .names
            .env(context, &mut self.stream, Host { position, heading: self.heading }, 0)
            .point(keys)?;
        self.routine.walk = Walk::glide(position, place, context.tick, over);
        Ok(place)
    }

    /// A phase's chance does not depend on those before it, so that it is the same in practice.
    fn begin_phase(
        &mut self,
        context: &mut Context,
        position: Point,
        fight: &mut Fight,
        record: &Record,
    ) -> Fallible {
        let boss = self.boss(context.program);
        let (phase, key) = (&boss.phases[fight.phase], self.stream.key);
        context.spend_for(boss.body.terms, &boss.body.name, boss.body.span)?;
        self.stream.switch_to(fight.phase as u64);
        let env = &mut self.names.env(context, &mut self.stream, Host { position, heading: 180.0 }, 0);
        self.health = env.optional_whole(&phase.health)?.map(|health| health.max(1));
        (fight.full_health, fight.timeout) = (self.health, env.whole(&phase.timeout)?.max(1));
        fight.blemishes = record.hits + record.bombs_used;
        (self.reward, self.heading) = (env.whole(&phase.bonus)?.into(), 180.0);
        self.routine = Progress::begin(&phase.routine, env, key.child(fight.phase as u64), context.tick)?;
        Ok(())
    }

    /// Returns the bonus, and whether the phase was the last.
    pub fn end_phase(
        &mut self,
        level: &Level,
        tick: Tick,
        position: Point,
        how: PhaseEnd,
        record: &Record,
    ) -> (u64, bool) {
        let phases = self.boss(level.program()).phases.len();
        let fight = self.fight.as_mut().expect("only a boss has phases");
        let (is_won, is_last) = (how == PhaseEnd::Won, fight.phase + 1 == phases);
        let bonus = if is_won { fight.bonus(self.reward, tick, record) } else { 0 };
        (self.health, fight.since) = (None, tick);
        if is_last {
            fight.act = Act::Leaving { is_defeated: is_won };
        } else {
            (fight.phase, fight.act) = (fight.phase + 1, Act::Resting);
        }
        if is_last && !is_won {
            let above = Point {
                x: position.x,
                y: -level.program().half_field.y - self.hitbox - self.hitbox - self.hitbox,
            };
            self.routine.walk = Walk::glide(position, above, tick, level.rules().units.boss_exit_ticks);
        }
        (bonus, is_last)
    }
}

impl Stage {
    /// Takes a boss on to its next act if the present one is over. A phase is ended by combat instead.
    pub(super) fn direct_boss(
        &mut self,
        context: &mut Context,
        unit: &mut Unit,
        position: Point,
        record: &Record,
        input: Input,
    ) -> Fallible {
        let Some(mut fight) = unit.fight.clone() else { return Ok(()) };
        let (rules, lines, elapsed) =
            (&context.rules.units, &unit.boss(context.program).dialogue, context.tick - fight.since);
        let is_read = |line: usize| {
            let letters = lines[line].text.chars().count() as Tick;
            input.holds(Input::SKIP)
                || elapsed >= rules.line_ticks.saturating_add(letters.saturating_mul(rules.ticks_per_letter))
        };
        let talk_from = |line: usize| if line < lines.len() { Act::Talking(line) } else { Act::Preparing };
        fight.act = match fight.act {
            Act::Entering if elapsed >= rules.boss_entrance_ticks => talk_from(0),
            Act::Talking(line) if is_read(line) => talk_from(line + 1),
            Act::Resting => Act::Preparing,
            Act::Preparing if elapsed >= rules.boss_pause_ticks => Act::Fighting,
            _ => return Ok(()),
        };
        fight.since = context.tick;
        let event = match fight.act {
            Act::Preparing => {
                self.section = context.program.section_of(unit.spawn, Some(fight.phase));
                unit.take_place(context, position, fight.phase, rules.boss_pause_ticks)?;
                EventKind::PhaseAnnounced
            }
            Act::Fighting => {
                unit.begin_phase(context, position, &mut fight, record)?;
                EventKind::PhaseBegan
            }
            _ => EventKind::Line,
        };
        context.events.add(event, position);
        unit.fight = Some(fight);
        Ok(())
    }
}
