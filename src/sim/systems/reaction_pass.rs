//! Finds the steps whose condition or event has come, before any step of the tick runs.

use multiversion::multiversion;

use super::steering_pass::ROWS_PER_JOB;
use super::{edges, warnings};
use crate::sim::script::{Budget, Fallible, Inputs, JobReport, Reactions, RowScripts};
use crate::sim::world::World;
use crate::sim::world::blocks::Job;
use crate::sim::world::bullets::{PoolId, Pools, Rows};

pub fn run(pools: &mut Pools, world: &World, inputs: Inputs, budget: &mut Budget) -> Fallible {
    let report = pools.run(PoolId::reacts, ROWS_PER_JOB, &mut [], &|pool, _| {
        pool.with_rows(world, |rows| {
            Job::new(rows, &mut []).run(ROWS_PER_JOB, &|job| run_blocks(job.columns, inputs, budget))
        })
    });
    report.settle(inputs, budget).map(drop)
}

#[multiversion(targets("x86_64+avx2"))]
fn run_blocks(mut rows: Rows, inputs: Inputs, budget: &Budget) -> JobReport {
    let (rows, mut scripts, reactions) =
        (&mut rows, RowScripts::new(inputs, budget), &mut Reactions::new(inputs));
    for block in rows.blocks() {
        let live = rows.live(block);
        let moving = live.without(warnings::waiting(rows, live, inputs.tick));
        let rebounded = edges::rebound(rows, moving, inputs);
        scripts.trigger_reactions(reactions, rows, moving, rebounded);
    }
    scripts.finish()
}
