//! Runs the one thread of a fired bullet.

use super::commands;
use super::machine::Machine;
use crate::math::{Point, Tick};
use crate::sim::script::context::{Context, Next};
use crate::sim::script::env::Fallible;
use crate::sim::script::state::Thread;
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::{Trajectory, within_speed_limit};

/// For a bullet whose thread is a script of its own.
pub fn advance_bullet(
    thread: &mut Thread,
    context: &mut Context,
    rows: &mut Rows,
    row: usize,
) -> Fallible<Next> {
    let (tick, mut trajectory) = (context.tick, rows.steering.trajectory(row));
    let has_vanished =
        commands::run(Machine::in_context(thread, context, rows.bullets.position[row].0, &mut trajectory))?;
    Ok(if has_vanished { Next::Vanish } else { steer(thread, trajectory, rows, row, tick) })
}

/// Hands what the thread's commands have changed to its bullet.
#[inline(always)]
pub fn steer(thread: &Thread, mut trajectory: Trajectory, rows: &mut Rows, row: usize, tick: Tick) -> Next {
    let is_accelerating = !rows.steering.drift.is_empty() && {
        trajectory.drift = drift(thread.accel.each_ref().map(|ramp| ramp.at(tick)));
        thread.accel_ends() > tick
    };
    rows.steering.set_trajectory(row, &trajectory, tick);
    // Ramps of direction and speed are the trajectory's, and go on without the thread.
    if is_accelerating { Next::Wake(tick + 1) } else { thread.resumes(tick).map_or(Next::Done, Next::Wake) }
}

pub fn drift(accel: [f64; 2]) -> Point {
    accel.map(within_speed_limit).into()
}
