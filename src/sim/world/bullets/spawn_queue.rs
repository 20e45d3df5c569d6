//! Bullets that have been fired in this tick, and get their rows at its end.

use super::PoolId;
use super::columns::ColumnLists;

/// Holds the new bullets of one pool and its further pages.
#[derive(Clone, Debug)]
pub struct SpawnQueue {
    pub pool: PoolId,
    pub bullets: ColumnLists,
    /// The locals of one bullet follow those of another, each as long as the pool's.
    pub locals: Vec<u64>,
}

impl SpawnQueue {
    pub fn len(&self) -> usize {
        self.bullets.position.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds zeroed locals for so many bullets, and returns the index of the first word.
    #[inline(always)]
    pub fn add_locals(&mut self, bullets: usize) -> usize {
        let first = self.locals.len();
        self.locals.resize(first + bullets * self.pool.locals.words(), 0);
        first
    }
}

#[derive(Debug, Default)]
pub struct SpawnQueues {
    queues: Vec<SpawnQueue>,
    /// The next bullet most likely goes the same way.
    last_used: usize,
    /// So many bullets and lasers have been fired, without carriers.
    pub fired: u64,
}

impl SpawnQueues {
    /// Yields the queues that hold a bullet.
    pub fn iter(&self) -> impl Iterator<Item = &SpawnQueue> {
        self.queues.iter().filter(|queue| !queue.is_empty())
    }

    pub fn of(&self, pool: PoolId) -> Option<&SpawnQueue> {
        self.iter().find(|queue| queue.pool == pool.first_page())
    }

    /// Whoever adds a bullet to the queue must add it to each of the pool's columns.
    #[inline(always)]
    pub fn to(&mut self, pool: PoolId) -> &mut SpawnQueue {
        if self.queues.get(self.last_used).is_none_or(|queue| queue.pool != pool) {
            self.last_used = self.find_or_add(pool);
        }
        &mut self.queues[self.last_used]
    }

    fn find_or_add(&mut self, pool: PoolId) -> usize {
        self.queues.iter().position(|queue| queue.pool == pool).unwrap_or_else(|| {
            self.queues.push(SpawnQueue { pool, bullets: ColumnLists::default(), locals: Vec::new() });
            self.queues.len() - 1
        })
    }

    /// Takes all the bullets of `later`.
    pub fn append(&mut self, later: &mut Self) {
        self.fired += std::mem::take(&mut later.fired);
        for other in later.queues.iter_mut().filter(|queue| !queue.is_empty()) {
            let queue = self.to(other.pool);
            queue.bullets.append(&mut other.bullets);
            queue.locals.append(&mut other.locals);
        }
    }

    pub fn clear(&mut self) {
        for queue in self.queues.iter_mut().filter(|queue| !queue.is_empty()) {
            queue.bullets.clear();
            queue.locals.clear();
        }
    }

    /// Becomes a copy, and keeps its buffers.
    pub fn copy_from(&mut self, source: &Self) {
        self.clear();
        self.fired = source.fired;
        source.iter().for_each(|queue| self.to(queue.pool).clone_from(queue));
    }
}
