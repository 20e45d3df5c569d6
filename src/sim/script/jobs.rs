//! Runs the scripts of bullets on all cores.
//!
//! A script changes only its own row. What it fires goes to its job's own outputs, which are then appended in the
//! order of the rows, so the result does not depend on the number of threads.

use std::sync::Mutex;

use super::batches::Batcher;
use super::budget::Budget;
use super::context::{Context, Outputs};
use super::env::Fallible;
use crate::level::Problem;
use crate::level::program::OriginId;
use crate::sim::world::World;
use crate::sim::world::bullets::{Pass, PoolId, Pools, Rows};

/// A smaller job is not worth another thread. A larger one fills more of its batches, where many emitters' bullets mix.
const ROWS_PER_JOB: [usize; 2] = [4_096, 32_768];
/// A crowd is divided into about this many jobs.
const JOBS: usize = 16;

/// The buffers of the jobs, which are empty between passes.
#[derive(Default)]
pub struct ScriptJobs(Vec<JobState>);

#[derive(Default)]
struct JobState {
    outputs: Outputs,
    batcher: Batcher,
    problem: Option<Box<Problem>>,
    last_spender: Option<OriginId>,
}

pub struct ScriptJob<'a> {
    pub context: Context<'a>,
    pub(super) batcher: &'a mut Batcher,
    pub(super) total: &'a SharedBudget,
}

/// What all jobs of a pass have used so far.
pub(super) struct SharedBudget(Mutex<Budget>);

impl SharedBudget {
    /// A job that fires calls this often, so that many jobs cannot each take memory for a whole limit of bullets.
    pub fn join(&self, fork: &mut Budget) {
        self.0.lock().expect("no job panics").join(fork);
    }
}

impl ScriptJobs {
    /// Runs `work` on the rows of the wanted pools, and returns the first problem in their order.
    pub fn run(
        &mut self,
        pools: &mut Pools,
        world: &World,
        is_wanted: fn(PoolId) -> bool,
        context: &mut Context,
        work: &(dyn Fn(&mut Rows, &mut ScriptJob) -> Fallible + Sync),
    ) -> Fallible {
        let rows_per_job =
            (pools.live_where(is_wanted) / JOBS).next_power_of_two().clamp(ROWS_PER_JOB[0], ROWS_PER_JOB[1]);
        let pass = Pass { is_wanted, rows_per_job, rows_per_output: rows_per_job };
        let count = pools.outputs(pass);
        self.0.resize_with(self.0.len().max(count), JobState::default);
        let total = SharedBudget(context.budget.fork().into());
        let Context { globals, anchors, budget, .. } = &*context;
        pools.for_each(world, pass, &mut self.0[..count], &|rows, states| {
            let JobState { outputs, batcher, problem, last_spender } = &mut states[0];
            let budget = &mut budget.fork();
            let context = Context { globals, outputs, budget, anchors };
            *problem = work(rows, &mut ScriptJob { context, batcher, total: &total }).err();
            *last_spender = budget.last_spender;
            total.join(budget);
        });
        *context.budget = total.0.into_inner().expect("no job panics");
        self.settle(count, context)
    }

    fn settle(&mut self, count: usize, context: &mut Context) -> Fallible {
        let states = &mut self.0[..count];
        states.iter_mut().for_each(|state| context.outputs.append(&mut state.outputs));
        if let Some(problem) = states.iter_mut().find_map(|state| state.problem.take()) {
            return Err(problem);
        }
        let Some(origin) = states.iter().rev().find_map(|state| state.last_spender) else { return Ok(()) };
        context.spend(0, origin)?;
        context.check_bullets(origin)
    }
}
