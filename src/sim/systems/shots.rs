//! The ship's shots.

use hecs::Entity;

use super::combat;
use crate::level::ship::{Barrel, Gun};
use crate::level::{Level, Rules};
use crate::math::{Fixed, Point, Tick, shorter_turn};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{
    Commands, EventKind, Events, Player, Query, Searches, Ship, Shot, Target, Targets, Unit, single,
};

/// Runs while Fire is held, after the ship has moved and before the shots do.
pub fn fire(
    mut ships: Query<(&mut Ship, &Position)>,
    rules: &Rules,
    tick: Tick,
    player: &Player,
    commands: &mut Commands,
    events: &mut Events,
) {
    let (ship, &Position(position)) = single(&mut ships);
    let kind = &rules.ship;
    if !player.controls(ship) {
        return;
    }
    let fired_before = ship.shots_fired;
    for (index, gun) in kind.guns.iter().enumerate() {
        if tick < ship.reloaded[index] {
            continue;
        }
        // A gun with no barrels keeps time too, so that it falls in step with the others when it gains one.
        ship.reloaded[index] = tick.saturating_add(gun.every);
        for Barrel { offset, angle } in ship.barrels(rules, index, player.stock.power) {
            ship.shots_fired += 1;
            let shot = Shot { serial: ship.shots_fired, gun: index, fired: tick };
            commands.spawn((shot, Position(position + offset), Velocity(Point::polar(angle, gun.speed))));
        }
    }
    if ship.shots_fired > fired_before {
        events.add(EventKind::Shot, position);
    }
}

/// Turns the shots that seek towards the unit that is nearest to the ship, of those that can be hurt.
pub fn seek(
    mut shots: Query<(&Shot, &Position, &mut Velocity)>,
    units: Query<(&Unit, &Position)>,
    ship: Point,
    level: &Level,
    tick: Tick,
) {
    let guns = &level.rules().ship.guns;
    if guns.iter().all(|gun| gun.seek == 0.0) {
        return;
    }
    let Some(target) = combat::nearest_exposed(units, ship, level) else { return };
    for (shot, position, velocity) in &mut shots {
        let gun = &guns[shot.gun];
        if gun.seek > 0.0 && tick - shot.fired < Gun::SEEK_TICKS {
            let heading = velocity.0.angle();
            let turn = shorter_turn(heading, (target - position.0).angle()).clamp(-gun.seek, gun.seek);
            velocity.0 = Point::polar(heading + turn, gun.speed);
        }
    }
}

/// A shot that left the field in the last tick has had its chance to hit.
pub fn fly(
    mut shots: Query<(Entity, &Shot, &mut Position, &Velocity)>,
    level: &Level,
    commands: &mut Commands,
) {
    let kind = &level.rules().ship;
    let bounds = level.program().half_field + level.rules().forward.size(Point::new(kind.shot_margin, 0.0));
    for (entity, shot, position, velocity) in &mut shots {
        if position.0.is_outside(bounds, Fixed::new(kind.guns[shot.gun].speed)) {
            commands.despawn(entity);
        }
        position.0 += velocity.0;
    }
}

/// Lists the shots as they have just flown.
pub fn list_targets(
    mut shots: Query<(Entity, &Shot, &Position, &Velocity)>,
    rules: &Rules,
    tick: Tick,
    searches: Searches,
    targets: &mut Targets,
) {
    let all = shots.iter().map(|(entity, shot, position, velocity)| {
        let radius = Fixed::new(rules.ship.guns[shot.gun].radius);
        Target::new(entity, shot.serial, [position.0 - velocity.0, position.0], radius)
            .of_gun(shot.gun, shot.fired == tick)
    });
    targets.refill(all, searches);
}
