//! Makes a step with `when` or `on` due, once what it waits for has come.

use super::budget::Budget;
use super::env::{Fallible, Host};
use super::inputs::Inputs;
use super::step_locals::StepLocals;
use super::steps::step_env;
use crate::level::expr::{BatchScope, Formula, LANES, Lanes, Runtime, each_lane};
use crate::level::format::BulletEvent;
use crate::level::program::{Reaction, Rings, Trigger};
use crate::level::slot::{self, EMPTY_SCOPE, Scope};
use crate::math::{NEVER, Point, normalized};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::{Contact, Position};
use crate::sim::world::random::RandomStream;

/// The names of a condition that are the same for every bullet.
const SHARED: u128 = slot::set(&[slot::TIME, slot::PLAYER_X, slot::PLAYER_Y]);

/// One serves all blocks of a job.
pub struct Reactions<'a> {
    inputs: Inputs<'a>,
    shared: Scope,
    columns: [Lanes; EMPTY_SCOPE.len()],
}

impl<'a> Reactions<'a> {
    #[inline(always)]
    pub fn new(inputs: Inputs<'a>) -> Self {
        let mut shared = EMPTY_SCOPE;
        inputs.set_host(&mut shared, Host::new(Point::ZERO, 0.0), 0);
        Self { inputs, shared, columns: [[0.0; _]; _] }
    }

    /// It takes the bullets of one emitter after another. Most blocks hold those of only one.
    #[inline(always)]
    pub(super) fn trigger(
        &mut self,
        rows: &mut Rows,
        moving: RowMask,
        rebounded: RowMask,
        budget: &mut Budget,
    ) -> Fallible {
        let (program, block) = (self.inputs.program(), moving.block());
        let mut left = RowMask::matching(block, rows.steering.waiting, |waiting| waiting.0 != 0).and(moving);
        while let Some(first) = left.into_iter().next() {
            let index = rows.steering.steps[first].rings;
            let (rings, siblings) = (
                &program.rings[index as usize],
                RowMask::matching(block, rows.steering.steps, |steps| steps.rings == index).and(left),
            );
            left = left.without(siblings);
            for (number, step) in rings.steps.iter().enumerate() {
                let Some(reaction) = &step.reaction else { continue };
                let waiting =
                    RowMask::matching(block, rows.steering.waiting, |waiting| waiting.0 & reaction.bit != 0)
                        .and(siblings);
                let candidates = match &reaction.trigger {
                    _ if waiting.is_empty() => continue,
                    Trigger::On(BulletEvent::End) => continue,
                    Trigger::On(BulletEvent::Bounce) if !rings.wrap() => rebounded,
                    Trigger::On(BulletEvent::Wrap) if rings.wrap() => rebounded,
                    Trigger::On(BulletEvent::Bounce | BulletEvent::Wrap) => continue,
                    Trigger::On(BulletEvent::Graze) => {
                        self.inputs.note_aim();
                        RowMask::matching(block, rows.bullets.collider, |collider| {
                            collider.contact != Contact::None
                        })
                    }
                    Trigger::When(condition) => {
                        budget.spend(
                            u64::from(condition.terms) * waiting.len() as u64,
                            program.origin(rings.origin),
                        )?;
                        self.may_hold(condition, rings, rows, waiting)
                    }
                };
                for row in candidates.and(waiting) {
                    self.trigger_one(rings, number, reaction, rows, row)?;
                }
            }
        }
        Ok(())
    }

