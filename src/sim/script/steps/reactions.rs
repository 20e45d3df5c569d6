//! Makes a step with `when` or `on` due, once what it waits for has come.

use multiversion::multiversion;

use super::names::BulletNames;
use crate::level::expr::{LANES, LaneSet, each_lane};
use crate::level::format::BulletEvent;
use crate::level::program::{Cause, Reaction};
use crate::math::NEVER;
use crate::sim::script::batches::Batch;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Evaluator, Fallible};
use crate::sim::script::jobs::ScriptJob;
use crate::sim::script::step_locals::StepClock;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{BlockSummary, Rows};
use crate::sim::world::components::Contact;

/// The bullets must have met the edges in this tick.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn trigger(rows: &mut Rows, job: &mut ScriptJob) -> Fallible {
    let tick = job.context.tick;
    job.batcher.for_each(
        rows,
        #[inline(always)]
        |rows, block| match rows.pool.has().watchful {
            true => {
                block.prefetch_ahead(rows.bullets.waiting);
                block.prefetch_ahead(rows.bullets.generator);
                RowMask::matching(block, rows.bullets.waiting, |waiting| waiting.0 != 0)
                    .and(rows.moving(block, tick))
            }
            false => {
                let BlockSummary { rebounded, touched, shot, .. } = rows.summaries[block.index];
                RowMask::new(block, rebounded | touched | shot).and(rows.live(block))
            }
        },
        |rows, batch| trigger_batch(rows, batch, &mut job.context),
    )?;
    for summary in rows.summaries.iter_mut() {
        summary.touched = 0;
        summary.shot = 0;
    }
    Ok(())
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
fn trigger_batch(rows: &mut Rows, batch: &Batch, context: &mut Context) -> Fallible {
    let tick = context.tick;
    let volley = &context.program().volleys[batch.volley];
    let waiting: [u32; LANES] = each_lane(|lane| rows.bullets.waiting[batch.rows[lane]].0);
    for (number, step) in volley.steps.iter().enumerate() {
        let Some(Reaction { cause, after, bit }) = &step.reaction else { continue };
        let lanes = batch.lanes.matching(&waiting, |waiting| waiting & bit != 0);
        let lanes = match cause {
            _ if lanes.is_empty() => continue,
            Cause::When(_) => lanes,
            Cause::On(event) => with_event(*event, volley.wraps(), rows, batch, lanes, context),
        };
        let clock = StepClock::new(volley, number);
        let mut ready = lanes;
        if step.is_timed || step.at.constant() != Some(0.0) {
            ready = lanes.matching(&clock.ticks(rows, &batch.rows), |first| first <= tick);
        }
        // Only a first graze or touch counts, so one that was too early has no more to wait for.
        if matches!(cause, Cause::On(BulletEvent::Graze | BulletEvent::Touch)) {
            lanes.without(ready).for_each(|lane| clock.trigger(rows, batch.rows[lane], NEVER));
        }
        let names =
            &mut BulletNames { globals: context.globals, volley, rows, batch: &batch.rows, lanes: ready };
        if let Cause::When(condition) = cause {
            context.spend(u64::from(condition.terms) * ready.len() as u64, volley.origin)?;
            names.lanes = ready.matching(&names.values(condition)?, |value| value != 0.0);
        }
        if !names.lanes.is_empty() {
            let after = names.optional_wholes(after)?.unwrap_or([0; LANES]);
            for lane in names.lanes {
                let row = batch.rows[lane];
                let due = tick.saturating_add(after[lane]);
                clock.trigger(rows, row, due);
                rows.bullets.wakes[row].0 = due.min(rows.bullets.wakes[row].0);
            }
        }
    }
    Ok(())
}

/// Keeps those of `lanes` to which the event has happened.
#[inline(never)]
fn with_event(
    event: BulletEvent,
    wraps: bool,
    rows: &Rows,
    batch: &Batch,
    lanes: LaneSet,
    context: &Context,
) -> LaneSet {
    let listed_in = |list: fn(&BlockSummary) -> u64| {
        lanes.matching(&batch.rows, |row| list(&rows.summaries[row / BLOCK]) >> (row % BLOCK) & 1 == 1)
    };
    match event {
        BulletEvent::Graze => {
            context.note_aim();
            lanes.matching(&batch.rows, |row| rows.bullets.collider[row].contact != Contact::None)
        }
        BulletEvent::Bounce | BulletEvent::Wrap if wraps == (event == BulletEvent::Wrap) => {
            listed_in(|summary| summary.rebounded)
        }
        BulletEvent::Touch => listed_in(|summary| summary.touched),
        BulletEvent::Shot => listed_in(|summary| summary.shot),
        _ => LaneSet::NONE,
    }
}
