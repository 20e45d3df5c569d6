//! Units against the ship: they move, ram it, and take its shots and bombs.

use std::slice;

use hecs::Entity;

use super::collision::ShipCollider;
use super::{animation, motion};
use crate::level::Level;
use crate::level::rules::ShipRules;
use crate::math::{Fixed, Tick, sweep_touches};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{Culprit, EventKind, Events, Query, Requests, Shockwave, Shot, Sprite, Touch, Unit};

/// By the same two systems that move and animate bullets.
pub fn move_units(mut units: Query<(&Unit, &mut Position, &Velocity, &mut Sprite)>, tick: Tick) {
    for (_, position, velocity, sprite) in &mut units {
        motion::advance(slice::from_mut(position), slice::from_ref(velocity));
        animation::advance(slice::from_mut(sprite), tick);
    }
}

/// The touch of a unit's body on the ship, if there is one.
pub fn ram(
    mut units: Query<(&Unit, &Position, &Velocity)>,
    ship: &ShipCollider,
    rules: &ShipRules,
) -> Option<Touch> {
    let touches = units.iter().filter_map(|(unit, &Position(position), &Velocity(velocity))| {
        let touch =
            Touch { tick: ship.tick, position, velocity, culprit: Culprit::Unit { spawn: unit.spawn } };
        let radius = unit.ramming_radius(rules) + ship.hitbox;
        (unit.is_harmful() && ship.is_passed(position, velocity, radius)).then_some(touch)
    });
    touches.min()
}

/// Each shot hits the oldest unit in its way. A unit stops shots until the end of the tick, whatever its health.
pub fn hit_with_shots(
    mut shots: Query<(Entity, &Shot, &Position, &Velocity)>,
    mut units: Query<(&mut Unit, &Position, &Velocity, &Sprite)>,
    level: &Level,
    tick: Tick,
    requests: &mut Requests,
    events: &mut Events,
) {
    let shot_radius = Fixed::new(level.rules().shots.radius);
    for (entity, shot, &Position(at), &Velocity(speed)) in &mut shots {
        let in_the_way = units.iter().filter(|(unit, position, velocity, _)| {
            let (radius, away, closing) = (unit.hitbox + shot_radius, at - position.0, speed - velocity.0);
            is_exposed(unit, position, level)
                && away.x.abs() <= radius + closing.x.abs()
                && sweep_touches(away - closing, away, radius)
        });
        if let Some((unit, _, _, &sprite)) = in_the_way.min_by_key(|(unit, ..)| unit.serial) {
            unit.hurt(shot.damage, tick);
            requests.shot_hits.push(shot.serial, (at, sprite));
            requests.commands.despawn(entity);
        }
    }
    for (position, sprite) in requests.shot_hits.drain() {
        events.add_with_sprite(EventKind::UnitHit, position, sprite);
    }
}

pub fn hit_with_bomb(mut units: Query<(&mut Unit, &Position)>, bomb: Shockwave, level: &Level, tick: Tick) {
    let rules = level.rules();
    for (unit, position) in &mut units {
        if is_exposed(unit, position, level) && bomb.covers(bomb.radius(rules, tick), position.0) {
            unit.hurt(rules.bomb.damage_per_tick, tick);
        }
    }
}

fn is_exposed(unit: &Unit, position: &Position, level: &Level) -> bool {
    unit.health.is_some() && !position.0.is_outside(level.program().half_field, Fixed::ZERO)
}
