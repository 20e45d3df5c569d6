//! Brings in the units that emitters fire, and makes them follow their emitter.

use std::mem;

use super::routine::UnitNames;
use super::{PathLeg, Timeline, UnitScript, units};
use crate::level::limits;
use crate::level::program::BodyId;
use crate::math::{Point, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::env::Fallible;
use crate::sim::world::components::{FARTHEST_CORNER, Position, Velocity};
use crate::sim::world::steering::Following;
use crate::sim::world::{AnchorTable, Commands, Query, Unit};

/// Fired units appear in this tick, as new bullets do, and first move and fire in the next. `live` counts the other units.
pub fn spawn(
    timeline: &mut Timeline,
    live: usize,
    context: &mut Context,
    commands: &mut Commands,
) -> Fallible {
    let program = context.program();
    let begins = context.tick + 1;
    let mut all = mem::take(&mut context.outputs.fired_units);
    // The serial numbers must not depend on the order in which scripts run.
    all.sort_unstable_by_key(|fired| fired.seed.0);
    for (live, fired) in (live + 1..).zip(all.drain(..)) {
        context.budget.check_units(live, program.origin(fired.origin))?;
        timeline.units_spawned += 1;
        let kind = &program.units[fired.kind];
        let names =
            UnitNames { arguments: fired.arguments, index: fired.index, count: fired.count, side: 1.0 };
        let mut unit = Unit::new(timeline.units_spawned, BodyId::Unit(fired.kind), None);
        unit.heading = fired.heading;
        unit.tag = fired.tag;
        unit.shields = fired.owner.filter(|_| kind.shields);
        let (unit, mut script, position, velocity, sprite) =
            units::create(unit, names, fired.seed, fired.position, begins, context)?;
        script.routine.leg = PathLeg::swim(fired.heading, fired.speed, begins);
        script.expires = fired.expires;
        let sprite = sprite.with_look(program.looks.of(kind.body.sprite, fired.tint));
        commands.spawn((unit, script, position, velocity, sprite, fired.following));
    }
    context.outputs.fired_units = all;
    Ok(())
}

/// Adds to each follower's velocity, by the same rule as for a bullet. It runs once all anchors have moved.
pub fn follow(
    mut units: Query<(&mut Unit, &mut UnitScript, &mut Following, &mut Position, &mut Velocity)>,
    anchors: &AnchorTable,
) {
    const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
    for (unit, script, following, position, velocity) in &mut units {
        let Some(anchor) = anchors.get(following.anchor) else {
            following.anchor = None;
            continue;
        };
        let before = position.0;
        let arm = FARTHEST_CORNER.confine(before - anchor.followed);
        position.0 = FARTHEST_CORNER.confine(before + FARTHEST_CORNER.confine(anchor.jump));
        let drift = FASTEST.confine(anchor.position + arm.rotated(following.orbit) - position.0);
        velocity.0 += drift;
        script.carried += position.0 - before + drift;
        script.routine.leg.turn(following.orbit);
        unit.heading = normalized(unit.heading + following.orbit);
    }
}
