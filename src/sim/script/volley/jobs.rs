//! Fires the bullets of a very large layer on all cores, with the same result as on one.
//!
//! Each job fires into queues of its own, from a copy of the emitter's stream that has been drawn up to its first
//! bullet. If any job meets a problem, all are thrown away, and firing on one thread finds the problem again.

use std::cell::Cell;

use super::batches::fire_batches;
use super::bullets::{LayerShape, Volley};
use crate::level::expr::Runtime;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, ScriptRuntime};
use crate::sim::script::launch;
use crate::sim::script::state::Scripts;
use crate::sim::world::Events;
use crate::sim::world::bullets::SpawnQueues;
use crate::sim::world::random::RandomStream;

const BULLETS_PER_JOB: u32 = 1_024;
/// Fewer jobs are done before another thread wakes, and more would hold a second copy of a huge volley.
const JOBS_AT_ONCE: [u32; 2] = [4, 32];

#[derive(Default)]
struct Job {
    first: u32,
    random: RandomStream,
    queues: SpawnQueues,
    scripts: Scripts,
    has_succeeded: bool,
}

thread_local! {
    /// They are kept for their buffers.
    static JOBS: Cell<Vec<Job>> = Cell::default();
}

/// Fires what it can from the bullet `first` on, and returns the number of the next bullet.
pub fn fire_jobs(
    volley: &mut Volley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
    mut first: u32,
    draws_per_bullet: usize,
) -> u32 {
    let [fewest, most] = JOBS_AT_ONCE;
    // Without `when` each bullet's number is known ahead. A script of its own would need the emitter's thread.
    let is_divisible =
        volley.rings.keys.when.is_none() && !launch::may_start_script(volley.rings) && !volley.is_labelled;
    while is_divisible && (shape.count - first) / BULLETS_PER_JOB >= fewest {
        let (mut all_jobs, count) = (JOBS.take(), most.min((shape.count - first) / BULLETS_PER_JOB));
        all_jobs.resize_with(all_jobs.len().max(count as usize), Job::default);
        let (jobs, before) = (&mut all_jobs[..count as usize], env.runtime.random.clone());
        for (job, number) in jobs.iter_mut().zip(0..) {
            (job.first, job.random) = (first + number * BULLETS_PER_JOB, env.runtime.random.clone());
            (0..BULLETS_PER_JOB as usize * draws_per_bullet).for_each(|_| _ = env.runtime.draw());
        }
        for_each_on_all_cores(jobs, &|job| {
            let volley = Volley { fired: volley.fired + u64::from(job.first - first), ..*volley };
            job.run(volley, context, env, shape, draws_per_bullet);
        });
        let is_accepted = accept(jobs, volley, context);
        JOBS.set(all_jobs);
        if !is_accepted {
            *env.runtime.random = before;
            break;
        }
        first += count * BULLETS_PER_JOB;
    }
    first
}

impl Job {
    fn run(
        &mut self,
        mut volley: Volley,
        context: &Context,
        env: &Env,
        shape: LayerShape,
        draws_per_bullet: usize,
    ) {
        let Self { first, random, queues, scripts, has_succeeded } = self;
        queues.clear();
        scripts.spawned_outside.clear();
        let (budget, events) = (&mut context.budget.clone(), &mut Events::default());
        let context = &mut Context { inputs: context.inputs, queues, scripts, budget, events };
        let env = &mut Env { runtime: ScriptRuntime { random, constants: env.runtime.constants }, ..*env };
        let end = *first + BULLETS_PER_JOB;
        let next = fire_batches(&mut volley, context, env, shape, *first..end, draws_per_bullet);
        *has_succeeded = next.is_ok_and(|next| next == end);
    }
}

/// Hands on the jobs' bullets, unless one has failed or together they pass a limit.
fn accept(jobs: &[Job], volley: &mut Volley, context: &mut Context) -> bool {
    let (mut budget, bullets) = (context.budget.clone(), jobs.len() * BULLETS_PER_JOB as usize);
    budget.add_bullets(bullets, !volley.rings.fly_straight());
    let origin = context.program().origin(volley.emitter.origin);
    if !jobs.iter().all(|job| job.has_succeeded) || budget.check_bullets(origin).is_err() {
        return false;
    }
    (*context.budget, volley.fired) = (budget, volley.fired + bullets as u64);
    for job in jobs {
        context.queues.append(&job.queues);
        job.scripts.spawned_outside.iter().for_each(|&origin| context.scripts.note_spawn_outside(origin));
    }
    true
}

/// Unlike a parallel iterator, this never allocates.
fn for_each_on_all_cores(jobs: &mut [Job], work: &(impl Fn(&mut Job) + Sync)) {
    if let [job] = jobs {
        return work(job);
    }
    let (front, back) = jobs.split_at_mut(jobs.len() / 2);
    rayon::join(|| for_each_on_all_cores(front, work), || for_each_on_all_cores(back, work));
}
