//! Bullets that have been fired in this tick, and get their rows at its end.

use super::row::SteeringQueue;
use super::{Bullet, Layer, PoolId, Steering};

/// The new bullets of one pool and its further pages.
#[derive(Clone, Debug)]
pub struct SpawnQueue {
    pub pool: PoolId,
    pub bullets: Vec<Bullet>,
    pub steering: SteeringQueue,
    /// Those of one bullet after another, each as long as the pool's.
    pub locals: Vec<u64>,
}

#[derive(Debug, Default)]
pub struct SpawnQueues {
    queues: Vec<SpawnQueue>,
    /// The next bullet most likely goes the same way.
    last_used: usize,
    /// Bullets and lasers so far, without carriers.
    pub fired: u64,
}

impl SpawnQueues {
    /// Those that hold a bullet.
    pub fn iter(&self) -> impl Iterator<Item = &SpawnQueue> {
        self.queues.iter().filter(|queue| !queue.bullets.is_empty())
    }

    pub fn of(&self, pool: PoolId) -> Option<&SpawnQueue> {
        self.iter().find(|queue| queue.pool == pool.first_page())
    }

    #[inline(always)]
    pub fn push_straight(&mut self, layer: Layer, bullet: Bullet) {
        self.push_bullet(PoolId::straight(layer), bullet);
    }

    #[inline]
    pub fn push_steered(&mut self, layer: Layer, bullet: Bullet, steering: &Steering, locals: &[u64]) {
        let queue = self.push_bullet(PoolId::new(layer, steering, locals.len()), bullet);
        queue.steering.push(steering);
        queue.locals.extend_from_slice(locals);
        queue.locals.resize(queue.bullets.len() * queue.pool.locals.words(), 0);
    }

    #[inline(always)]
    fn push_bullet(&mut self, pool: PoolId, bullet: Bullet) -> &mut SpawnQueue {
        self.fired += u64::from(pool.layer != Layer::Carriers);
        if self.queues.get(self.last_used).is_none_or(|queue| queue.pool != pool) {
            self.last_used = self.find_or_add(pool);
        }
        let queue = &mut self.queues[self.last_used];
        queue.bullets.push(bullet);
        queue
    }

    pub fn append(&mut self, others: &Self) {
        for other in others.iter() {
            let index = self.find_or_add(other.pool);
            let queue = &mut self.queues[index];
            queue.bullets.extend_from_slice(&other.bullets);
            queue.steering.append(&other.steering);
            queue.locals.extend_from_slice(&other.locals);
            self.fired += if other.pool.layer == Layer::Carriers { 0 } else { other.bullets.len() as u64 };
        }
    }

    fn find_or_add(&mut self, pool: PoolId) -> usize {
        self.queues.iter().position(|queue| queue.pool == pool).unwrap_or_else(|| {
            self.queues.push(SpawnQueue {
                pool,
                bullets: Vec::new(),
                steering: Default::default(),
                locals: Vec::new(),
            });
            self.queues.len() - 1
        })
    }

    pub fn clear(&mut self) {
        for queue in self.queues.iter_mut().filter(|queue| !queue.bullets.is_empty()) {
            queue.bullets.clear();
            queue.steering.clear();
            queue.locals.clear();
        }
    }
}

impl Clone for SpawnQueues {
    fn clone(&self) -> Self {
        Self { queues: self.iter().cloned().collect(), ..*self }
    }
}
