//! The bulk of a tick: the systems that every bullet needs, on one block while it is in the cache, and the blocks on all cores.

#[cfg(test)]
mod tests;

use std::ops::Range;

use multiversion::multiversion;

use super::collision::{Contacts, ShipCollider};
use super::{animation, collision, distance, motion, offscreen, packing};
use crate::math::Fixed;
use crate::sim::world::blocks::{Job, Split};
use crate::sim::world::bullets::{Bullets, Rows, SpawnQueue};
use crate::sim::world::{Grid, Instance, World};

/// Fewer rows than this are done sooner than another thread wakes.
pub const ROWS_PER_JOB: usize = 16_384;

/// Moves, collides, retires and animates every bullet, and gives the new ones their rows.
///
/// `instances` are left with one for each row. Packing them here saves reading every bullet a second time.
pub fn run(
    bullets: &mut Bullets,
    world: &mut World,
    ship: ShipCollider,
    grid: Grid,
    instances: Option<&mut Vec<Instance>>,
) -> Contacts {
    bullets.make_room(world);
    let instances = instances.map_or(&mut [][..], |instances| {
        instances.resize(bullets.rows(), Instance::default());
        instances
    });
    let contacts = bullets.pools.run(|_| true, ROWS_PER_JOB, instances, &|pool, instances| {
        let (spawns, margins) = (pool.take_spawns(), pool.margins());
        let queue = bullets.queues.of(pool.id).filter(|_| !spawns.is_empty());
        pool.with_rows(world, |rows| {
            let job = Job::new(Share { rows, spawns }, instances);
            job.run(ROWS_PER_JOB, &|job| run_blocks(job, &ship, queue, margins, grid))
        })
    });
    bullets.queues.clear();
    contacts
}

/// Some rows, and the range of their pool's spawn queue that they have room for.
struct Share<'a> {
    rows: Rows<'a>,
    spawns: Range<usize>,
}

impl Split for Share<'_> {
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
fn run_blocks(
    job: Job<Share>,
    ship: &ShipCollider,
    queue: Option<&SpawnQueue>,
    margins: [Fixed; 2],
    grid: Grid,
) -> Contacts {
    let Job { columns: Share { mut rows, mut spawns }, instances, .. } = job;
    let (rows, tick) = (&mut rows, ship.tick);
    let mut contacts = Contacts::default();
    for block in rows.blocks() {
        motion::advance(&mut rows.bullets.position[block.rows()], &rows.bullets.velocity[block.rows()]);
        collision::collide(rows, block, ship, &mut contacts);
        distance::retire_spent(rows, block, tick);
        offscreen::retire_offscreen(rows, block, margins);
        animation::advance(&mut rows.bullets.sprite[block.rows()], tick);
        if let Some(queue) = queue {
            rows.fill_vacancies(block, queue, &mut spawns);
        }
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
