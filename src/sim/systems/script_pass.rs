//! Runs the steps and the BulletML that are due, and steers their bullets while those are in the cache.

use super::steering::{self, Surroundings};
use crate::sim::script::{Context, Fallible, ScriptJobs, bulletml, steps};
use crate::sim::world::World;
use crate::sim::world::bullets::{PoolId, Pools};

/// Whether this pass steers a pool. Lasers are among those that it does, since their beams move before their heads.
#[inline(always)]
pub fn steers(pool: PoolId) -> bool {
    pool.has().wakes || pool.has().beam
}

pub fn run(
    pools: &mut Pools,
    world: &World,
    jobs: &mut ScriptJobs,
    around: Surroundings,
    context: &mut Context,
) -> Fallible {
    jobs.run(pools, world, steers, context, &|rows, job| {
        if rows.pool.has().steps {
            steps::run_due(rows, job)?;
        }
        for block in rows.blocks() {
            steering::steer(rows, block, around);
            if rows.pool.has().thread {
                bulletml::run_due(rows, block, job)?;
            }
        }
        Ok(())
    })
}
