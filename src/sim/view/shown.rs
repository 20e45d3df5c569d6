//! Reads a great many bullets one by one, as cheaply as a loop over their columns would.

use super::View;
use crate::math::{Fixed, Point};
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::{Layer, Pool, ShownBullet, ShownRows, shown_rows};
use crate::sim::world::components::{Collider, Position, Velocity};
use crate::sim::world::{Column, Sprite, World};

impl<'a> View<'a> {
    /// Yields the bullets of the wanted layers that have a sprite, in the order of drawing, and allocates nothing.
    #[inline]
    pub fn shown_bullets(self, is_wanted: fn(Layer) -> bool) -> impl Iterator<Item = ShownBullet> {
        let pools = self.pools().filter(move |pool| is_wanted(pool.id.layer));
        ShownBullets {
            rows: shown_rows(&[], &[], &[], &[]),
            borrows: Borrows::default(),
            pools: pools.map(|pool| borrow(pool, self.world)),
        }
    }

    /// Returns the harmful bullets that have touched a circle in the last tick.
    pub fn bullets_touching(self, center: Point, radius: Fixed) -> Vec<ShownBullet> {
        let mut found = Vec::new();
        for pool in self.pools().filter(|pool| pool.id.layer.is_harmful()) {
            let (positions, velocities, sprites, colliders) = borrow(pool, self.world);
            for (block, summary) in Block::full(pool.summaries().len()).zip(pool.summaries()) {
                for row in summary.near(block, &positions, center, radius) {
                    let bullet = ShownBullet::from((
                        (&positions[row], &velocities[row]),
                        (&sprites[row], &colliders[row]),
                    ));
                    if !bullet.collider.harmless.any() && bullet.has_touched(summary, row, center, radius) {
                        found.push(bullet);
                    }
                }
            }
        }
        found.extend(self.spent.touching(center, radius));
        found
    }
}

type Borrows<'a> = (Column<'a, Position>, Column<'a, Velocity>, Column<'a, Sprite>, Column<'a, Collider>);

fn borrow<'a>(pool: &Pool, world: &'a World) -> Borrows<'a> {
    (pool.column(world), pool.column(world), pool.column(world), pool.column(world))
}

struct ShownBullets<'a, Pools> {
    /// These are the rows of the present pool that are still to be read. They lie in the columns of `borrows`.
    rows: ShownRows<'a>,
    borrows: Borrows<'a>,
    pools: Pools,
}

impl<'a, Pools: Iterator<Item = Borrows<'a>>> ShownBullets<'a, Pools> {
    #[inline(always)]
    fn next_pool(&mut self) -> Option<()> {
        let next = self.pools.next()?;
        // SAFETY: the borrows are kept beside the rows, and are replaced only together with them.
        self.rows =
            unsafe { shown_rows(next.0.detached(), next.1.detached(), next.2.detached(), next.3.detached()) };
        self.borrows = next;
        Some(())
    }
}

impl<'a, Pools: Iterator<Item = Borrows<'a>>> Iterator for ShownBullets<'a, Pools> {
    type Item = ShownBullet;

    #[inline(always)]
    fn next(&mut self) -> Option<ShownBullet> {
        loop {
            match self.rows.next().map(ShownBullet::from) {
                Some(bullet) if bullet.is_there() => return Some(bullet),
                Some(_) => {}
                None => self.next_pool()?,
            }
        }
    }

    #[inline(always)]
    fn fold<T, F: FnMut(T, ShownBullet) -> T>(mut self, mut sum: T, mut add: F) -> T {
        loop {
            sum = self.rows.clone().map(ShownBullet::from).filter(ShownBullet::is_there).fold(sum, &mut add);
            if self.next_pool().is_none() {
                return sum;
            }
        }
    }
}
