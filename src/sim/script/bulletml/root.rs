//! Runs the threads of a pattern's `top` actions.

use super::commands;
use super::machine::{Machine, SPEED, pattern_of};
use super::stack::Stack;
use crate::math::{NEVER, Point, Ramp};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::BulletStyle;
use crate::sim::world::components::FARTHEST;
use crate::sim::world::random::{Generator, Seed};
use crate::sim::world::scripts::Weight;
use crate::sim::world::steering::within_speed_limit;
use crate::sim::world::thread::{DeepStack, Gun, Motion, Root, Thread, Top};

const WORK_PER_THREAD: u64 = 100;

/// Starts a thread for each `top` action of the pattern of the emitter with this index.
pub fn start_root(
    context: &mut Context,
    emitter: usize,
    style: BulletStyle,
    seed: Seed,
    heading: f64,
) -> Fallible<Root> {
    let tops = pattern_of(context.program(), emitter).tops.len() as u32;
    context.spend(u64::from(tops) * WORK_PER_THREAD, context.program().emitters[emitter].origin)?;
    let start = |definition: u32| {
        let seed = seed.child(definition.into());
        Top {
            thread: Thread { clock: context.tick, definition, emitter: emitter as u16, ..Thread::default() },
            stack: DeepStack::default(),
            generator: Generator::new(seed),
            gun: Gun { style, seed, ..Gun::default() },
            ramps: Motion::default(),
        }
    };
    Ok(Root { offset: Point::ZERO, motion: [heading, 0.0, 0.0, 0.0], tops: (0..tops).map(start).collect() })
}

/// Returns whether it has more to do after this tick.
pub fn advance_root(root: &mut Root, context: &mut Context, host: Host) -> Fallible<bool> {
    let tick = context.tick;
    let mut has_vanished = false;
    let mut goes_on = false;
    for Top { thread, stack, generator, gun, ramps } in &mut root.tops {
        for (ramp, value) in ramps.iter().zip(&mut root.motion).filter(|(ramp, _)| ramp.ends() >= tick) {
            *value = ramp.at(tick);
        }
        let mut motion = root.motion;
        motion[SPEED] = within_speed_limit(motion[SPEED]);
        let emitter = usize::from(thread.emitter);
        let pattern = pattern_of(context.program(), emitter);
        let actions = &pattern.tops[thread.definition as usize..][..1];
        let machine = &mut Machine {
            context,
            pattern,
            stack: Stack::deep(thread, stack),
            thread,
            generator: Some(generator),
            gun: Some(gun),
            position: host.position + root.offset,
            motion,
            tag: host.tag,
            ramps: [None; 4],
        };
        let outcome = commands::run(machine, actions)?;
        ramps.iter_mut().zip(machine.ramps).for_each(|(ramp, new)| *ramp = new.unwrap_or(*ramp));
        // A root runs in every tick, so it is counted afresh in each.
        let weight = 1 + machine.stack.size() / Weight::ENTRIES;
        context.budget.add_weight(weight);
        context.check_bullets(context.program().emitters[emitter].origin)?;
        has_vanished |= outcome.has_vanished;
        goes_on |= outcome.resumes != NEVER
            || thread.clock > tick
            || ramps.iter().map(Ramp::ends).max() > Some(tick);
    }
    let [heading, speed, across, down] = root.motion;
    root.offset +=
        Point::polar(heading, within_speed_limit(speed)) + [across, down].map(within_speed_limit).into();
    Ok(goes_on && !has_vanished && !(host.position + root.offset).is_outside(Point::ZERO, FARTHEST))
}
