//! Runs BulletML on the same bullets as native patterns, by the rules of libbulletml.

mod commands;
mod fire;
mod machine;

use self::machine::Machine;
use super::context::{BulletMut, Context, Next};
use super::env::Fallible;
use super::state::{ActionQueue, Root, Thread, ThreadSource};
use crate::level::limits;
use crate::math::{Point, Ramp};
use crate::sim::world::components::{FARTHEST, Trajectory};
use crate::sim::world::random::{RandomStream, Seed};

const WORK_PER_THREAD: u64 = 100;

/// Runs the one thread of a fired bullet.
pub fn advance_bullet(thread: &mut Thread, context: &mut Context, bullet: &mut BulletMut) -> Fallible<Next> {
    let tick = context.tick;
    let has_vanished = commands::run(Machine::new(thread, context, *bullet.position, bullet.trajectory))?;
    bullet.trajectory.drift = drift(thread.accel.each_ref().map(|ramp| ramp.at(tick)));
    // Ramps of direction and speed are the trajectory's, and go on without the script.
    Ok(match thread.resumes(tick) {
        _ if has_vanished => Next::Vanish,
        _ if thread.accel_ends() > tick => Next::Wake(tick + 1),
        Some(tick) => Next::Wake(tick),
        None => Next::Done,
    })
}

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
        has_vanished |= commands::run(Machine::new(thread, context, host + root.offset, trajectory))?;
        // A root runs in every tick, so it is counted afresh in each and need not be counted out at its end.
        let weight = std::mem::take(&mut thread.weight);
        context.budget.remove_weight(weight);
        context.budget.add_weight_for_tick(1 + weight);
        let ramps_end = trajectory.settles().max(thread.accel_ends());
        goes_on |= thread.resumes(tick).is_some() || thread.clock > tick || ramps_end > tick;
    }
    let [heading, speed, across, down] = root.motion;
    root.offset += Point::polar(heading, speed.clamp(-limits::SPEED, limits::SPEED)) + drift([across, down]);
    Ok(goes_on && !has_vanished && !(host + root.offset).is_outside(Point::ZERO, FARTHEST))
}

fn drift(accel: [f64; 2]) -> Point {
    accel.map(|part| part.clamp(-limits::SPEED, limits::SPEED)).into()
}
