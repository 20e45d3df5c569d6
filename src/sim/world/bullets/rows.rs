//! Some of a pool's rows, borrowed for changing, with the knowledge of which of them hold a bullet.

use std::ops::Range;

use super::{BlockSummary, Columns, PoolId, SpawnQueue, set_if_there};
use crate::math::{Fixed, NEVER, Tick};
use crate::sim::world::blocks::{BLOCK, Block, Split};
use crate::sim::world::components::Harmless;
use crate::sim::world::steering::Odometer;
use crate::sim::world::{Beam, RowMask};

/// Rows always come in whole blocks.
pub struct Rows<'a> {
    pub pool: PoolId,
    pub bullets: Columns<'a>,
    /// The locals of one row follow those of another.
    pub locals: &'a mut [u64],
    pub summaries: &'a mut [BlockSummary],
    /// No bullet here has a margin outside these two.
    pub margins: [Fixed; 2],
    /// These rows have room for this part of their pool's spawn queue.
    pub spawns: Range<usize>,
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

    /// Returns the live rows that are no longer a warning in `tick`.
    #[inline(always)]
    pub fn moving(&self, block: Block, tick: Tick) -> RowMask {
        self.live(block).without(RowMask::matching(block, self.bullets.warning, |warning| warning.0 > tick))
    }

    /// Returns the live rows whose script has something to do in `tick`.
    #[inline(always)]
    pub fn due(&self, block: Block, tick: Tick) -> RowMask {
        RowMask::matching(block, self.bullets.wakes, |wakes| wakes.0 <= tick).and(self.live(block))
    }

    #[inline(always)]
    pub fn locals(&mut self, row: usize) -> &mut [u64] {
        let words = self.pool.locals.words();
        &mut self.locals[row * words..][..words]
    }

    #[inline(always)]
    pub fn local(&self, row: usize, word: usize) -> u64 {
        self.locals[row * self.pool.locals.words() + word]
    }

    /// Gives a bullet whose sprite or size has changed its new hitbox.
    #[inline(always)]
    pub fn restyle(&mut self, row: usize, hitbox: Fixed) {
        self.bullets.collider[row].hitbox = hitbox;
        let summary = &mut self.summaries[row / BLOCK];
        summary.largest_hitbox = summary.largest_hitbox.max(hitbox);
        summary.restyled |= 1 << (row % BLOCK);
    }

    /// Call this for a bullet whose place has just jumped, or a laser whose heading has. If the move that follows is its
    /// last, it will never be drawn there, and so cannot hit.
    pub fn note_jump(&mut self, row: usize, tick: Tick) {
        let is_last = self.bullets.expiry[row].0 <= tick
            || self.bullets.odometer.get(row).is_some_and(Odometer::is_at_last_move);
        if is_last {
            self.bullets.collider[row].harmless.set(Harmless::INERT, true);
        }
        if let Some(mut beam) = self.bullets.beam.get(row).copied() {
            let head = self.bullets.position[row].0;
            let [heading] = self.headings(&[row], tick);
            beam.jump(self.locals(row), head, heading);
            beam.lit = if is_last { NEVER } else { beam.lit };
            self.bullets.beam[row] = beam;
        }
    }

    /// Lets the steps of a bullet that has any know that it has touched the ship.
    #[inline(always)]
    pub fn note_touch(&mut self, row: usize) {
        self.summaries[row / BLOCK].touched |= u64::from(self.pool.has().waiting) << (row % BLOCK);
    }

    /// The same for a bullet that has been shot.
    #[inline(always)]
    pub fn note_shot(&mut self, row: usize) {
        self.summaries[row / BLOCK].shot |= u64::from(self.pool.has().waiting) << (row % BLOCK);
    }

    /// Only a bullet with steps knows this.
    #[inline(always)]
    pub fn is_first_move(&self, row: usize, tick: Tick) -> bool {
        self.bullets.steps.get(row).is_some_and(|steps| steps.first_move == tick)
    }

    #[inline(always)]
    pub fn is_straight_laser(&self, row: usize) -> bool {
        self.bullets.beam.get(row).is_some_and(Beam::is_straight)
    }

    /// What no system reads of a vacant row is left alone, as it may not be in the cache.
    #[inline(always)]
    pub fn retire(&mut self, row: usize) {
        let bullets = &mut self.bullets;
        bullets.position[row] = Default::default();
        bullets.velocity[row] = Default::default();
        bullets.expiry[row] = Default::default();
        bullets.sprite[row] = Default::default();
        let summary = &mut self.summaries[row / BLOCK];
        summary.vacancies |= 1 << (row % BLOCK);
        if self.pool.is_steered() {
            set_if_there(bullets.odometer, row, Default::default());
            set_if_there(bullets.weight, row, Default::default());
            let is_held = bullets.riders.get(row).is_some_and(|riders| !riders.is_empty())
                || bullets.ending.get(row).is_some_and(|ending| ending.0.is_some());
            summary.held |= u64::from(is_held) << (row % BLOCK);
        }
    }

    /// Places as many of [`Self::spawns`] as the block has room for.
    #[inline(always)]
    pub fn fill_vacancies(&mut self, block: Block, queue: &SpawnQueue) {
        let summary = &self.summaries[block.index];
        let filled = RowMask::new(block, summary.vacancies & !summary.held).first(self.spawns.len());
        if filled.is_empty() {
            return;
        }
        let first = self.spawns.start;
        self.spawns.start += filled.len();
        self.bullets.place(filled, &queue.bullets, first);
        let words = self.pool.locals.words();
        if words > 0 {
            for (row, locals) in filled.zip(queue.locals[first * words..].chunks_exact(words)) {
                self.locals(row).copy_from_slice(locals);
            }
        }
        self.summaries[block.index].admit(filled, &queue.bullets.summarized(first..self.spawns.start));
    }

    /// Moves the live rows to the front, in order. No row may be held, redirected or restyled.
    pub fn compact(&mut self) {
        let words = self.pool.locals.words();
        let mut kept = 0;
        for block in self.blocks() {
            for row in self.live(block) {
                self.bullets.swap(kept, row);
                self.locals.copy_within(row * words..(row + 1) * words, kept * words);
                kept += 1;
            }
        }
        self.summaries.fill(BlockSummary::EMPTY);
        for block in Block::covering(kept) {
            let rows = RowMask::new(block, u64::MAX).first(block.rows().len());
            self.summaries[block.index].admit(rows, &self.bullets.summarized(block.rows()));
        }
    }
}

impl Split for Rows<'_> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.bullets.position.len()
    }

    fn split_off(&mut self, rows: usize) -> Self {
        let summaries = Split::split_off(&mut self.summaries, rows / BLOCK);
        let first_spawn = self.spawns.start;
        if !self.spawns.is_empty() {
            self.spawns.start = self.spawns.end.min(first_spawn + count_vacancies(summaries));
        }
        Self {
            bullets: self.bullets.split_off(rows),
            locals: Split::split_off(&mut self.locals, rows * self.pool.locals.words()),
            summaries,
            spawns: first_spawn..self.spawns.start,
            ..*self
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt"))]
pub(super) fn count_vacancies(summaries: &[BlockSummary]) -> usize {
    summaries.iter().map(|summary| summary.vacancies.count_ones() as usize).sum()
}
