//! Bullets that have been fired in this tick, and are placed at its end.

use super::PoolId;
use crate::math::{Fixed, Point};
use crate::sim::components::{Course, Expiry, Odometer, Position, Schedule, Sprite, Traits, Velocity};
use crate::sim::systems::offscreen::FARTHEST;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Birth {
    pub position: Position,
    pub velocity: Velocity,
    pub expiry: Expiry,
    pub sprite: Sprite,
    pub traits: Traits,
}

impl Birth {
    /// At rest in a corner of the field, where the bulk systems pass over it without a test of their own.
    #[inline(always)]
    pub fn vacant(half_field: Point) -> Self {
        Self {
            position: Position(Point::ZERO - half_field),
            velocity: Velocity::default(),
            expiry: Expiry::VACANT,
            sprite: Sprite::HIDDEN,
            traits: Traits::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    pub course: Course,
    pub odometer: Odometer,
    pub schedule: Schedule,
}

/// Bounds on the [`Traits`] of all of a pool's bullets, by which most can be passed over without reading theirs.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub largest_hitbox: Fixed,
    /// The least and the greatest.
    pub margins: [Fixed; 2],
}

impl Default for Extent {
    fn default() -> Self {
        Self { largest_hitbox: Fixed::ZERO, margins: [FARTHEST, -FARTHEST] }
    }
}

impl Extent {
    #[inline(always)]
    pub fn include(&mut self, traits: &Traits) {
        self.largest_hitbox = self.largest_hitbox.max(traits.hitbox);
        self.margins = [self.margins[0].min(traits.margin), self.margins[1].max(traits.margin)];
    }
}

/// One pool's births.
#[derive(Clone, Debug, Default)]
pub struct Litter {
    pub births: Vec<Birth>,
    /// One for each birth in a steered pool, and none in a straight one.
    pub steerings: Vec<Steering>,
    /// It covers earlier litters too.
    pub extent: Extent,
}

#[derive(Clone, Debug, Default)]
pub struct Nursery {
    litters: [Litter; PoolId::COUNT],
    /// Bullets and lasers so far, without carriers.
    pub fired: u64,
}

impl Nursery {
    pub fn litter(&self, pool: PoolId) -> &Litter {
        &self.litters[usize::from(pool.0)]
    }

    pub fn extent_mut(&mut self, pool: PoolId) -> &mut Extent {
        &mut self.litters[usize::from(pool.0)].extent
    }

    #[inline(always)]
    pub fn add(&mut self, pool: PoolId, birth: Birth, steering: Option<Steering>) {
        debug_assert_eq!(pool.is_steered(), steering.is_some());
        let litter = &mut self.litters[usize::from(pool.0)];
        litter.extent.include(&birth.traits);
        litter.births.push(birth);
        if let Some(steering) = steering {
            litter.steerings.push(steering);
        }
        self.fired += u64::from(pool != PoolId::CARRIERS);
    }

    pub(super) fn clear(&mut self) {
        for litter in &mut self.litters {
            litter.births.clear();
            litter.steerings.clear();
        }
    }

    /// For a pool that has no bullets left.
    pub(super) fn forget_extent(&mut self, pool: PoolId) {
        if self.litter(pool).births.is_empty() {
            *self.extent_mut(pool) = Extent::default();
        }
    }
}
