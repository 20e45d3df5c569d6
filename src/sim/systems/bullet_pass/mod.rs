//! The bulk of a tick: every bullet system on one block while it is in the cache, and the blocks on all cores.

#[cfg(test)]
mod tests;

use std::ops::Range;

use multiversion::multiversion;

use super::collision::{Contacts, ShipCollider};
use super::{animation, collision, distance, motion, offscreen, packing, spawning, steering};
use crate::sim::world::blocks::{Job, Split};
use crate::sim::world::bullets::{Bullets, Rows, SpawnQueue};
use crate::sim::world::{Grid, Instance, World};

/// Fewer rows than this are done sooner than another thread wakes.
pub const ROWS_PER_JOB: usize = 16_384;

/// Steers, moves, collides, retires and animates every bullet, and gives the new ones their rows.
///
/// `instances` are left with one for each row. Packing them here saves reading every bullet a second time.
pub fn run(
    bullets: &mut Bullets,
    world: &mut World,
    ship: ShipCollider,
    grid: Grid,
    instances: Option<&mut Vec<Instance>>,
) -> Contacts {
    for pool in &mut bullets.pools {
        pool.make_room(world, bullets.queues.of(pool.id).bullets.len());
    }
    let mut instances = instances.map_or(&mut [][..], |instances| {
        instances.resize(bullets.rows(), Instance::default());
        instances
    });
    let mut contacts = Contacts::default();
    for pool in bullets.pools.iter_mut().filter(|pool| pool.rows() > 0) {
        let (queue, instances) = (bullets.queues.of(pool.id), Split::split_off(&mut instances, pool.rows()));
        contacts += pool.with_rows(world, |rows| {
            let job = Job::new(Share { rows, spawns: 0..queue.bullets.len() }, instances);
            job.run(ROWS_PER_JOB, &|job| run_blocks(job, &ship, queue, grid))
        });
    }
    bullets.queues.clear();
    contacts
}

/// Some rows, and the range of their pool's spawn queue that they have room for.
struct Share<'a, 'b> {
    rows: Rows<'a, 'b>,
    spawns: Range<usize>,
}

impl Split for Share<'_, '_> {
    fn rows(&self) -> usize {
        self.rows.rows()
    }

    fn split_off(&mut self, rows: usize) -> Self {
        let (rows, start) = (self.rows.split_off(rows), self.spawns.start);
        self.spawns.start = self.spawns.end.min(start + rows.vacant_rows());
        Self { rows, spawns: start..self.spawns.start }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn run_blocks(job: Job<Share>, ship: &ShipCollider, queue: &SpawnQueue, grid: Grid) -> Contacts {
    let Job { columns: Share { mut rows, mut spawns }, instances, .. } = job;
    let (rows, tick, bounds) = (&mut rows, ship.tick, queue.bounds);
    let mut contacts = Contacts::default();
    for block in rows.blocks() {
        steering::steer(rows, block, tick);
        motion::advance(&mut rows.bullets.position[block.rows()], &rows.bullets.velocity[block.rows()]);
        collision::collide(rows, block, ship, bounds.largest_hitbox, &mut contacts);
        distance::retire_spent(rows, block, tick);
        offscreen::retire_offscreen(rows, block, bounds.margins);
        animation::advance(&mut rows.bullets.sprite[block.rows()], tick);
        spawning::fill_vacancies(rows, block, queue, &mut spawns);
        if let Some(instances) = instances.get_mut(block.rows()) {
            packing::pack_block(
                grid,
                &rows.bullets.position[block.rows()],
                &rows.bullets.sprite[block.rows()],
                instances,
            );
        }
    }
    debug_assert!(spawns.is_empty());
    contacts
}
