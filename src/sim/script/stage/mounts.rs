//! Runs the emitters that a unit carries, and those that its death leaves behind.

use super::remains::Remains;
use super::routine::host_of;
use super::{Timeline, UnitScript};
use crate::level::program::{Mount, MountStart};
use crate::math::Point;
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::{Unit, picked_index};

/// `last_move` is the velocity with which the unit came to where it is.
pub(super) fn advance(
    unit: &Unit,
    script: &mut UnitScript,
    context: &mut Context,
    host: Host,
    last_move: Point,
) -> Fallible {
    let mounts = &unit.routine(context.program()).mounts;
    let body = unit.body(context.program());
    context.budget.spend(mounts.len() as u64, body)?;
    for (index, mount) in mounts.iter().enumerate().take(script.routine.emitters.len()) {
        let UnitScript { routine, names, .. } = &mut *script;
        let tick = context.tick;
        let mounted = &mut routine.emitters[index];
        if tick >= mounted.end && !(mounted.waits && mount.start == MountStart::Death) {
            mounted.running.stop(context.anchors);
        }
        if let MountStart::When(condition) = &mount.start
            && mounted.waits
            && mounted.running.due() <= tick
        {
            context.budget.spend(condition.terms.into(), body)?;
            if names.env(context, &mut mounted.running.random, host, tick - routine.began).eval(condition)?
                != 0.0
            {
                mounted.restart(mount, tick);
            }
        }
        mounted.running.move_anchor(context.anchors, host.position, last_move);
        fire(unit, script, index, context, host)?;
    }
    Ok(())
}

/// Starts the emitter of a leg that has just begun, in place of any that the leg started before. `pick` chooses it.
pub(super) fn begin_leg(
    unit: &Unit,
    script: &mut UnitScript,
    leg: usize,
    pick: f64,
    context: &mut Context,
    host: Host,
) -> Fallible {
    let mounts = &unit.routine(context.program()).mounts;
    let is_of_leg = |mount: &Mount| mount.start == MountStart::Leg(leg);
    let Some(first) = mounts.iter().position(is_of_leg) else { return Ok(()) };
    let count = mounts[first..].iter().take_while(|mount| is_of_leg(mount)).count();
    let emitters = &mut script.routine.emitters;
    emitters[first..][..count].iter_mut().for_each(|mounted| mounted.running.stop(context.anchors));
    let index = first + picked_index(count, pick);
    emitters[index].restart(&mounts[index], context.tick);
    fire(unit, script, index, context, host)
}

fn fire(unit: &Unit, script: &mut UnitScript, index: usize, context: &mut Context, host: Host) -> Fallible {
    let mounted = &mut script.routine.emitters[index];
    let age = context.tick - script.routine.began;
    if mounted.waits {
        return Ok(());
    }
    emitter::advance(&mut mounted.running, context, host, &mut |context, random| {
        let mount = &unit.routine(context.program()).mounts[index];
        let body = unit.body(context.program());
        context.budget.spend(body.terms, body)?;
        script.names.env(context, random, host, age).arguments(&mount.call.with)
    })
}

pub fn advance_remains(timeline: &mut Timeline, context: &mut Context) -> Fallible {
    for Remains { unit, script, position } in &mut timeline.remains {
        advance(unit, script, context, host_of(unit, *position), Point::ZERO)?;
    }
    let is_anchored =
        |remains: &Remains| remains.routine().emitters.iter().any(|mounted| mounted.running.is_anchored());
    timeline.remains.retain(|remains| remains.is_firing() || is_anchored(remains));
    Ok(())
}
