//! Runs the threads that are kept in their bullets' rows. Each is unpacked, run like any other, and packed again.

use std::cell::RefCell;

use multiversion::multiversion;

use super::machine::Machine;
use super::{bullet, commands};
use crate::level::program::{Firing, Program};
use crate::math::NEVER;
use crate::sim::script::budget::Budget;
use crate::sim::script::context::Next;
use crate::sim::script::env::Fallible;
use crate::sim::script::inputs::Inputs;
use crate::sim::script::state::{ActionQueue, Thread};
use crate::sim::world::RowMask;
use crate::sim::world::bullets::{Rows, set_if_there};
use crate::sim::world::random::RandomStream;
use crate::sim::world::steering::{Acceleration, Actions};

thread_local! {
    /// It is kept for its buffers.
    static UNPACKED: RefCell<Thread> = RefCell::default();
}

pub fn advance_rows(rows: &mut Rows, due: RowMask, inputs: Inputs, budget: &mut Budget) -> Fallible {
    UNPACKED.with_borrow_mut(|thread| advance_with(thread, rows, due, inputs, budget))
}

#[multiversion(targets("x86_64+avx2"))]
fn advance_with(
    thread: &mut Thread,
    rows: &mut Rows,
    due: RowMask,
    inputs: Inputs,
    budget: &mut Budget,
) -> Fallible {
    for row in due {
        unpack(thread, rows, row, inputs.program());
        let mut trajectory = rows.steering.trajectory(row);
        if commands::run(Machine::new(thread, inputs, budget, rows.bullets.position[row].0, &mut trajectory))?
        {
            rows.retire(row);
            continue;
        }
        let next = bullet::steer(thread, trajectory, rows, row, inputs.tick);
        rows.steering.wakes[row].0 = if let Next::Wake(tick) = next { tick } else { NEVER };
        pack(thread, rows, row);
    }
    Ok(())
}

/// What only a `<fire>` reads, and what the bullet has no component for, is left as the last thread had it.
#[inline(always)]
fn unpack(thread: &mut Thread, rows: &mut Rows, row: usize, program: &Program) {
    let Actions { clock, emitter, bullet, begun, frames, values, own_values } = rows.steering.actions[row];
    let Firing::BulletMl(pattern) = program.emitters[usize::from(emitter)].firing else {
        unreachable!("only BulletML gives a bullet actions")
    };
    let actions = begun.into()..program.patterns[pattern].bullets[usize::from(bullet)].actions.len() as u32;
    (thread.source.emitter, thread.source.pattern) = (emitter.into(), pattern as u32);
    (thread.clock, thread.queue) = (clock, ActionQueue { bullet: Some(bullet.into()), actions });
    thread.stack.unpack(rows.locals(row), [frames, values, own_values]);
    if let Some(generator) = rows.steering.generator.get(row) {
        thread.random = RandomStream::resume(generator);
    }
    if let Some(acceleration) = rows.steering.acceleration.get(row) {
        thread.accel = acceleration.0;
    }
}

#[inline(always)]
fn pack(thread: &Thread, rows: &mut Rows, row: usize) {
    let [frames, values] = thread.stack.pack(rows.locals(row));
    let (actions, begun) = (&mut rows.steering.actions[row], thread.queue.actions.start as u8);
    *actions = Actions { clock: thread.clock, begun, frames, values, ..*actions };
    if let Some(generator) = rows.steering.generator.get_mut(row) {
        *generator = thread.random.generator();
    }
    set_if_there(rows.steering.acceleration, row, Acceleration(thread.accel));
}
