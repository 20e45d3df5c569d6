//! The `steps` of an emitter.

use std::mem;

use super::calls::EmitKeys;
use super::compiler::Compiler;
use super::effects::EffectKeys;
use super::names::Names;
use crate::level::expr::Formula;
use crate::level::format::{At, Key, StepTable, value_of};
use crate::level::program::{Cause, Reaction, Step};
use crate::level::{Problem, limits};
use crate::math::nearest_whole;

impl Compiler<'_> {
    pub fn steps(&mut self, list: &Option<At<Vec<At<StepTable>>>>, names: &Names) -> Vec<Step> {
        let mut steps = Vec::new();
        for table in self.entries("steps", list) {
            steps.push(self.step(table, names, &steps));
        }
        steps
    }

    fn step(&mut self, table: &At<StepTable>, names: &Names, earlier: &[Step]) -> Step {
        self.refuse_step_mistakes(table);
        let mut at = self
            .optional(Key::new("at_time"), &table.at_time, names)
            .unwrap_or_else(|| self.or(Key::new("at"), &table.at, names, 0.0));
        if table.at.is_none() && table.at_time.is_none() {
            // Warnings about a step's timing point here.
            at.span = table.span;
        }
        let over = self.optional(Key::new("over"), &table.over, names);
        let every = self.optional(Key::new("every"), &table.every, names);
        let times = self.optional(Key::new("times"), &table.times, names);
        let period = every
            .as_ref()
            .and_then(Formula::constant)
            .filter(|_| times.is_none())
            .map(|every| nearest_whole(every).max(1));
        let runs_just_then = table.at_time.is_none()
            && table.when.is_none()
            && table.on.is_none()
            && every.is_some() == period.is_some();
        let moves = [at.constant(), over.as_ref().map_or(Some(0.0), |over| over.constant())];
        let constant_timing = match moves {
            [Some(at), Some(over)] if runs_just_then => Some([at, over].map(nearest_whole)),
            _ => None,
        };
        let names = &self.with_density(names);
        let StepTable { set, add, score, drops, emit, pick, with, .. } = &table.value;
        let of_emitter = mem::take(&mut self.tally);
        let mut step = Step {
            at,
            is_timed: table.at_time.is_some(),
            reaction: self.reaction(table, names, earlier),
            every,
            times,
            over,
            constant_timing,
            constant_period: constant_timing.and(period),
            timing_word: earlier.last().map_or(0, |last| last.timing_word + last.timing_words()),
            ease: value_of(&table.ease).unwrap_or_default(),
            speed: self.optional(Key::new("speed").within(limits::SPEED), &table.speed, names),
            angle: self.optional(Key::new("angle"), &table.angle, names),
            turn: self.optional(Key::new("turn").within(limits::TURN), &table.turn, names),
            gravity: self.optional(Key::new("gravity").within(limits::SPEED), &table.gravity, names),
            homing: self.optional(Key::new("homing").within(limits::TURN), &table.homing, names),
            orbit: self.optional(Key::new("orbit").within(limits::TURN), &table.orbit, names),
            scale: self.optional(Key::new("scale").within(limits::HITBOX), &table.scale, names),
            drag: self.optional(Key::new("drag").within(limits::DRAG), &table.drag, names),
            floats: self.optional(Key::new("floats").within(limits::FLOATS), &table.floats, names),
            currents: table.currents.is_some().then(|| self.felt_currents(&table.currents)),
            release: value_of(&table.release).unwrap_or_default(),
            sprites: self.bullet_sprites(&table.bullet),
            colors: self.choices(&table.color, Self::color),
            pick: self.optional(Key::new("pick"), pick, names),
            damage: self.optional(Key::new("damage"), &table.damage, names),
            effects: self.effects(EffectKeys { set, add, score, drops }, names),
            emit: self.emit(EmitKeys { emit, pick, with }, None, names),
            vanish: table.vanish.unwrap_or_default(),
            changes_bullet: false,
            reads: self.tally.reads,
            terms: self.tally.terms,
        };
        step.changes_bullet = step.changes().next().is_some()
            || step.currents.is_some()
            || step.release
            || step.needs().sets_look;
        self.tally = of_emitter;
        self.tally.terms += 1;
        step
    }

    fn reaction(&mut self, table: &At<StepTable>, names: &Names, earlier: &[Step]) -> Option<Reaction> {
        let condition = self.optional(Key::new("when"), &table.when, names);
        let cause = condition.map(Cause::When).or(value_of(&table.on).map(Cause::On))?;
        let reactions = earlier.iter().filter(|step| step.reaction.is_some()).count();
        if reactions == limits::REACTING_STEPS {
            let message =
                format!("an emitter is limited to {} steps with `when` or `on`", limits::REACTING_STEPS);
            self.loader.report(Problem::new(table.span, message));
            return None;
        }
        Some(Reaction {
            cause,
            after: self.optional(Key::new("after"), &table.after, names),
            bit: 1 << reactions,
        })
    }

    fn refuse_step_mistakes(&mut self, table: &At<StepTable>) {
        let StepTable { at, at_time, when, on, every, .. } = &table.value;
        let has_no_time = at.is_none() && at_time.is_none() && when.is_none() && on.is_none();
        let mistakes = [
            (
                has_no_time && !self.has_lost_keys,
                "a step needs either `at` or `at_time`, or else `when` or `on`",
            ),
            (at.is_some() && at_time.is_some(), "a step needs either `at` or `at_time`, and not both"),
            (on.is_some() && when.is_some(), "a step waits either `on` an event or for a `when`"),
            (
                on.is_some() && every.is_some(),
                "a step with `on` runs each time that it happens, and takes no `every`",
            ),
        ];
        for (_, message) in mistakes.into_iter().filter(|&(is_made, _)| is_made) {
            self.loader.report(Problem::new(table.span, message));
        }
    }
}
