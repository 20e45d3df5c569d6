//! A run of a pool's rows, as slices of its columns.

use std::ops::Range;

use super::{Birth, Steering};
use crate::math::{NEVER, Point};
use crate::sim::components::{Course, Expiry, Odometer, Position, Schedule, Sprite, Traits, Velocity};
use crate::sim::script::ScriptId;

/// Rows that all the bulk systems work on before the next ones are touched. They fit the first-level cache.
pub const BLOCK: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub vacant: usize,
    /// Which of this tick's births go here.
    pub births: Range<usize>,
}

/// It starts at the start of a block.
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
    pub blocks: &'a mut [Block],
    pub half_field: Point,
}

impl<'a> Rows<'a> {
    pub fn len(&self) -> usize {
        self.position.len()
    }

    pub fn is_empty(&self) -> bool {
        self.position.is_empty()
    }

    /// Takes away the first `blocks` blocks.
    #[inline(always)]
    pub fn split_off(&mut self, blocks: usize) -> Self {
        let rows = self.len().min(blocks * BLOCK);
        Self {
            position: front(&mut self.position, rows),
            velocity: front(&mut self.velocity, rows),
            expiry: front(&mut self.expiry, rows),
            sprite: front(&mut self.sprite, rows),
            traits: front(&mut self.traits, rows),
            course: front(&mut self.course, rows),
            odometer: front(&mut self.odometer, rows),
            schedule: front(&mut self.schedule, rows),
            blocks: front(&mut self.blocks, blocks),
            half_field: self.half_field,
        }
    }

    #[inline(always)]
    pub fn is_live(&self, row: usize) -> bool {
        self.expiry[row] != Expiry::VACANT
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
        self.blocks[row / BLOCK].vacant += 1;
        let wakes = if self.has_script(row) { 0 } else { NEVER };
        if let Some(schedule) = self.schedule.get_mut(row) {
            *schedule = Schedule { steers_until: 0, wakes, ..*schedule };
            self.odometer[row] = Odometer::default();
        }
    }

    /// `steering` is there exactly if the pool is a steered one.
    #[inline]
    pub fn write(&mut self, row: usize, birth: &Birth, steering: Option<&Steering>) {
        self.write_moving_parts(row, birth);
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

    /// Moves the live rows to the front, in order. The blocks' counts are left for the caller to reset.
    pub fn compact(&mut self) {
        let mut kept = 0;
        for row in 0..self.len() {
            if self.is_live(row) {
                self.swap(kept, row);
                kept += 1;
            }
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.position.swap(a, b);
        self.velocity.swap(a, b);
        self.expiry.swap(a, b);
        self.sprite.swap(a, b);
        self.traits.swap(a, b);
        if !self.schedule.is_empty() {
            self.course.swap(a, b);
            self.odometer.swap(a, b);
            self.schedule.swap(a, b);
        }
    }
}

/// Takes away the first `len` items, or all that there are.
#[inline(always)]
pub fn front<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let len = len.min(items.len());
    items.split_off_mut(..len).unwrap_or_default()
}
