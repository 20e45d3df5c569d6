//! Where bullets are kept: as entities of the world, in a few pools, each one archetype.
//!
//! A retired bullet leaves its row vacant for a later one, since despawning costs a thousand times as much and
//! would change the order of drawing.

mod nursery;
mod pass;
mod pool;
mod rows;
#[cfg(test)]
mod tests;

use hecs::World;

pub use nursery::{Birth, Litter, Nursery, Steering};
pub use pass::{Canvas, ROWS_A_JOB};
pub use pool::{Pool, PoolId};
pub use rows::{BLOCK, Block, Rows};

use self::pass::Pass;
use super::Instance;
use super::systems::collision::{Contacts, Target};
use crate::math::Point;

#[derive(Clone, Debug)]
pub struct Bullets {
    /// In the order of drawing.
    pub pools: [Pool; PoolId::COUNT],
    pub nursery: Nursery,
}

impl Bullets {
    /// `expected` straight bullets are made room for at once.
    pub fn new(half_field: Point, expected: usize) -> Self {
        Self {
            pools: PoolId::all().map(|id| Pool::new(id, half_field, expected)),
            nursery: Nursery::default(),
        }
    }

    /// Live bullets and lasers. Carriers are not among them.
    pub fn live(&self) -> usize {
        self.pools.iter().filter(|pool| pool.id != PoolId::CARRIERS).map(Pool::live).sum()
    }

    /// Rows in use, the vacant ones among them included.
    pub fn rows(&self) -> usize {
        self.pools.iter().map(Pool::rows).sum()
    }

    /// Moves, collides, retires and animates every bullet, and then places the newborn ones.
    pub fn advance(&mut self, world: &mut World, ship: Target, canvas: Option<Canvas>) -> Contacts {
        for pool in &mut self.pools {
            pool.make_room(world, self.nursery.litter(pool.id).births.len());
        }
        let grid = canvas.as_ref().map(|canvas| canvas.grid);
        let mut instances = canvas.map_or(&mut [][..], |Canvas { instances, .. }| {
            instances.resize(self.rows(), Instance::default());
            instances
        });
        let mut contacts = Contacts::default();
        for pool in self.pools.iter_mut().filter(|pool| pool.rows() > 0) {
            let pass = Pass { tick: ship.tick, ship, litter: self.nursery.litter(pool.id), grid };
            let instances = rows::front(&mut instances, pool.rows());
            contacts += pool.with_rows(world, |rows| pass.run(rows, 0..pass.litter.births.len(), instances));
        }
        self.nursery.clear();
        contacts
    }

    /// Keeps the cost of a tick in step with the live count. No vacant row may still have a script.
    pub fn tidy(&mut self, world: &World) {
        for pool in &mut self.pools {
            pool.compact_if_sparse(world);
            if pool.rows() == 0 {
                self.nursery.forget_extent(pool.id);
            }
        }
    }
}
