//! A fixed number of sprites in a world of their own, stepped in blocks on all cores just as bullets are.

use std::marker::PhantomData;

use hecs::{Archetype, Component};
use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;

use super::columns::{Columns, Row};
use crate::sim::Instance;
use crate::sim::world::Column;
use crate::sim::world::blocks::Job;
use crate::sim::world::random::Seed;
use crate::sim::world::{Prototype, World};

/// Far fewer than for bullets, since a fish takes a hundred times as long to steer.
pub const ROWS_PER_JOB: usize = 2048;

/// Random numbers that depend on nothing but their seed, and so not on the thread that draws them.
pub fn rng(seed: Seed) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed.0)
}

pub struct Population<R> {
    world: World,
    row: PhantomData<R>,
}

impl<R: Row> Population<R> {
    /// `member` makes each from the number of its row.
    pub fn new(count: usize, member: impl Fn(usize) -> R) -> Self {
        let (mut all, mut prototype) =
            (Self { world: World::default(), row: PhantomData }, Prototype::default());
        member(0).add_to(&mut prototype);
        all.world.spawn_many(&prototype, count);
        R::with_columns(all.archetype(), count, |mut columns| {
            (0..count).for_each(|row| columns.set(row, &member(row)))
        });
        all
    }

    pub fn count(&self) -> usize {
        self.world.len() as usize
    }

    fn archetype(&self) -> Option<&Archetype> {
        self.world.archetypes().find(|archetype| !archetype.is_empty())
    }

    pub fn column<T: Component>(&self) -> Column<'_, T> {
        Column::new(self.archetype(), self.count())
    }

    /// `systems` returns how many of its job's members started afresh, and so does this, for all jobs.
    pub fn step(
        &mut self,
        instances: &mut [Instance],
        systems: impl Fn(Job<R::Columns<'_>>) -> u64 + Sync,
    ) -> u64 {
        R::with_columns(self.archetype(), self.count(), |columns| {
            Job::new(columns, instances, 1).run(ROWS_PER_JOB, &systems)
        })
    }
}
