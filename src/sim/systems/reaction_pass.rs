//! Finds what has happened to each bullet with steps since the last tick, before any step of this one runs.

use multiversion::multiversion;

use super::steering::edges;
use crate::sim::script::steps::{reactions, riders};
use crate::sim::script::{Context, Fallible, ScriptJob, ScriptJobs};
use crate::sim::world::World;
use crate::sim::world::bullets::{PoolId, Pools, Rows};

/// After this all that has ended is gone and all anchors have moved, so no script can see another's work.
pub fn run(pools: &mut Pools, world: &World, jobs: &mut ScriptJobs, context: &mut Context) -> Fallible {
    let is_wanted = |pool: PoolId| pool.has().waiting || pool.has().riders;
    jobs.run(pools, world, is_wanted, context, &run_job)?;
    riders::retire_orphans(pools, world, context)
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn run_job(rows: &mut Rows, job: &mut ScriptJob) -> Fallible {
    let has = rows.pool.has();
    let globals = job.context.globals;
    for block in rows.blocks() {
        let mut last_moves = None;
        if has.waiting && has.rebounds {
            last_moves = has.riders.then(|| *block.of(rows.bullets.velocity));
            let moving = rows.moving(block, globals.tick);
            rows.summaries[block.index].rebounded = edges::rebound(rows, moving, globals).bits();
        }
        if has.riders || has.ending {
            riders::end_with_bullets(rows, block, job)?;
        }
        if has.riders {
            let last_moves = last_moves.as_ref().map_or(&rows.bullets.velocity[block.rows()], |moves| moves);
            riders::move_anchors(rows, block, last_moves, job.context.anchors);
        }
    }
    if has.waiting { reactions::trigger(rows, job) } else { Ok(()) }
}