    /// Rules out, a batch at a time, the rows for which the condition is 0.
    #[inline(always)]
    fn may_hold(&mut self, condition: &Formula, rings: &Rings, rows: &Rows, waiting: RowMask) -> RowMask {
        if condition.is_random() {
            return waiting;
        }
        if condition.reads & slot::PLAYER != 0 {
            self.inputs.note_aim();
        }
        let (block, varying, unused) =
            (waiting.block(), condition.reads & !SHARED, &mut RandomStream::default());
        let (runtime, mut values) = (self.inputs.runtime(unused), [[0.0; LANES]; BLOCK / LANES]);
        for (batch, values) in values.iter_mut().enumerate() {
            if !waiting.within(batch * LANES, LANES).is_empty() {
                for slot in slot::members(varying) {
                    self.columns[slot] =
                        self.values_of(slot, rings, rows, block.rows().start + batch * LANES);
                }
                *values = condition.eval_batch_unchecked(&mut BatchScope {
                    shared: &self.shared,
                    varying,
                    columns: &self.columns,
                    draws: &[],
                    level_vars: self.inputs.level_vars,
                    rank: runtime.rank(),
                    difficulty: runtime.difficulty(),
                });
            }
        }
        RowMask::from_fn(block, |row| values.as_flattened()[row] != 0.0)
    }

    /// What [`step_env`] gives a name, for a batch of rows from `first` on.
    #[inline(always)]
    fn values_of(&self, slot: usize, rings: &Rings, rows: &Rows, first: usize) -> Lanes {
        let Inputs { ship, tick, .. } = self.inputs;
        let positions: &[Position; LANES] =
            rows.bullets.position[first..].first_chunk().expect("blocks hold whole batches");
        let trajectory = |lane: usize| rows.steering.trajectory(first + lane);
        match slot {
            slot::X => each_lane(|lane| positions[lane].0.x.units()),
            slot::Y => each_lane(|lane| positions[lane].0.y.units()),
            slot::DISTANCE => each_lane(|lane| (ship - positions[lane].0).length()),
            slot::AIM => each_lane(|lane| (ship - positions[lane].0).angle()),
            slot::HEADING => each_lane(|lane| normalized(trajectory(lane).heading.at(tick - 1))),
            slot::SPEED => each_lane(|lane| trajectory(lane).speed_at(tick - 1)),
            _ => {
                let (word, words) =
                    (rings.captures.partition_point(|&other| other < slot), rows.pool.locals.words());
                each_lane(|lane| f64::from_bits(rows.locals[(first + lane) * words + word]))
            }
        }
    }

    /// `number` is the index of the step that has the `reaction`.
    fn trigger_one(
        &self,
        rings: &Rings,
        number: usize,
        reaction: &Reaction,
        rows: &mut Rows,
        row: usize,
    ) -> Fallible {
        let (tick, words) = (self.inputs.tick, rows.pool.locals.words());
        let mut locals =
            StepLocals::of_row(rings, &rows.steering, row, &mut rows.locals[row * words..][..words]);
        if locals.timing(number).tick > tick {
            // A bullet is grazed only once, so one that was too early has no more to wait for.
            if reaction.trigger == Trigger::On(BulletEvent::Graze) {
                locals.trigger(number, NEVER);
                rows.steering.waiting[row].0 = locals.waiting;
            }
            return Ok(());
        }
        let (step, position) = (&rings.steps[number], rows.bullets.position[row].0);
        let mut random = rows.steering.generator.get(row).map(RandomStream::resume).unwrap_or_default();
        let trajectory = rows.steering.trajectory(row);
        let mut env = step_env(self.inputs, &mut random, &locals, position, &trajectory, step.reads);
        if step.condition().map_or(Ok(1.0), |condition| env.eval(condition))? != 0.0 {
            let due = tick.saturating_add(env.optional_whole(&reaction.after)?.unwrap_or(0));
            locals.trigger(number, due);
            rows.steering.waiting[row].0 = locals.waiting;
            rows.steering.wakes[row].0 = due.min(rows.steering.wakes[row].0);
            if rows.has_script(row) {
                rows.steering.script[row].wakes = due.min(rows.steering.script[row].wakes);
            }
        }
        if rings.needs.draws_random {
            rows.steering.generator[row] = random.generator();
        }
        Ok(())
    }
}
