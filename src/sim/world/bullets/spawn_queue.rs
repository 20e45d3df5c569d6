//! Bullets that have been fired in this tick, and get their rows at its end.

use super::{Bullet, PoolId, Steering};
use crate::math::Fixed;
use crate::sim::world::components::{Collider, FARTHEST};

/// Bounds on the colliders of all of a pool's bullets, by which most can be passed over without reading theirs.
#[derive(Clone, Copy, Debug)]
pub struct ColliderBounds {
    pub largest_hitbox: Fixed,
    /// The least and the greatest.
    pub margins: [Fixed; 2],
}

impl Default for ColliderBounds {
    fn default() -> Self {
        Self { largest_hitbox: Fixed::ZERO, margins: [FARTHEST, -FARTHEST] }
    }
}

impl ColliderBounds {
    #[inline(always)]
    pub fn include(&mut self, collider: &Collider) {
        self.largest_hitbox = self.largest_hitbox.max(collider.hitbox);
        self.margins = [self.margins[0].min(collider.margin), self.margins[1].max(collider.margin)];
    }
}

/// The new bullets of one pool.
#[derive(Clone, Debug, Default)]
pub struct SpawnQueue {
    pub bullets: Vec<Bullet>,
    /// One for each bullet of a steered pool, and none in a straight one.
    pub steering: Vec<Steering>,
    /// It also covers the bullets of earlier ticks, back to when the pool was last empty.
    pub bounds: ColliderBounds,
}

#[derive(Clone, Debug, Default)]
pub struct SpawnQueues {
    queues: [SpawnQueue; PoolId::COUNT],
    /// Bullets and lasers so far, without carriers.
    pub fired: u64,
}

impl SpawnQueues {
    pub fn of(&self, pool: PoolId) -> &SpawnQueue {
        &self.queues[pool.index()]
    }

    pub fn bounds_mut(&mut self, pool: PoolId) -> &mut ColliderBounds {
        &mut self.queues[pool.index()].bounds
    }

    #[inline(always)]
    pub fn push(&mut self, pool: PoolId, bullet: Bullet, steering: Option<Steering>) {
        debug_assert_eq!(pool.is_steered(), steering.is_some());
        let queue = &mut self.queues[pool.index()];
        queue.bounds.include(&bullet.collider);
        queue.bullets.push(bullet);
        if let Some(steering) = steering {
            queue.steering.push(steering);
        }
        self.fired += u64::from(pool != PoolId::CARRIERS);
    }

    pub fn clear(&mut self) {
        for queue in &mut self.queues {
            queue.bullets.clear();
            queue.steering.clear();
        }
    }
}
