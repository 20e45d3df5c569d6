//! Reads a great many bullets one by one, as cheaply as a loop over their columns would.

use std::ops::Range;

use super::View;
use crate::sim::world::Column;
use crate::sim::world::bullets::{Layer, Pool};
use crate::sim::world::components::{Collider, Position, Velocity};
use crate::sim::world::{Sprite, World};

/// All of it is inlined into the caller, which so reads only the columns that it uses.
#[derive(Clone, Copy)]
pub struct ShownBullet {
    pub position: Position,
    pub velocity: Velocity,
    pub sprite: Sprite,
    pub collider: Collider,
}

impl<'a> View<'a> {
    /// Yields the bullets of the wanted layers that have a sprite, in the order of drawing, and allocates nothing.
    #[inline]
    pub fn shown_bullets(self, is_wanted: fn(Layer) -> bool) -> impl Iterator<Item = ShownBullet> {
        let pools = self.pools().filter(move |pool| is_wanted(pool.id.layer));
        ShownBullets {
            pools: pools.map(|pool| PoolReader::new(pool, self.world)),
            present: PoolReader::default(),
        }
    }
}

struct ShownBullets<'a, Pools> {
    pools: Pools,
    present: PoolReader<'a>,
}

#[derive(Default)]
struct PoolReader<'a> {
    positions: Column<'a, Position>,
    velocities: Column<'a, Velocity>,
    sprites: Column<'a, Sprite>,
    colliders: Column<'a, Collider>,
    /// These rows are still to be read.
    rows: Range<usize>,
}

impl<'a> PoolReader<'a> {
    fn new(pool: &Pool, world: &'a World) -> Self {
        let positions = pool.column(world);
        let velocities = pool.column(world);
        Self {
            positions,
            velocities,
            sprites: pool.column(world),
            colliders: pool.column(world),
            rows: 0..pool.rows(),
        }
    }

    /// The rows that are left, vacant ones included.
    #[inline(always)]
    fn rest(&self) -> impl Iterator<Item = ShownBullet> {
        let rows = || self.rows.clone();
        let motions = self.positions[rows()].iter().zip(&self.velocities[rows()]);
        motions.zip(self.sprites[rows()].iter().zip(&self.colliders[rows()])).map(
            |((&position, &velocity), (&sprite, &collider))| ShownBullet {
                position,
                velocity,
                sprite,
                collider,
            },
        )
    }
}

/// A vacant row has a hidden sprite.
#[inline(always)]
fn is_shown(sprite: Sprite) -> bool {
    sprite.look() != Sprite::HIDDEN.look()
}

impl<'a, Pools: Iterator<Item = PoolReader<'a>>> Iterator for ShownBullets<'a, Pools> {
    type Item = ShownBullet;

    #[inline(always)]
    fn next(&mut self) -> Option<ShownBullet> {
        loop {
            let PoolReader { positions, velocities, sprites, colliders, rows } = &mut self.present;
            match rows.next() {
                Some(row) if is_shown(sprites[row]) => {
                    let position = positions[row];
                    let velocity = velocities[row];
                    return Some(ShownBullet {
                        position,
                        velocity,
                        sprite: sprites[row],
                        collider: colliders[row],
                    });
                }
                Some(_) => {}
                None => self.present = self.pools.next()?,
            }
        }
    }

    #[inline(always)]
    fn fold<T, F: FnMut(T, ShownBullet) -> T>(self, mut sum: T, mut add: F) -> T {
        for pool in std::iter::once(self.present).chain(self.pools) {
            sum = pool.rest().filter(|bullet| is_shown(bullet.sprite)).fold(sum, &mut add);
        }
        sum
    }
}
