//! Runs the threads of a pattern's `top` actions.

use super::bullet::drift;
use super::commands;
use super::machine::Machine;
use crate::math::{Point, Ramp};
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::state::{ActionQueue, Root, Thread, ThreadSource};
use crate::sim::world::components::FARTHEST;
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::steering::{Trajectory, within_speed_limit};

const WORK_PER_THREAD: u64 = 100;

/// Starts a thread for each of a pattern's `top` actions.
pub fn start_root(context: &mut Context, source: ThreadSource, seed: Seed, heading: f64) -> Fallible<Root> {
    let (program, clock) = (context.program(), context.tick);
    let tops = program.patterns[source.pattern as usize].tops.len() as u32;
    context.spend(u64::from(tops) * WORK_PER_THREAD, program.emitters[source.emitter as usize].origin)?;
    let threads = (0..tops).map(|top| {
        let (random, queue) =
            (RandomStream::new(seed.child(top.into())), ActionQueue { bullet: None, actions: top..top + 1 });
        (Thread { source, random, queue, clock, ..Thread::default() }, Trajectory::default())
    });
    Ok(Root { offset: Point::ZERO, motion: [heading, 0.0, 0.0, 0.0], threads: threads.collect() })
}

/// Returns whether it has more to do after this tick.
pub fn advance_root(root: &mut Root, context: &mut Context, host: Point) -> Fallible<bool> {
    let tick = context.tick;
    let (mut has_vanished, mut goes_on) = (false, false);
    for (thread, trajectory) in &mut root.threads {
        let [across, down] = &mut thread.accel;
        let ramps = [&mut trajectory.heading, &mut trajectory.speed, across, down];
        for (ramp, value) in ramps.into_iter().zip(&mut root.motion) {
            if ramp.ends() >= tick {
                *value = ramp.at(tick);
            } else {
                *ramp = Ramp::steady(*value);
            }
        }
        has_vanished |= commands::run(Machine::in_context(thread, context, host + root.offset, trajectory))?;
        // A root runs in every tick, so it is counted afresh in each and need not be counted out at its end.
        let weight = std::mem::take(&mut thread.weight);
        context.budget.remove_weight(weight);
        context.budget.add_weight_for_tick(1 + weight);
        let ramps_end = trajectory.settles().max(thread.accel_ends());
        goes_on |= thread.resumes(tick).is_some() || thread.clock > tick || ramps_end > tick;
    }
    let [heading, speed, across, down] = root.motion;
    root.offset += Point::polar(heading, within_speed_limit(speed)) + drift([across, down]);
    Ok(goes_on && !has_vanished && !(host + root.offset).is_outside(Point::ZERO, FARTHEST))
}
