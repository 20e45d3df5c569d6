//! The `<fire>` command.

use super::machine::{DEFAULT_SPEED, Machine};
use super::stack::{Parameters, Stack};
use crate::level::bulletml::{Call, Launch, Reach};
use crate::level::expr::LaneSet;
use crate::sim::script::budget::WORK_PER_BULLET;
use crate::sim::script::env::Fallible;
use crate::sim::script::globals::Globals;
use crate::sim::script::launch::{NewBullets, Starts, columns_for};
use crate::sim::world::bullets::ColumnSet;
use crate::sim::world::components::Position;
use crate::sim::world::random::Generator;
use crate::sim::world::scripts::{Wakes, Weight};
use crate::sim::world::thread::{DeepStack, Gun, Thread};

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
pub fn fire(machine: &mut Machine, call: &Call, around: Parameters) -> Fallible {
    let fire = &machine.pattern.fires[call.target];
    let height = machine.stack.values.len();
    machine.context.spend(WORK_PER_BULLET, fire.origin)?;
    let of_fire = machine.parameters_in(call, around)?;
    let [fire_direction, fire_speed] = direction_and_speed(machine, &fire.launch, &of_fire)?;
    let definition = fire.bullet.target;
    let of_bullet = machine.parameters_in(&fire.bullet, of_fire)?;
    let [direction, speed] =
        direction_and_speed(machine, &machine.pattern.bullets[definition].launch, &of_bullet)?;
    let heading = direction.or(fire_direction).unwrap_or_else(|| machine.aim());
    let speed = speed.or(fire_speed).unwrap_or(DEFAULT_SPEED);
    let gun = machine.gun();
    gun.last_direction = Some(heading);
    gun.last_speed = Some(speed);
    gun.fired += 1;

    let style = gun.style;
    let program = machine.context.program();
    let emitter = &program.emitters[usize::from(machine.thread.emitter)];
    machine.context.report_volley(emitter.sound, machine.position);
    // BulletML has no looks of its own, so each of a pattern's `<bullet>`s takes the next of its emitter's.
    let pick = [definition as f64];
    let starts = &Starts {
        position: [Position(machine.position)],
        heading: [heading],
        speed: [speed],
        pick,
        tag: machine.tag,
    };
    let bullet = NewBullets::new(program, emitter, fire.origin, &style, starts);
    match machine.pattern.bullets[definition].actions.is_empty() {
        true => bullet.queue(machine.context, LaneSet::ONE, ColumnSet::straight(), 0, |_, _| {})?,
        false => queue_with_thread(machine, &bullet, definition, of_bullet)?,
    }
    machine.stack.values.truncate(height);
    Ok(())
}

/// `definition` indexes the pattern's bullets.
#[inline(always)]
fn queue_with_thread(
    machine: &mut Machine,
    bullet: &NewBullets<1>,
    definition: usize,
    parameters: Parameters,
) -> Fallible {
    let Gun { style, seed, fired, .. } = *machine.gun();
    let seed = seed.child(fired);
    let reach = machine.pattern.bullets[definition].reach;
    let parameters = &machine.stack.values[parameters];
    let words = Stack::words(reach, parameters.len());
    let columns = thread_columns(reach, words.is_none(), machine.context);
    // A thread with more parameters than this passes its limit as soon as it runs.
    let own_values = parameters.len().min(u16::MAX.into()) as u16;
    let thread = Thread {
        clock: machine.context.tick + 1,
        definition: definition as u32,
        emitter: machine.thread.emitter,
        values: own_values,
        own_values,
        ..Thread::default()
    };
    let weight = 1 + parameters.len() / Weight::ENTRIES;
    machine.context.budget.add_weight(if columns.weight { weight } else { 0 });
    bullet.queue(machine.context, LaneSet::ONE, columns, words.unwrap_or(0), |queue, _| {
        let first_word = queue.add_locals(1);
        let lists = &mut queue.bullets;
        lists.wakes.push(Wakes(thread.clock));
        lists.thread.push(thread);
        lists.generator.extend(columns.generator.then(|| Generator::new(seed)));
        lists.gun.extend(columns.gun.then(|| Gun { style, seed, ..Gun::default() }));
        lists.weight.extend(columns.weight.then_some(Weight(weight as u32)));
        match words {
            Some(_) => queue.locals[first_word..][..parameters.len()]
                .copy_from_slice(bytemuck::cast_slice(parameters)),
            None => lists.deep_stack.push(DeepStack { frames: Vec::new(), values: parameters.to_vec() }),
        }
    })
}

#[inline(always)]
pub fn thread_columns(reach: Reach, is_deep: bool, globals: &Globals) -> ColumnSet {
    let columns = ColumnSet {
        wakes: true,
        thread: true,
        deep_stack: is_deep,
        gun: reach.needs.fires,
        weight: reach.needs.fires || is_deep,
        ..columns_for(reach.needs, true)
    };
    if globals.rules().corrections.steering_is_cartesian { columns } else { columns.polar() }
}

#[inline(always)]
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
