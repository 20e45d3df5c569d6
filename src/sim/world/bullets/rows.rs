//! Some of a pool's rows, borrowed for changing, with the knowledge of which of them hold a bullet.

use super::{Bullet, BulletColumns, Steering, SteeringColumns};
use crate::math::{NEVER, Point};
use crate::sim::world::blocks::{BLOCK, Block, Split};
use crate::sim::world::columns::Columns;
use crate::sim::world::components::{Odometer, Schedule};

/// Always whole blocks.
pub struct Rows<'a, 'b> {
    pub bullets: BulletColumns<'a>,
    /// Its columns are empty in a pool of straight bullets.
    pub steering: SteeringColumns<'b>,
    /// For each block, a bit for each row that holds no bullet.
    pub vacancies: &'a mut [u64],
    pub half_field: Point,
}

impl Rows<'_, '_> {
    #[inline(always)]
    pub fn is_steered(&self) -> bool {
        self.steering.rows() > 0
    }

    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = Block> + use<> {
        Block::full(self.vacancies.len())
    }

    #[inline(always)]
    pub fn is_live(&self, row: usize) -> bool {
        self.vacancies[row / BLOCK] >> (row % BLOCK) & 1 == 0
    }

    /// A retired bullet keeps its script until the start of the next tick.
    #[inline(always)]
    pub fn has_script(&self, row: usize) -> bool {
        self.steering.schedule.get(row).is_some_and(|schedule| schedule.script.is_some())
    }

    /// The row must be live. Its collider is left alone, since that is most likely not in the cache.
    #[inline]
    pub fn retire(&mut self, row: usize) {
        let Bullet { position, velocity, expiry, sprite, collider: _ } = Bullet::vacant(self.half_field);
        let bullets = &mut self.bullets;
        (bullets.position[row], bullets.velocity[row]) = (position, velocity);
        (bullets.expiry[row], bullets.sprite[row]) = (expiry, sprite);
        self.vacancies[row / BLOCK] |= 1 << (row % BLOCK);
        let wakes = if self.has_script(row) { 0 } else { NEVER };
        if let Some(schedule) = self.steering.schedule.get_mut(row) {
            *schedule = Schedule { steers_until: 0, wakes, ..*schedule };
            self.steering.odometer[row] = Odometer::default();
        }
    }

    /// Puts a bullet in a vacant row. It has `steering` exactly if the pool is a steered one.
    #[inline(always)]
    pub fn spawn(&mut self, row: usize, bullet: &Bullet, steering: Option<&Steering>) {
        self.vacancies[row / BLOCK] &= !(1 << (row % BLOCK));
        self.bullets.set(row, bullet);
        if let Some(steering) = steering {
            self.steering.set(row, steering);
        }
    }

    /// Moves the live rows to the front, in order.
    pub fn compact(&mut self) {
        let mut kept = 0;
        for row in 0..self.rows() {
            if self.is_live(row) {
                self.bullets.swap(kept, row);
                if self.is_steered() {
                    self.steering.swap(kept, row);
                }
                kept += 1;
            }
        }
        for (block, vacancies) in self.vacancies.iter_mut().enumerate() {
            *vacancies = u64::MAX.unbounded_shl(kept.saturating_sub(block * BLOCK) as u32);
        }
    }

    pub fn vacant_rows(&self) -> usize {
        count_ones(self.vacancies)
    }
}

impl Split for Rows<'_, '_> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.bullets.rows()
    }

    #[inline(always)]
    fn split_off(&mut self, rows: usize) -> Self {
        Self {
            bullets: self.bullets.split_off(rows),
            steering: self.steering.split_off(rows),
            vacancies: Split::split_off(&mut self.vacancies, rows / BLOCK),
            half_field: self.half_field,
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt"))]
pub(super) fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|bits| bits.count_ones() as usize).sum()
}
