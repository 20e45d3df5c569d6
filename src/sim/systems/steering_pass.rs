//! Decides the next move of every bullet that does more than fly straight, a block at a time and on all cores.

use multiversion::multiversion;

use super::courses::Courses;
use super::{currents, edges, forces, jumps, scaling, steering, warnings};
use crate::sim::script::{Budget, Fallible, Inputs, JobReport, RowScripts, Scripts};
use crate::sim::world::blocks::Job;
use crate::sim::world::bullets::{PoolId, Pools, Rows};
use crate::sim::world::{ActingCurrent, Anchors, RowMask, World};

/// Steering a row takes about eight times as long as moving it, so fewer are worth another thread.
pub(super) const ROWS_PER_JOB: usize = 4_096;

/// Returns how many bullets still have BulletML actions in their rows.
pub fn run(
    pools: &mut Pools,
    world: &World,
    inputs: Inputs,
    Scripts { anchors, currents, .. }: &Scripts,
    budget: &mut Budget,
) -> Fallible<usize> {
    let report = pools.run(PoolId::is_steered, ROWS_PER_JOB, &mut [], &|pool, _| {
        pool.with_rows(world, |rows| {
            Job::new(rows, &mut [])
                .run(ROWS_PER_JOB, &|job| run_blocks(job.columns, inputs, anchors, currents, budget))
        })
    });
    report.settle(inputs, budget)
}

#[multiversion(targets("x86_64+avx2"))]
fn run_blocks(
    mut rows: Rows,
    inputs: Inputs,
    anchors: &Anchors,
    acting: &[ActingCurrent],
    budget: &Budget,
) -> JobReport {
    if !rows.steering.free_velocity.is_empty() {
        for block in rows.blocks() {
            let live = rows.live(block);
            currents::carry_free(&mut rows, live, acting);
        }
        return JobReport::default();
    }
    let (rows, tick, mut scripts) = (&mut rows, inputs.tick, RowScripts::new(inputs, budget));
    let (courses, heeds_jumps) = (&mut Courses::new(tick), inputs.rules().corrections.jumps_are_not_swept);
    for block in rows.blocks() {
        scripts.run_due(rows, block);
        let live = rows.live(block);
        let (released, waiting) = (warnings::release(rows, live, tick), warnings::waiting(rows, live, tick));
        let moving = live.without(waiting);
        // Bullets whose steps react have already met the edges, in the reaction pass.
        let bounced = edges::rebound(
            rows,
            if rows.steering.waiting.is_empty() { moving } else { RowMask::new(block, 0) },
            inputs,
        );
        scaling::resize(rows, live, tick);
        let changing = courses.begin_block(&rows.steering, live);
        let homing = forces::home(rows, moving, courses, inputs.ship);
        if !homing.is_empty() {
            inputs.note_aim();
        }
        let falling = forces::fall(rows, moving, courses);
        let [pushed, dragged] = currents::carry_steered(rows, moving, courses, acting);
        if heeds_jumps {
            jumps::jump_falling_lasers(rows, falling.or(pushed), tick);
            jumps::jump_followers(rows, live, anchors, tick);
        }
        let following = forces::follow(rows, live, courses, anchors);
        let changed =
            changing.or(released).or(bounced).or(homing).or(falling).or(pushed).or(dragged).or(following);
        steering::steer(rows, changed.and(moving), courses);
        warnings::hold(rows, waiting);
    }
    scripts.finish()
}
