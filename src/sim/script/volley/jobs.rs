//! Fires the bullets of a very large layer on all cores, with the same result as on one.
//!
//! Each job fires into outputs of its own, from a copy of the emitter's stream that has been drawn up to its first bullet.

use std::cell::Cell;

use super::bullets::fire_batch;
use super::layer::{LayerShape, RunningVolley};
use crate::level::expr::LANES;
use crate::sim::script::budget::Budget;
use crate::sim::script::context::{Context, Outputs};
use crate::sim::script::env::{Env, Fallible};
use crate::sim::world::random::RandomStream;

const BULLETS_PER_JOB: u32 = 1_024;
/// Fewer are fired before another thread wakes.
pub const FEWEST_BULLETS: u32 = 4 * BULLETS_PER_JOB;
/// More would hold a second copy of a huge volley.
const MOST_JOBS: u32 = 32;

#[derive(Default)]
struct Job {
    first: u32,
    random: RandomStream,
    outputs: Outputs,
    result: Option<Fallible<Budget>>,
}

thread_local! {
    /// The jobs are kept for their buffers.
    static JOBS: Cell<Vec<Job>> = Cell::default();
}

/// Fires some bullets from number `first` on, each of which makes so many `draws`, and returns how many it has fired.
pub fn fire(
    firing: &mut RunningVolley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
    first: u32,
    draws: usize,
) -> Fallible<u32> {
    let count = MOST_JOBS.min((shape.count - first) / BULLETS_PER_JOB);
    let mut all_jobs = JOBS.take();
    all_jobs.resize_with(all_jobs.len().max(count as usize), Job::default);
    let jobs = &mut all_jobs[..count as usize];
    for (job, number) in jobs.iter_mut().zip(0..) {
        job.first = first + number * BULLETS_PER_JOB;
        job.random = env.random.clone();
        env.random.generator().skip(BULLETS_PER_JOB as usize * draws);
    }
    for_each_on_all_cores(jobs, &|job| {
        let firing = RunningVolley { fired: firing.fired + u64::from(job.first - first), ..*firing };
        job.result = Some(job.run(firing, context, env, shape));
    });
    // A job that is not appended is not put back, so its outputs cannot reach a later volley.
    for job in jobs {
        context.budget.join(&mut job.result.take().expect("the job has run")?);
        context.outputs.append(&mut job.outputs);
    }
    JOBS.set(all_jobs);
    firing.fired += u64::from(count * BULLETS_PER_JOB);
    context.check_bullets(firing.emitter.origin).map(|()| count * BULLETS_PER_JOB)
}

impl Job {
    /// Returns what it has used.
    fn run(
        &mut self,
        mut firing: RunningVolley,
        context: &Context,
        env: &Env,
        shape: LayerShape,
    ) -> Fallible<Budget> {
        let mut budget = context.budget.fork();
        let context = &mut Context { outputs: &mut self.outputs, budget: &mut budget, ..*context };
        let env = &mut Env { random: &mut self.random, ..*env };
        for first in (self.first..self.first + BULLETS_PER_JOB).step_by(LANES) {
            fire_batch::<LANES>(&mut firing, context, env, shape, first)?;
        }
        Ok(budget)
    }
}

/// Unlike a parallel iterator, this never allocates.
fn for_each_on_all_cores(jobs: &mut [Job], work: &(impl Fn(&mut Job) + Sync)) {
    if let [job] = jobs {
        return work(job);
    }
    let (front, back) = jobs.split_at_mut(jobs.len() / 2);
    rayon::join(|| for_each_on_all_cores(front, work), || for_each_on_all_cores(back, work));
}
