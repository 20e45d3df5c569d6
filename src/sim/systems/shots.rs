//! The ship's shots.

use hecs::Entity;

use crate::level::{Level, Rules};
use crate::math::{Fixed, Point, Tick};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{Commands, EventKind, Events, Player, Query, Ship, Shot, single};

/// Runs while Fire is held, after the ship has moved and before the shots do.
pub fn fire(
    mut ships: Query<(&mut Ship, &Position)>,
    rules: &Rules,
    tick: Tick,
    player: &Player,
    commands: &mut Commands,
    events: &mut Events,
) {
    let ((ship, &Position(position)), shots) = (single(&mut ships), &rules.shots);
    if tick < ship.reloaded || !player.controls(ship) {
        return;
    }
    let mut serial = ship.shots_fired;
    let mut spawn = |(offset, angle), damage, is_from_drone| {
        serial += 1;
        let velocity = Velocity(Point::polar(angle, shots.speed));
        commands.spawn((Shot { serial, damage, is_from_drone }, Position(position + offset), velocity));
    };
    for side in [-0.5, 0.5] {
        spawn((Point::new(side * shots.twin_gap, 0.0), 0.0), shots.main_damage, false);
    }
    let drones = player.stock.drones(rules);
    (0..drones).for_each(|index| spawn(ship.drone(rules, index, drones), shots.drone_damage, true));
    (ship.shots_fired, ship.reloaded) = (serial, tick.saturating_add(shots.every));
    events.add(EventKind::Shot, position);
}

/// A shot that left the field in the last tick has had its chance to hit.
pub fn fly(
    mut shots: Query<(Entity, &Shot, &mut Position, &Velocity)>,
    level: &Level,
    commands: &mut Commands,
) {
    let rules = &level.rules().shots;
    // Drones reach past the side of the field when the ship is there.
    let bounds = level.program().half_field + Point::new(2.0 * rules.wide_gap, 0.0);
    for (entity, _, position, velocity) in &mut shots {
        if position.0.is_outside(bounds, Fixed::new(rules.speed)) {
            commands.despawn(entity);
        }
        position.0 += velocity.0;
    }
}
