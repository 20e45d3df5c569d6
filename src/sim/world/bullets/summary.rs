//! What is known of a block without reading its rows, so that a tick touches only the columns that it must.

use std::ops::Range;

use super::columns::{ColumnLists, Columns};
use crate::math::{Fixed, NEVER, Point, Tick};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::components::{Collider, Expiry, FARTHEST, Position, Velocity};
use crate::sim::world::steering::{HeadingTween, SpeedTween};
use crate::sim::world::{RowMask, Sprite};

/// Each `u64` has a bit for each row. The bounds may be those of a bullet that has gone.
#[derive(Clone, Copy, Debug)]
pub struct BlockSummary {
    /// These rows hold no bullet.
    pub vacancies: u64,
    /// These vacant rows cannot be used again until the next tick has ended their scripts.
    pub held: u64,
    /// These rows need their velocity worked out again from their direction and speed.
    pub redirected: u64,
    /// These rows have just bounced or wrapped, if their steps react.
    pub rebounded: u64,
    /// These rows have touched the ship, or been shot, in the last tick. Only those whose steps react are listed.
    pub touched: u64,
    pub shot: u64,
    /// These rows have a new sprite, which may belong in another layer. There are none between ticks.
    pub restyled: u64,
    /// These rows have not moved since they were fired or redirected, so their velocity is of their next move.
    pub unmoved: u64,
    pub largest_hitbox: Fixed,
    /// No bullet moves further along either axis in a tick. If the pool's bullets change speed, this is of their last move.
    pub fastest: Fixed,
    pub earliest_expiry: Tick,
    /// No ramp of a heading, or of a speed, runs after this tick.
    pub turns_until: Tick,
    pub accelerates_until: Tick,
    /// No sprite blooms for more than so many further ticks.
    pub blooms_left: u32,
}

impl BlockSummary {
    pub const EMPTY: Self = Self {
        vacancies: u64::MAX,
        held: 0,
        redirected: 0,
        rebounded: 0,
        touched: 0,
        shot: 0,
        restyled: 0,
        unmoved: 0,
        largest_hitbox: Fixed::ZERO,
        fastest: Fixed::ZERO,
        earliest_expiry: NEVER,
        turns_until: 0,
        accelerates_until: 0,
        blooms_left: 0,
    };

    /// Returns how far from the middle of its last move a bullet can have touched anything, along either axis.
    #[inline(always)]
    pub fn reach(&self) -> Fixed {
        self.largest_hitbox + Fixed(self.fastest.0 / 2 + 1)
    }

    /// Returns where the bullet of a row was before the last tick, and where it is.
    #[inline(always)]
    pub fn last_path(&self, row: usize, position: Position, velocity: Velocity) -> [Point; 2] {
        [(position.0 - velocity.0).or_if(self.unmoved >> (row % BLOCK) & 1 == 1, position.0), position.0]
    }

    /// Returns the live rows of its block that may have touched a circle in the last tick.
    #[inline(always)]
    pub fn near(&self, block: Block, positions: &[Position], center: Point, radius: Fixed) -> RowMask {
        let reach = FARTHEST.min(radius + self.largest_hitbox + self.fastest);
        let all = RowMask::new(block, !self.vacancies);
        if reach == FARTHEST {
            all
        } else {
            RowMask::inside(block, positions, center, Point { x: reach, y: reach }).and(all)
        }
    }

    /// Takes in the bullets that have been put in `rows`.
    #[inline(always)]
    pub(super) fn admit(&mut self, rows: RowMask, new: &Summarized) {
        self.vacancies &= !rows.bits();
        self.unmoved |= rows.bits();
        self.redirected &= !rows.bits();
        self.touched &= !rows.bits();
        self.shot &= !rows.bits();
        self.blooms_left = Sprite::BLOOM;
        self.fastest = self.fastest.max(Velocity::fastest(new.velocities));
        self.largest_hitbox =
            new.colliders.iter().map(|collider| collider.hitbox).fold(self.largest_hitbox, Fixed::max);
        self.earliest_expiry =
            new.expiries.iter().map(|expiry| expiry.0).fold(self.earliest_expiry, Tick::min);
        self.turns_until =
            new.heading_tweens.iter().map(|tween| tween.0.ends()).fold(self.turns_until, Tick::max);
        self.accelerates_until =
            new.speed_tweens.iter().map(|tween| tween.0.ends()).fold(self.accelerates_until, Tick::max);
    }
}

/// The components of some bullets that a summary is made from.
pub(super) struct Summarized<'a> {
    velocities: &'a [Velocity],
    colliders: &'a [Collider],
    expiries: &'a [Expiry],
    heading_tweens: &'a [HeadingTween],
    speed_tweens: &'a [SpeedTween],
}

/// New bullets are read from their queue, since the rows that they have just been written to are not yet in the cache.
macro_rules! impl_summarized {
    ($($source:ty),*) => {$(
        impl $source {
            #[inline(always)]
            pub(super) fn summarized(&self, rows: Range<usize>) -> Summarized<'_> {
                Summarized {
                    velocities: &self.velocity[rows.clone()],
                    colliders: &self.collider[rows.clone()],
                    expiries: &self.expiry[rows.clone()],
                    heading_tweens: self.heading_tween.get(rows.clone()).unwrap_or_default(),
                    speed_tweens: self.speed_tween.get(rows).unwrap_or_default(),
                }
            }
        }
    )*};
}

impl_summarized!(ColumnLists, Columns<'_>);
