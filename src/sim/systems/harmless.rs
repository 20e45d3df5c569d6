//! Marks the bullets whose emitter's `harmless` holds. New ones are marked as they are fired.

use crate::sim::script::Globals;
use crate::sim::world::World;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::bullets::{Pass, Pools};
use crate::sim::world::components::Harmless;

/// This need run only in a tick in which one has changed.
pub fn mark(pools: &mut Pools, world: &World, globals: &Globals) {
    let pass = Pass { is_wanted: |_| true, rows_per_job: ROWS_PER_JOB, rows_per_output: 1 };
    pools.for_each(world, pass, &mut [(); 0], &|rows, _| {
        for collider in rows.bullets.collider.iter_mut() {
            collider.harmless.set(Harmless::BY_RULE, globals.is_harmless(collider.origin));
        }
    });
}
