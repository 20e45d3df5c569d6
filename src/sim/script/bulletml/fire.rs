//! The `<fire>` command.

use std::mem;

use super::machine::{DEFAULT_SPEED, Machine};
use crate::level::bulletml::{Call, Launch};
use crate::sim::script::budget::WORK_PER_BULLET;
use crate::sim::script::env::Fallible;
use crate::sim::script::state::{ActionQueue, Parameters, ScriptSlot, Thread};
use crate::sim::script::style::BulletStart;
use crate::sim::world::bullets::Steering;
use crate::sim::world::components::{Odometer, Schedule, ScriptId, Trajectory};
use crate::sim::world::random::RandomStream;

pub fn fire(machine: &mut Machine, call: &Call, around: Parameters) -> Fallible {
    let (fire, height) = (&machine.pattern.fires[call.target], machine.thread.stack.values.len());
    machine.context.spend(WORK_PER_BULLET, fire.origin)?;
    let of_fire = machine.parameters_in(call, around)?;
    let [fire_direction, fire_speed] = direction_and_speed(machine, &fire.launch, &of_fire)?;
    let definition = &machine.pattern.bullets[fire.bullet.target];
    let of_bullet = machine.parameters_in(&fire.bullet, of_fire)?;
    let [direction, speed] = direction_and_speed(machine, &definition.launch, &of_bullet)?;
    let heading = direction.or(fire_direction).unwrap_or_else(|| machine.aim());
    let speed = speed.or(fire_speed).unwrap_or(DEFAULT_SPEED);
    (machine.thread.last_direction, machine.thread.last_speed) = (Some(heading), Some(speed));

    machine.thread.fired += 1;
    let steering = (!definition.actions.is_empty()).then(|| {
        let actions = 0..definition.actions.len() as u32;
        let script =
            fork(machine, ActionQueue { bullet: Some(fire.bullet.target as u32), actions }, &of_bullet);
        Steering {
            trajectory: Trajectory::straight(heading, speed),
            odometer: Odometer::default(),
            schedule: Schedule { steers_until: 0, wakes: machine.context.tick + 1, script: Some(script) },
        }
    });
    machine.thread.stack.values.truncate(height);

    let Machine { thread, context, emitter, position, .. } = machine;
    let (program, style) = (context.program(), &thread.source.style);
    // BulletML has no looks of its own, so each of a pattern's `<bullet>`s takes the next of its emitter's.
    let start = BulletStart {
        origin: fire.origin,
        position: *position,
        heading,
        speed,
        pick: fire.bullet.target as f64,
    };
    let bullet = style.bullet(program, emitter, start);
    context.events.add_volley(emitter.sound, *position);
    context.spawn_bullet(style.pool(program, bullet.sprite.id(), steering.is_some()), bullet, steering)
}

fn direction_and_speed(
    machine: &mut Machine,
    launch: &Launch,
    parameters: &Parameters,
) -> Fallible<[Option<f64>; 2]> {
    let speed = launch.speed.as_ref().map(|amount| machine.speed(amount, parameters)).transpose()?;
    let direction =
        launch.direction.as_ref().map(|amount| machine.direction(amount, parameters)).transpose()?;
    Ok([direction, speed])
}

/// Starts the thread of a new bullet, in the buffers of an old one.
fn fork(machine: &mut Machine, queue: ActionQueue, parameters: &Parameters) -> ScriptId {
    let (parent, clock) = (&*machine.thread, machine.context.tick + 1);
    let index = machine.context.scripts.threads.claim();
    let child = &mut machine.context.scripts.threads[index];
    let mut stack = mem::take(&mut child.stack);
    stack.reset(parent.stack.get(parameters));
    let random = RandomStream::new(parent.random.seed.child(parent.fired));
    *child = Thread { source: parent.source, random, stack, queue, clock, ..Thread::default() };
    ScriptSlot::BulletMl(index).into()
}
