//! All pools of a run, and how a pass shares them among the cores.

use std::ops::AddAssign;

use super::{Pool, PoolId};
use crate::sim::world::Instance;
use crate::sim::world::blocks::Split;

/// In the order of drawing.
#[derive(Debug, Default)]
pub struct Pools(Vec<Pool>);

impl Pools {
    /// Those that have rows in use.
    pub fn iter(&self) -> impl Iterator<Item = &Pool> + Clone {
        self.0.iter().filter(|pool| pool.rows() > 0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.0.iter_mut().filter(|pool| pool.rows() > 0)
    }

    pub fn live_where(&self, is_counted: impl Fn(PoolId) -> bool) -> usize {
        self.0.iter().filter(|pool| is_counted(pool.id)).map(Pool::live).sum()
    }

    pub(super) fn find_or_add(&mut self, id: PoolId, make: impl FnOnce() -> Pool) -> &mut Pool {
        let found = self.0.binary_search_by_key(&id, |pool| pool.id);
        let index = found.unwrap_or_else(|index| {
            self.0.insert(index, make());
            index
        });
        &mut self.0[index]
    }

    pub(super) fn copy_in_use(&self) -> Self {
        Self(self.iter().cloned().collect())
    }

    /// Works on each wanted pool that has rows, and adds up the results in order. Pools that have more than
    /// `rows_per_job` rows between them go to different threads. Each gets as many of `instances` as it has rows.
    pub fn run<T: AddAssign + Default + Send>(
        &mut self,
        is_wanted: fn(PoolId) -> bool,
        rows_per_job: usize,
        instances: &mut [Instance],
        work: &(dyn Fn(&mut Pool, &mut [Instance]) -> T + Sync),
    ) -> T {
        Pass { is_wanted, rows_per_job, work }.run(&mut self.0, instances)
    }
}

struct Pass<'w, T> {
    is_wanted: fn(PoolId) -> bool,
    rows_per_job: usize,
    work: &'w (dyn Fn(&mut Pool, &mut [Instance]) -> T + Sync),
}

impl<T: AddAssign + Default + Send> Pass<'_, T> {
    fn rows(&self, pools: &[Pool]) -> usize {
        pools.iter().filter(|pool| (self.is_wanted)(pool.id)).map(Pool::rows).sum()
    }

    fn run(&self, pools: &mut [Pool], mut instances: &mut [Instance]) -> T {
        let rows = self.rows(pools);
        let (front, back) = match pools {
            _ if rows == 0 => return T::default(),
            [pool] => return (self.work)(pool, instances),
            _ => pools.split_at_mut(pools.len() / 2),
        };
        let front_rows = self.rows(front);
        let front_instances = Split::split_off(&mut instances, front_rows);
        let (mut run_front, mut run_back) =
            (|| self.run(front, front_instances), || self.run(back, instances));
        let (mut sum, rest) = if front_rows.min(rows - front_rows) > 0 && rows > self.rows_per_job {
            rayon::join(run_front, run_back)
        } else {
            (run_front(), run_back())
        };
        sum += rest;
        sum
    }
}
