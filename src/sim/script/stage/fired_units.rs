//! Brings in the units that emitters fire, and makes them follow their emitter.

use std::mem;

use super::routine::UnitNames;
use super::{PathLeg, Timeline, UnitScript, units};
use crate::level::limits;
use crate::level::program::BodyId;
use crate::math::{Point, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::script::state::FiredUnit;
use crate::sim::world::components::{FARTHEST, Position, Velocity};
use crate::sim::world::{Anchors, Commands, Query, Unit};

/// They appear in this tick, as new bullets do, and first move and fire in the next. `live` counts the other units.
pub fn spawn(
    timeline: &mut Timeline,
    live: usize,
    context: &mut Context,
    commands: &mut Commands,
) -> Fallible {
    let (program, begins, mut all) =
        (context.program(), context.tick + 1, mem::take(&mut context.scripts.fired_units));
    // Their serial numbers must not depend on the order in which scripts run.
    all.sort_unstable_by_key(|fired| fired.seed.0);
    for (live, FiredUnit { seed, kind, arguments, index, count, start, tint, expires, following, owner }) in
        (live + 1..).zip(all.drain(..))
    {
        context.budget.check_units(live, program.origin(start.origin))?;
        timeline.units_spawned += 1;
        let names = UnitNames { arguments, index, count, side: 1.0 };
        let mut unit = Unit::new(timeline.units_spawned, BodyId::Unit(kind), None);
        (unit.heading, unit.shields) = (start.heading, owner.filter(|_| program.units[kind].shields));
        let (unit, mut script, position, velocity, sprite) =
            units::create(unit, names, seed, start.position, begins, context)?;
        (script.routine.leg, script.expires, script.following) =
            (PathLeg::swim(start.heading, start.speed, begins), expires, following);
        commands.spawn((
            unit,
            script,
            position,
            velocity,
            sprite.with_look(program.looks.of(program.units[kind].body.sprite, tint)),
        ));
    }
    context.scripts.fired_units = all;
    Ok(())
}

/// Adds to each follower's velocity, by the same rule as for a bullet. It runs once all anchors have moved.
pub fn follow(
    mut units: Query<(&mut Unit, &mut UnitScript, &mut Position, &mut Velocity)>,
    anchors: &Anchors,
) {
    const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
    const BOUNDS: Point = Point { x: FARTHEST, y: FARTHEST };
    for (unit, script, position, velocity) in &mut units {
        let Some(following) = &mut script.following else { continue };
        let Some(anchor) = following.anchor.and_then(|anchor| anchors.get(anchor)) else {
            script.following = None;
            continue;
        };
        let (before, arm) =
            (position.0, BOUNDS.confine(position.0 - mem::replace(&mut following.center, anchor.position)));
        position.0 = BOUNDS.confine(position.0 + BOUNDS.confine(anchor.jump));
        let drift = FASTEST.confine(anchor.position + arm.rotated(following.orbit) - position.0);
        velocity.0 += drift;
        script.carried += position.0 - before + drift;
        script.routine.leg.turn(following.orbit);
        unit.heading = normalized(unit.heading + following.orbit);
    }
}
