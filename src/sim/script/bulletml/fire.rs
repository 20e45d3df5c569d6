//! The `<fire>` command.

use std::mem;

use super::fork::Fork;
use super::machine::{DEFAULT_SPEED, Machine, Outputs};
use crate::level::bulletml::{Call, Launch};
use crate::math::Point;
use crate::sim::script::budget::WORK_PER_BULLET;
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::state::Parameters;
use crate::sim::script::style::BulletStart;
use crate::sim::world::bullets::Steering;
use crate::sim::world::steering::within_speed_limit;

pub fn fire(machine: &mut Machine, call: &Call, around: Parameters) -> Fallible {
    let (fire, height) = (&machine.pattern.fires[call.target], machine.thread.stack.values.len());
    machine.budget.spend(WORK_PER_BULLET, machine.inputs.program().origin(fire.origin))?;
    let of_fire = machine.parameters_in(call, around)?;
    let [fire_direction, fire_speed] = direction_and_speed(machine, &fire.launch, &of_fire)?;
    let definition = &machine.pattern.bullets[fire.bullet.target];
    let of_bullet = machine.parameters_in(&fire.bullet, of_fire)?;
    let [direction, speed] = direction_and_speed(machine, &definition.launch, &of_bullet)?;
    let heading = direction.or(fire_direction).unwrap_or_else(|| machine.aim());
    let speed = speed.or(fire_speed).unwrap_or(DEFAULT_SPEED);
    (machine.thread.last_direction, machine.thread.last_speed) = (Some(heading), Some(speed));

    machine.thread.fired += 1;

    let Machine { thread, inputs, budget, outputs, emitter, position, .. } = machine;
    let Outputs { queues, scripts, events } = outputs.as_mut().expect("a thread that can fire has outputs");
    let context = &mut Context { inputs: *inputs, queues, scripts, budget, events };
    let (program, style, target) = (context.program(), thread.source.style, fire.bullet.target);
    // BulletML has no looks of its own, so each of a pattern's `<bullet>`s takes the next of its emitter's.
    let start = BulletStart {
        origin: fire.origin,
        position: *position,
        velocity: Point::polar(heading, within_speed_limit(speed)),
        heading,
        speed,
        pick: target as f64,
    };
    let bullet = style.bullet(program, emitter, start);
    let layer = style.layer(program, bullet.sprite);
    context.events.add_volley(emitter.sound, *position);
    if definition.actions.is_empty() {
        context.spawn_straight(layer, bullet)?;
    } else {
        let mut steering = Steering::new(heading, speed, definition.reach.needs);
        let (parameters, clock) = (thread.stack.get(&of_bullet), context.tick + 1);
        let mut locals = mem::take(&mut context.scripts.new_locals);
        let fork = Fork { parent: thread, definition, bullet: target, parameters, clock };
        fork.start(context.scripts, &mut steering, &mut locals);
        context.spawn_steered(layer, bullet, &steering, &locals)?;
        context.scripts.new_locals = locals;
    }
    thread.stack.values.truncate(height);
    Ok(())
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
