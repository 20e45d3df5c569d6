//! A run of a pool's rows, as slices of its columns.

use std::ops::Range;

use super::{Birth, Steering};
use crate::math::{NEVER, Point};
use crate::sim::components::{Course, Expiry, Odometer, Position, Schedule, Sprite, Traits, Velocity};
use crate::sim::script::ScriptId;

/// Rows that all the bulk systems work on before the next ones are touched.
///
/// It is this small so that all columns stream from memory at once, while the systems compute. Blocks of 1,024
/// fit the cache too, but wait for one column after another, and take half as long again.
pub const BLOCK: usize = u64::BITS as usize;

/// The number of a block among some [`Rows`].
#[derive(Clone, Copy, Debug)]
pub struct Block(pub usize);

impl Block {
    #[inline(always)]
    pub fn rows(self) -> Range<usize> {
        self.0 * BLOCK..self.0 * BLOCK + BLOCK
    }
}

/// Always whole blocks.
pub struct Rows<'a> {
    pub position: &'a mut [Position],
    pub velocity: &'a mut [Velocity],
    pub expiry: &'a mut [Expiry],
    pub sprite: &'a mut [Sprite],
    pub traits: &'a mut [Traits],
    /// This and the next two are empty for straight bullets.
    pub course: &'a mut [Course],
    pub odometer: &'a mut [Odometer],
    pub schedule: &'a mut [Schedule],
    /// For each block, a bit for each row that holds no bullet.
    pub vacancies: &'a mut [u64],
    pub half_field: Point,
}

impl<'a> Rows<'a> {
    pub fn len(&self) -> usize {
        self.position.len()
    }

    #[inline(always)]
    pub fn is_steered(&self) -> bool {
        !self.schedule.is_empty()
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        (0..self.vacancies.len()).map(Block)
    }

    /// Takes away the first `blocks` blocks.
    #[inline(always)]
    pub fn split_off(&mut self, blocks: usize) -> Self {
        let rows = blocks * BLOCK;
        Self {
            position: front(&mut self.position, rows),
            velocity: front(&mut self.velocity, rows),
            expiry: front(&mut self.expiry, rows),
            sprite: front(&mut self.sprite, rows),
            traits: front(&mut self.traits, rows),
            course: front(&mut self.course, rows),
            odometer: front(&mut self.odometer, rows),
            schedule: front(&mut self.schedule, rows),
            vacancies: front(&mut self.vacancies, blocks),
            half_field: self.half_field,
        }
    }

    #[inline(always)]
    pub fn is_live(&self, row: usize) -> bool {
        self.vacancies[row / BLOCK] >> (row % BLOCK) & 1 == 0
    }

    /// Whether a retired bullet's script is still to be let go, which happens at the start of the next tick.
    #[inline(always)]
    pub fn has_script(&self, row: usize) -> bool {
        self.schedule.get(row).is_some_and(|schedule| schedule.script != ScriptId::NONE)
    }

    /// The row must be live. Its traits are left alone, since they are most likely not in the cache.
    #[inline]
    pub fn retire(&mut self, row: usize) {
        self.write_moving_parts(row, &Birth::vacant(self.half_field));
        self.vacancies[row / BLOCK] |= 1 << (row % BLOCK);
        let wakes = if self.has_script(row) { 0 } else { NEVER };
        if let Some(schedule) = self.schedule.get_mut(row) {
            *schedule = Schedule { steers_until: 0, wakes, ..*schedule };
            self.odometer[row] = Odometer::default();
        }
    }

    /// `steering` is there exactly if the pool is a steered one.
    #[inline(always)]
    pub fn write(&mut self, row: usize, birth: &Birth, steering: Option<&Steering>) {
        self.write_moving_parts(row, birth);
        self.vacancies[row / BLOCK] &= !(1 << (row % BLOCK));
        self.traits[row] = birth.traits;
        if let Some(&Steering { course, odometer, schedule }) = steering {
            (self.course[row], self.odometer[row], self.schedule[row]) = (course, odometer, schedule);
        }
    }

    #[inline(always)]
    fn write_moving_parts(&mut self, row: usize, birth: &Birth) {
        self.position[row] = birth.position;
        self.velocity[row] = birth.velocity;
        self.expiry[row] = birth.expiry;
        self.sprite[row] = birth.sprite;
    }

    /// Moves the live rows to the front, in order.
    pub fn compact(&mut self) {
        let mut kept = 0;
        for row in 0..self.len() {
            if self.is_live(row) {
                self.swap(kept, row);
                kept += 1;
            }
        }
        for (block, vacancies) in self.vacancies.iter_mut().enumerate() {
            *vacancies = u64::MAX.unbounded_shl(kept.saturating_sub(block * BLOCK) as u32);
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.position.swap(a, b);
        self.velocity.swap(a, b);
        self.expiry.swap(a, b);
        self.sprite.swap(a, b);
        self.traits.swap(a, b);
        if self.is_steered() {
            self.course.swap(a, b);
            self.odometer.swap(a, b);
            self.schedule.swap(a, b);
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt"))]
pub fn count_vacant(vacancies: &[u64]) -> usize {
    vacancies.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// Takes away the first `len` items, or all that there are.
#[inline(always)]
pub fn front<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let len = len.min(items.len());
    items.split_off_mut(..len).unwrap_or_default()
}
