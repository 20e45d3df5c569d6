//! Where bullets are kept: as entities of the world, in pools, each of which is one archetype.
//!
//! A retired bullet leaves its row vacant for a later one, since despawning costs a thousand times as much and
//! would change the order of drawing.

mod locals;
mod markers;
mod pool;
mod pool_id;
mod pools;
mod row;
mod rows;
mod spawn_queue;

pub use pool::Pool;
pub use pool_id::{Layer, PoolId};
pub use pools::Pools;
pub use row::{Bullet, BulletColumns, Steering, SteeringColumns, set_if_there};
pub use rows::Rows;
pub use spawn_queue::{SpawnQueue, SpawnQueues};

use std::mem;

use super::World;
use crate::math::Point;

#[derive(Debug)]
pub struct Bullets {
    pub pools: Pools,
    pub queues: SpawnQueues,
    /// Live bullets on their way from one layer to another.
    pub relayered: SpawnQueues,
    half_field: Point,
    /// A pool of straight bullets makes room for this many at once.
    expected: usize,
}

impl Bullets {
    pub fn new(half_field: Point, expected: usize) -> Self {
        Self {
            pools: Pools::default(),
            queues: SpawnQueues::default(),
            relayered: SpawnQueues::default(),
            half_field,
            expected,
        }
    }

    /// Live bullets and lasers. Carriers are not among them.
    pub fn live(&self) -> usize {
        self.pools.live_where(|pool| pool.layer != Layer::Carriers)
    }

    /// Rows in use, the vacant ones among them included.
    pub fn rows(&self) -> usize {
        self.pools.iter().map(Pool::rows).sum()
    }

    /// Sees to it that each queued bullet has a pool with a vacant row.
    pub fn make_room(&mut self, world: &mut World) {
        for queue in self.queues.iter() {
            let expected = if queue.pool.is_steered() { 0 } else { self.expected };
            let mut spawns = 0..queue.bullets.len();
            for id in queue.pool.pages() {
                let pool = self.pools.find_or_add(id, || Pool::new(id, self.half_field, expected));
                pool.make_room(world, queue, &mut spawns);
                if spawns.is_empty() {
                    break;
                }
            }
        }
    }

    /// Gives them their new rows at once, unlike new bullets, which get theirs after the tick's move.
    pub fn place_relayered(&mut self, world: &mut World) {
        if self.relayered.iter().next().is_none() {
            return;
        }
        mem::swap(&mut self.queues, &mut self.relayered);
        self.make_room(world);
        for pool in self.pools.iter_mut() {
            if let (Some(queue), mut spawns) = (self.queues.of(pool.id), pool.take_spawns()) {
                pool.with_rows(world, |mut rows| {
                    rows.blocks().for_each(|block| rows.fill_vacancies(block, queue, &mut spawns));
                });
            }
        }
        self.queues.clear();
        mem::swap(&mut self.queues, &mut self.relayered);
    }

    /// Keeps the cost of a tick in step with the live count. No vacant row may still have a script.
    pub fn compact(&mut self, world: &World) {
        self.pools.iter_mut().for_each(|pool| pool.compact_if_sparse(world));
    }

    /// Copies these and their world, without the rows that a burst has left unused.
    pub fn copy_with(&self, world: &World) -> (Self, World) {
        let world = world.copy(|archetype| match PoolId::of(archetype) {
            Some(id) => self.pools.iter().find(|pool| pool.id == id).map_or(0, Pool::rows),
            None => archetype.len() as usize,
        });
        let mut pools = self.pools.copy_in_use();
        pools.iter_mut().for_each(|pool| pool.find_archetype(&world));
        (Self { pools, queues: self.queues.clone(), relayered: SpawnQueues::default(), ..*self }, world)
    }
}
