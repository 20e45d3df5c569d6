//! Some of a pool's rows, borrowed for changing, with the knowledge of which of them hold a bullet.

use std::ops::Range;

use super::row::set_if_there;
use super::{Bullet, BulletColumns, PoolId, SpawnQueue, SteeringColumns};
use crate::math::{Fixed, NEVER, Point, Tick};
use crate::sim::world::blocks::{BLOCK, Block, Split};
use crate::sim::world::columns::Columns;
use crate::sim::world::steering::Odometer;
use crate::sim::world::{Beam, RowMask};

/// What is known of a block without reading its rows.
#[derive(Clone, Copy, Debug)]
pub struct BlockSummary {
    /// A bit for each row that holds no bullet.
    pub vacancies: u64,
    /// No bullet in the block has a larger one. It may be that of a bullet that has gone.
    pub largest_hitbox: Fixed,
    /// A bit for each row whose new sprite may belong in another layer. There are none between ticks.
    pub restyled: u64,
}

impl BlockSummary {
    pub const EMPTY: Self = Self { vacancies: u64::MAX, largest_hitbox: Fixed::ZERO, restyled: 0 };
}

/// Always whole blocks.
pub struct Rows<'a> {
    pub pool: PoolId,
    pub bullets: BulletColumns<'a>,
    pub steering: SteeringColumns<'a>,
    /// Those of one row after another.
    pub locals: &'a mut [u64],
    pub summaries: &'a mut [BlockSummary],
    pub half_field: Point,
}

impl Rows<'_> {
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        Block::full(self.summaries.len())
    }

    #[inline(always)]
    pub fn live(&self, block: Block) -> RowMask {
        RowMask::new(block, !self.summaries[block.index].vacancies)
    }

    #[inline(always)]
    pub fn is_live(&self, row: usize) -> bool {
        self.summaries[row / BLOCK].vacancies >> (row % BLOCK) & 1 == 0
    }

    /// A retired bullet keeps its script until the start of the next tick.
    #[inline(always)]
    pub fn has_script(&self, row: usize) -> bool {
        self.steering.script.get(row).is_some_and(|script| script.id.is_some())
    }

    #[inline(always)]
    pub fn locals(&mut self, row: usize) -> &mut [u64] {
        let words = self.pool.locals.words();
        &mut self.locals[row * words..][..words]
    }

    #[inline(always)]
    pub fn set_hitbox(&mut self, row: usize, hitbox: Fixed) {
        self.bullets.collider[row].hitbox = hitbox;
        let largest = &mut self.summaries[row / BLOCK].largest_hitbox;
        *largest = hitbox.max(*largest);
    }

    /// For a bullet whose sprite or size has changed.
    #[inline(always)]
    pub fn restyle(&mut self, row: usize, hitbox: Fixed) {
        self.set_hitbox(row, hitbox);
        self.summaries[row / BLOCK].restyled |= 1 << (row % BLOCK);
    }

    /// For a bullet whose place has just jumped, or a laser whose heading has. If the move that follows is its last, it will
    /// never be drawn there, and so cannot hit.
    #[inline]
    pub fn note_jump(&mut self, row: usize, tick: Tick) {
        let is_last = self.bullets.expiry[row].0 <= tick
            || self.steering.odometer.get(row).is_some_and(Odometer::is_at_last_move);
        self.bullets.collider[row].is_harmless |= is_last;
        if let Some(mut beam) = self.steering.beam.get(row).copied() {
            let (head, heading) =
                (self.bullets.position[row].0, self.steering.trajectory(row).heading.at(tick));
            beam.jump(self.locals(row), head, heading);
            beam.lit = if is_last { NEVER } else { beam.lit };
            self.steering.beam[row] = beam;
        }
    }

    #[inline(always)]
    pub fn is_straight_laser(&self, row: usize) -> bool {
        self.steering.beam.get(row).is_some_and(Beam::is_straight)
    }

    /// The row must be live. What no system reads of a vacant row is left alone, as it may not be in the cache.
    #[inline(always)]
    pub fn retire(&mut self, row: usize) {
        let Bullet { position, velocity, expiry, sprite, collider: _ } = Bullet::vacant(self.half_field);
        let bullets = &mut self.bullets;
        (bullets.position[row], bullets.velocity[row]) = (position, velocity);
        (bullets.expiry[row], bullets.sprite[row]) = (expiry, sprite);
        self.summaries[row / BLOCK].vacancies |= 1 << (row % BLOCK);
        set_if_there(self.steering.odometer, row, Odometer::default());
        if self.has_script(row) {
            self.steering.script[row].wakes = 0;
        }
    }

    /// `share` is a range of the pool's queue. As many are taken from its front as the block has room for.
    #[inline(always)]
    pub fn fill_vacancies(&mut self, block: Block, queue: &SpawnQueue, share: &mut Range<usize>) {
        for row in RowMask::new(block, self.summaries[block.index].vacancies) {
            if !self.has_script(row) {
                let Some(index) = share.next() else { return };
                self.spawn(row, queue, index);
            }
        }
    }

    #[inline(always)]
    fn spawn(&mut self, row: usize, queue: &SpawnQueue, index: usize) {
        self.summaries[row / BLOCK].vacancies &= !(1 << (row % BLOCK));
        self.bullets.set(row, &queue.bullets[index]);
        self.set_hitbox(row, queue.bullets[index].collider.hitbox);
        if self.pool.is_steered() {
            self.steering.set(row, &queue.steering, index);
            let locals = self.locals(row);
            if !locals.is_empty() {
                locals.copy_from_slice(&queue.locals[index * locals.len()..][..locals.len()]);
            }
        }
    }

    /// Moves the live rows to the front, in order.
    pub fn compact(&mut self) {
        let (mut kept, words) = (0, self.pool.locals.words());
        for block in self.blocks() {
            let live = self.live(block);
            self.summaries[block.index] = BlockSummary::EMPTY;
            for row in live {
                self.bullets.swap(kept, row);
                self.steering.swap(kept, row);
                self.locals.copy_within(row * words..(row + 1) * words, kept * words);
                self.summaries[kept / BLOCK].vacancies &= !(1 << (kept % BLOCK));
                self.set_hitbox(kept, self.bullets.collider[kept].hitbox);
                kept += 1;
            }
        }
    }

    pub fn vacant_rows(&self) -> usize {
        count_vacancies(self.summaries)
    }
}

impl Split for Rows<'_> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.bullets.rows()
    }

    fn split_off(&mut self, rows: usize) -> Self {
        Self {
            pool: self.pool,
            bullets: self.bullets.split_off(rows),
            steering: self.steering.split_off(rows),
            locals: Split::split_off(&mut self.locals, rows * self.pool.locals.words()),
            summaries: Split::split_off(&mut self.summaries, rows / BLOCK),
            half_field: self.half_field,
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt"))]
pub(super) fn count_vacancies(summaries: &[BlockSummary]) -> usize {
    summaries.iter().map(|summary| summary.vacancies.count_ones() as usize).sum()
}
