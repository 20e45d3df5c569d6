//! All pools of a run, and how a pass shares them among the cores.

use std::ops::AddAssign;

use super::{Layer, Pool, PoolId, Rows, SpawnQueues};
use crate::sim::world::World;
use crate::sim::world::blocks::{Job, Split};
use crate::sim::world::components::Expiry;

#[derive(Debug, Default)]
pub struct Pools {
    /// The pools are in the order of drawing.
    all: Vec<Pool>,
    /// A pool of straight bullets makes room for this many at once.
    expected: usize,
}

/// Says which pools a pass visits, and how it divides them.
#[derive(Clone, Copy)]
pub struct Pass {
    pub is_wanted: fn(PoolId) -> bool,
    pub rows_per_job: usize,
    /// A job gets one of the pass's outputs for every so many of its rows.
    pub rows_per_output: usize,
}

impl Pools {
    pub fn expecting(straight_bullets: usize) -> Self {
        Self { all: Vec::new(), expected: straight_bullets }
    }

    /// Yields the pools that have rows in use.
    pub fn iter(&self) -> impl Iterator<Item = &Pool> + Clone {
        self.all.iter().filter(|pool| pool.rows() > 0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Pool> {
        self.all.iter_mut().filter(|pool| pool.rows() > 0)
    }

    /// Counts live bullets and lasers. Carriers are not among them.
    pub fn live(&self) -> usize {
        self.live_where(|pool| pool.layer != Layer::Carriers)
    }

    /// Counts the bullets and carriers that float, or may come to.
    pub fn floating(&self) -> usize {
        self.live_where(|pool| pool.has().floats)
    }

    pub fn live_where(&self, is_counted: impl Fn(PoolId) -> bool) -> usize {
        self.all.iter().filter(|pool| is_counted(pool.id)).map(Pool::live).sum()
    }

    /// Counts the rows in use, the vacant ones among them included.
    pub fn rows(&self) -> usize {
        self.all.iter().map(Pool::rows).sum()
    }

    pub(super) fn find_or_add(&mut self, id: PoolId) -> &mut Pool {
        let index = self.all.binary_search_by_key(&id, |pool| pool.id).unwrap_or_else(|index| {
            self.all.insert(index, Pool::new(id, if id.is_steered() { 0 } else { self.expected }));
            index
        });
        &mut self.all[index]
    }

    /// Sees to it that each queued bullet has a pool with a vacant row.
    pub fn make_room(&mut self, world: &mut World, queues: &SpawnQueues) {
        for queue in queues.iter() {
            let mut spawns = 0..queue.len();
            for id in queue.pool.pages() {
                self.find_or_add(id).make_room(world, queue, &mut spawns);
                if spawns.is_empty() {
                    break;
                }
            }
        }
    }

    /// Keeps the cost of a tick in step with the live count. No row may be held.
    pub fn compact(&mut self, world: &World) {
        self.iter_mut().for_each(|pool| pool.compact_if_sparse(world));
    }

    /// Makes these pools and their world a copy of others. Rows that are there already are written over, and those that
    /// a burst has left unused are not copied.
    pub fn copy_from(&mut self, world: &mut World, source: &Self, source_world: &World) {
        self.expected = source.expected;
        for pool in self.iter_mut().filter(|pool| source.iter().all(|other| other.id != pool.id)) {
            pool.truncate(world, 0);
        }
        source.iter().for_each(|pool| self.find_or_add(pool.id).copy_from(world, pool, source_world));
        world.copy_all_without::<Expiry>(source_world);
    }

    /// Counts the outputs that a pass needs.
    pub fn outputs(&self, pass: Pass) -> usize {
        pass.outputs(&self.all)
    }

    /// This is [`Self::run`] for work that has no result to add up.
    pub fn for_each<S: Send>(
        &mut self,
        world: &World,
        pass: Pass,
        outputs: &mut [S],
        work: &(dyn Fn(&mut Rows, &mut [S]) + Sync),
    ) {
        self.run(world, pass, outputs, &|rows, outputs| {
            work(rows, outputs);
            0u8
        });
    }

    /// Gives `work` each job's rows and its share of `outputs`, on all cores, and adds up the results in order.
    pub fn run<S: Send, T: AddAssign + Default + Send>(
        &mut self,
        world: &World,
        pass: Pass,
        outputs: &mut [S],
        work: &(dyn Fn(&mut Rows, &mut [S]) -> T + Sync),
    ) -> T {
        pass.run(&mut self.all, outputs, &|pool, outputs| {
            pool.with_rows(world, |rows| {
                let job = Job::new(rows, outputs, pass.rows_per_output);
                job.run(pass.rows_per_job, &|mut job| work(&mut job.columns, job.outputs))
            })
        })
    }
}

impl Pass {
    fn wanted(self, pools: &[Pool]) -> impl Iterator<Item = &Pool> {
        pools.iter().filter(move |pool| (self.is_wanted)(pool.id))
    }

    fn outputs(self, pools: &[Pool]) -> usize {
        self.wanted(pools).map(|pool| pool.rows().div_ceil(self.rows_per_output)).sum()
    }

    /// Pools that have more rows than a job between them go to different threads.
    fn run<S: Send, T: AddAssign + Default + Send>(
        self,
        pools: &mut [Pool],
        mut outputs: &mut [S],
        work: &(dyn Fn(&mut Pool, &mut [S]) -> T + Sync),
    ) -> T {
        let rows_of = |pools: &[Pool]| self.wanted(pools).map(Pool::rows).sum::<usize>();
        let rows = rows_of(pools);
        let (front, back) = match pools {
            _ if rows == 0 => return T::default(),
            [pool] => return work(pool, outputs),
            _ => pools.split_at_mut(pools.len() / 2),
        };
        let is_shared = (1..rows).contains(&rows_of(front)) && rows > self.rows_per_job;
        let front_outputs = Split::split_off(&mut outputs, self.outputs(front));
        let mut run_front = || self.run(front, front_outputs, work);
        let mut run_back = || self.run(back, outputs, work);
        let (mut sum, rest) =
            if is_shared { rayon::join(run_front, run_back) } else { (run_front(), run_back()) };
        sum += rest;
        sum
    }
}
