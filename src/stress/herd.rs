//! A world with a fixed number of moving sprites, which is stepped in blocks on all cores.

use hecs::{Archetype, ArchetypeColumn, Component, World};
use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;
use rayon::prelude::*;

use super::scene::Stopwatch;
use crate::sim::components::{Position, Velocity};
use crate::sim::systems::packing;
use crate::sim::{Grid, Instance, Key, Sprite};

/// Rows that all of a scene's systems work on before the next ones are touched. They fit the first-level cache.
const BLOCK: usize = 1024;
/// Fewer blocks than this are done sooner than another thread wakes.
const BLOCKS_A_JOB: usize = 2;

/// A random stream that depends on nothing but its key, and so not on the thread that draws from it.
pub fn dice(key: Key) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(key.0)
}

/// The rows of a block that `test` flags, and their neighbours. Whole groups are tested at once, which vectorises.
#[inline(always)]
pub fn suspects<T, F: Fn(&T) -> bool>(column: &[T], test: F) -> impl Iterator<Item = usize> + use<T, F> {
    const GROUP: usize = BLOCK / u64::BITS as usize;
    let ((groups, rest), rows) = (column.as_chunks::<GROUP>(), column.len());
    let mut flagged: u64 = if rest.is_empty() { 0 } else { 1 << groups.len() };
    for (index, group) in groups.iter().enumerate() {
        flagged |= u64::from(group.iter().fold(false, |any, item| any | test(item))) << index;
    }
    let next_group = move || {
        let first = std::num::NonZero::new(flagged)?.trailing_zeros() as usize * GROUP;
        flagged &= flagged - 1;
        Some(first..rows.min(first + GROUP))
    };
    std::iter::from_fn(next_group).flatten()
}

/// `Own` is a further component, for a scene that needs one.
pub type Member<Own = ()> = (Position, Velocity, Sprite, Own);

pub struct Herd<Own = ()> {
    world: World,
    own: std::marker::PhantomData<Own>,
}

/// At most [`BLOCK`] rows.
pub struct Block<'a, Own = ()> {
    /// The number of its first row in the herd.
    pub first: usize,
    pub position: &'a mut [Position],
    pub velocity: &'a mut [Velocity],
    pub sprite: &'a mut [Sprite],
    pub own: &'a mut [Own],
}

/// Where a step packs each block as it finishes with it.
pub struct Packing<'a> {
    pub instances: &'a mut Vec<Instance>,
    pub grid: Grid,
    pub stopwatch: &'a Stopwatch,
}

impl<Own: Component> Herd<Own> {
    pub fn new(members: impl Iterator<Item = Member<Own>>) -> Self {
        let mut world = World::new();
        world.spawn_batch(members).for_each(drop);
        Self { world, own: std::marker::PhantomData }
    }

    pub fn count(&self) -> usize {
        self.world.len() as usize
    }

    fn archetype(&self) -> &Archetype {
        self.world
            .archetypes()
            .find(|archetype| archetype.has::<Position>())
            .expect("even no members have one")
    }

    pub fn column<T: Component>(&self) -> ArchetypeColumn<'_, T> {
        self.archetype().get::<&T>().expect("it is a part of a member")
    }

    pub fn step(&mut self, packing: Option<Packing>, systems: impl Fn(&mut Block<Own>) + Sync) {
        let all = self.archetype();
        let columns = (
            all.get::<&mut Position>(),
            all.get::<&mut Velocity>(),
            all.get::<&mut Sprite>(),
            all.get::<&mut Own>(),
        );
        let (Some(mut position), Some(mut velocity), Some(mut sprite), Some(mut own)) = columns else {
            unreachable!("they are the parts of a member")
        };
        let chunks = (
            position.par_chunks_mut(BLOCK),
            velocity.par_chunks_mut(BLOCK),
            sprite.par_chunks_mut(BLOCK),
            own.par_chunks_mut(BLOCK),
        );
        let blocks = chunks.into_par_iter().with_min_len(BLOCKS_A_JOB).enumerate();
        let blocks = blocks.map(|(index, (position, velocity, sprite, own))| Block {
            first: index * BLOCK,
            position,
            velocity,
            sprite,
            own,
        });
        let Some(Packing { instances, grid, stopwatch }) = packing else {
            return blocks.for_each(|mut block| systems(&mut block));
        };
        instances.resize(self.count(), Instance::default());
        blocks.zip(instances.par_chunks_mut(BLOCK)).for_each(|(mut block, instances)| {
            systems(&mut block);
            stopwatch.time(|| packing::pack(grid, block.position, block.sprite, instances));
        });
    }
}

#[cfg(test)]
pub mod tests {
    use super::super::flock::Flock;
    use super::super::fountain::Fountain;
    use super::super::scene::Simulation;
    use super::super::units::Units;
    use super::*;

    /// The last picture.
    pub fn run<S: Simulation>(simulation: &mut S, ticks: u32) -> S::Picture {
        let mut picture = S::Picture::default();
        (0..ticks).for_each(|_| simulation.step(&mut picture, &Stopwatch::default()).unwrap());
        picture
    }

    fn pictures(count: usize, seed: u64, threads: usize) -> [Vec<Instance>; 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            [
                run(&mut Fountain::new(count, seed).unwrap(), 40),
                run(&mut Units::new(count, seed).unwrap(), 40).instances,
                run(&mut Flock::new(count, seed).unwrap(), 40).instances,
            ]
        })
    }

    #[test]
    fn the_seed_decides_a_picture_and_the_threads_do_not() {
        let count = 2 * BLOCKS_A_JOB * BLOCK + 7;
        let alone = pictures(count, 1, 1);
        assert!(alone == pictures(count, 1, 5));
        assert!(alone.iter().zip(pictures(count, 2, 1)).all(|(first, second)| *first != second));
    }

    #[test]
    fn any_count_is_packed_whole() {
        for count in [0, 1, 2, BLOCK - 1, BLOCK, BLOCK + 1] {
            assert_eq!(pictures(count, 0, 2).map(|picture| picture.len()), [count; 3]);
        }
    }
}
