//! Runs the steps of the bullets that an `[emitter]` fired, a batch at a time.

mod changes;
mod names;
pub mod reactions;
pub mod riders;

use multiversion::multiversion;

use self::changes::Changes;
use self::names::BulletNames;
use super::batches::Batch;
use super::context::Context;
use super::env::Fallible;
use super::jobs::ScriptJob;
use super::step_locals::StepClock;
use crate::level::expr::{LANES, LaneSet, each_lane, map_lanes};
use crate::level::limits;
use crate::math::{NEVER, Tick};
use crate::sim::world::bullets::Rows;
use crate::sim::world::scripts::Wakes;

/// Runs the steps that are due in this tick, and the emitters that ride on their bullets.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn run_due(rows: &mut Rows, job: &mut ScriptJob) -> Fallible {
    let ScriptJob { context, batcher, total } = job;
    let tick = context.tick;
    batcher.for_each(
        rows,
        #[inline(always)]
        |rows, block| rows.due(block, tick),
        |rows, batch| {
            run_batch(rows, batch, context)?;
            if rows.pool.has().riders {
                total.join(context.budget);
            }
            Ok(())
        },
    )
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
fn run_batch(rows: &mut Rows, batch: &Batch, context: &mut Context) -> Fallible {
    let tick = context.tick;
    let volley = &context.program().volleys[batch.volley];
    let mut ran = None;
    let mut wakes = [NEVER; LANES];
    let mut snapped = LaneSet::NONE;
    let mut vanished = LaneSet::NONE;
    for (number, step) in volley.steps.iter().enumerate() {
        let clock = StepClock::new(volley, number);
        let mut due = clock.due(rows, &batch.rows, tick);
        let lanes = batch.lanes.matching(&due, |due| due == tick);
        if !lanes.is_empty() {
            context.spend((step.terms + 1) * lanes.len() as u64, volley.origin)?;
            if let Some(coverage) = &context.setup.coverage {
                coverage.note_step(batch.volley, number);
            }
            let names =
                &mut BulletNames { globals: context.globals, volley, rows, batch: &batch.rows, lanes };

            if let Some(effects) = &step.effects {
                context.outputs.effects.gather(effects, names, BulletNames::position)?;
            }
            if step.changes_bullet {
                let changes = Changes::evaluate(step, clock.over(names.rows, &batch.rows), names)?;
                snapped = snapped.or(changes.apply(names));
            }
            vanished = vanished.or(if step.vanish { lanes } else { LaneSet::NONE });
            if step.emit.is_some() {
                ran.get_or_insert([LaneSet::NONE; limits::LIST_ENTRIES])[number] = lanes;
            }
            if step.repeats() {
                clock.repeat(rows, &batch.rows, lanes, &mut due);
            }
        }
        wakes = each_lane(|lane| if due[lane] > tick { wakes[lane].min(due[lane]) } else { wakes[lane] });
    }
    if rows.pool.has().beam && context.rules().corrections.jumps_are_not_swept {
        for row in snapped.map(|lane| batch.rows[lane]) {
            if rows.is_straight_laser(row) {
                rows.note_jump(row, tick);
            }
        }
    }
    if volley.needs.fires {
        for lane in batch.lanes {
            let started = (0..volley.steps.len())
                .filter(|&number| ran.as_ref().is_some_and(|ran| ran[number].has(lane)));
            let due: Tick = riders::advance(rows, batch.rows[lane], started, context)?;
            wakes[lane] = wakes[lane].min(due);
        }
    }
    batch.store(&map_lanes(&wakes, Wakes), rows.bullets.wakes);
    vanished.for_each(|lane| riders::retire(rows, batch.rows[lane], context.anchors));
    Ok(())
}
