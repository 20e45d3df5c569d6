//! Runs the threads of fired bullets, in their rows.

use multiversion::multiversion;

use super::commands::{self, Outcome};
use super::machine::{Machine, pattern_of};
use super::stack::Stack;
use crate::level::expr::LaneSet;
use crate::math::NEVER;
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::jobs::ScriptJob;
use crate::sim::world::World;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::{Pool, Pools, Rows, SpawnQueues};
use crate::sim::world::scripts::{Wakes, Weight};

/// The block must have been steered in this tick, since no command takes effect before the next.
#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn run_due(rows: &mut Rows, block: Block, job: &mut ScriptJob) -> Fallible {
    let due = rows.due(block, job.context.tick);
    if !due.is_empty() {
        block.prefetch_ahead(rows.bullets.thread);
        block.prefetch_ahead(rows.bullets.generator);
    }
    for row in due {
        run_thread(rows, row, &mut job.context)?;
    }
    if rows.pool.has().weight && !due.is_empty() {
        job.total.join(job.context.budget);
    }
    Ok(())
}

#[inline(always)]
fn run_thread(rows: &mut Rows, row: usize, context: &mut Context) -> Fallible {
    let tick = context.tick;
    let [heading] = rows.headings(&[row], tick);
    let [speed] = rows.speeds(&[row], tick);
    let bullets = &mut rows.bullets;
    let [across, down] =
        bullets.acceleration.get(row).map_or([0.0; 2], |accel| accel.0.map(|ramp| ramp.at(tick)));
    let thread = &mut bullets.thread[row];
    let pattern = pattern_of(context.program(), thread.emitter.into());
    let definition = &pattern.bullets[thread.definition as usize];
    let words = rows.pool.locals.words();
    let stack = match bullets.deep_stack.get_mut(row) {
        Some(stack) => Stack::deep(thread, stack),
        None => Stack::in_row(thread, definition.reach, &mut rows.locals[row * words..][..words]),
    };
    let machine = &mut Machine {
        context,
        pattern,
        thread,
        stack,
        generator: bullets.generator.get_mut(row),
        gun: bullets.gun.get_mut(row),
        position: bullets.position[row].0,
        motion: [heading, speed, across, down],
        tag: bullets.collider[row].tag,
        ramps: [None; 4],
    };
    let Outcome { has_vanished, mut resumes } = commands::run(machine, &definition.actions)?;
    let [heading, speed, across, down] = machine.ramps;

    let stack_size = machine.stack.size();
    if let Some(Weight(weight)) = bullets.weight.get_mut(row) {
        let gained = (1 + stack_size / Weight::ENTRIES).saturating_sub(*weight as usize);
        *weight += gained as u32;
        context.budget.add_weight(gained);
        context.check_bullets(bullets.collider[row].origin)?;
    }
    if let Some(accel) = bullets.acceleration.get_mut(row) {
        accel.0 = [across.unwrap_or(accel.0[0]), down.unwrap_or(accel.0[1])];
        // A thread counts as running for as long as its `accel` changes.
        resumes = if accel.ends() > tick { resumes.min(accel.ends()) } else { resumes };
    }
    bullets.wakes[row] = Wakes(resumes);
    if let Some(ramp) = heading {
        rows.set_headings(&[row], LaneSet::ONE, &[ramp]);
    }
    if let Some(ramp) = speed {
        rows.set_speeds(&[row], LaneSet::ONE, &[ramp]);
    }
    if has_vanished {
        rows.retire(row);
    }
    Ok(())
}

/// Whether the thread of any bullet, live or just fired, has more to do.
pub fn any_is_running(pools: &Pools, world: &World, queues: &SpawnQueues) -> bool {
    let is_running = |pool: &Pool| {
        let wakes = pool.column::<Wakes>(world);
        pool.bullets(world).any(|(row, _)| wakes[row].0 != NEVER)
    };
    queues.iter().any(|queue| queue.pool.has().thread)
        || pools.iter().filter(|pool| pool.id.has().thread).any(is_running)
}
