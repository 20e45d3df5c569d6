//! Where bullets are kept: as entities of the world, in a few pools, each of which is one archetype.
//!
//! A retired bullet leaves its row vacant for a later one, since despawning costs a thousand times as much and
//! would change the order of drawing.

mod pool;
mod pool_id;
mod row;
mod rows;
mod spawn_queue;

use hecs::Archetype;

pub use pool::Pool;
pub use pool_id::PoolId;
pub use row::{Bullet, BulletColumns, Steering, SteeringColumns};
pub use rows::Rows;
pub use spawn_queue::{ColliderBounds, SpawnQueue, SpawnQueues};

use super::World;
use crate::math::Point;

#[derive(Clone, Debug)]
pub struct Bullets {
    /// In the order of drawing.
    pub pools: [Pool; PoolId::COUNT],
    pub queues: SpawnQueues,
}

impl Bullets {
    /// A pool of straight bullets makes room for `expected` of them at once.
    pub fn new(half_field: Point, expected: usize) -> Self {
        let pool = |id: PoolId| Pool::new(id, half_field, if id.is_steered() { 0 } else { expected });
        Self { pools: PoolId::all().map(pool), queues: SpawnQueues::default() }
    }

    pub fn pool(&self, id: PoolId) -> &Pool {
        &self.pools[id.index()]
    }

    /// Live bullets and lasers. Carriers are not among them.
    pub fn live(&self) -> usize {
        self.pools.iter().filter(|pool| pool.id != PoolId::CARRIERS).map(Pool::live).sum()
    }

    /// Rows in use, the vacant ones among them included.
    pub fn rows(&self) -> usize {
        self.pools.iter().map(Pool::rows).sum()
    }

    /// The rows that a copy of the world needs of any archetype. A pool's has more of them after a burst.
    pub fn rows_in_use(&self, archetype: &Archetype) -> usize {
        self.pools.iter().find(|pool| pool.owns(archetype)).map_or(archetype.len() as usize, Pool::rows)
    }

    /// Keeps the cost of a tick in step with the live count. No vacant row may still have a script.
    pub fn compact(&mut self, world: &World) {
        for pool in &mut self.pools {
            pool.compact_if_sparse(world);
            if pool.rows() == 0 && self.queues.of(pool.id).bullets.is_empty() {
                *self.queues.bounds_mut(pool.id) = ColliderBounds::default();
            }
        }
    }
}
