//! The units that emitters fire, and how they follow their emitter.

use std::mem;

use super::routine::UnitNames;
use super::{PathLeg, Timeline, UnitScript, units};
use crate::level::program::{BodyId, Call};
use crate::level::{limits, slot};
use crate::math::{Point, Tick, normalized};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible};
use crate::sim::script::launch::Launch;
use crate::sim::script::style::BulletStart;
use crate::sim::world::components::{FARTHEST, Position, Velocity};
use crate::sim::world::random::Seed;
use crate::sim::world::steering::{Following, Odometer};
use crate::sim::world::{Anchors, Commands, Query, Sprite, Unit};

/// A unit that waits for its entity.
#[derive(Clone, Debug)]
pub struct FiredUnit {
    seed: Seed,
    /// An index into the program's units.
    kind: usize,
    names: UnitNames,
    start: BulletStart,
    /// It has the unit's colour.
    sprite: Sprite,
    expires: Tick,
    following: Option<Following>,
    owner: Option<u64>,
}

/// Takes the place of spawning the bullet of `launch`.
pub fn request(context: &mut Context, env: &mut Env, call: &Call, launch: Launch) -> Fallible {
    let (program, start) = (context.program(), launch.start);
    let behavior = program.rings[launch.rings].behavior.as_ref();
    let orbit = behavior.map_or(Ok(None), |behavior| env.optional(&behavior.keys.orbit))?.unwrap_or(0.0);
    let [index, count] = [slot::I, slot::COUNT].map(|slot| env.scope[slot] as u32);
    let reached =
        launch.range.map(|range| context.tick.saturating_add(Odometer::moves_to_cover(range, start.speed)));
    context.scripts.fired_units.push(FiredUnit {
        seed: env.runtime.random.seed.child(launch.serial),
        kind: call.target,
        names: UnitNames { arguments: env.arguments(&call.with)?, index, count, side: 1.0 },
        start,
        sprite: launch.bullet.sprite,
        expires: reached.into_iter().fold(launch.bullet.expiry.0, Tick::min),
        following: launch.anchor.map(|(anchor, center)| Following { anchor: Some(anchor), center, orbit }),
        owner: launch.owner,
    });
    context.budget.check_units(context.scripts.fired_units.len(), program.origin(start.origin))
}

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
    for (count, FiredUnit { seed, kind, names, start, sprite: colored, expires, following, owner }) in
        (live + 1..).zip(all.drain(..))
    {
        context.budget.check_units(count, program.origin(start.origin))?;
        timeline.units_spawned += 1;
        let mut unit = Unit::new(timeline.units_spawned, BodyId::Unit(kind), None);
        (unit.heading, unit.shields) = (start.heading, owner.filter(|_| program.units[kind].shields));
        let (unit, mut script, position, velocity, sprite) =
            units::create(unit, names, seed, start.position, begins, context)?;
        (script.routine.leg, script.expires, script.following) =
            (PathLeg::swim(start.heading, start.speed, begins), expires, following);
        commands.spawn((unit, script, position, velocity, sprite.with_tint(colored.tint())));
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
