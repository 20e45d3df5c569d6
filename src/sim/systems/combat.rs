//! Units against the ship: they move, ram it, and take its shots and bombs.

use std::slice;

use hecs::Entity;

use super::collision::ShipCollider;
use super::{animation, motion};
use crate::level::Level;
use crate::level::rules::PlayerRules;
use crate::math::{Fixed, Tick, is_within, sweep_touches};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{
    Culprit, EventKind, Events, GridShot, Query, Requests, Shockwave, Shot, Sprite, Touch, Unit,
};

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
    rules: &PlayerRules,
) -> Option<Touch> {
    let near = units.iter().filter(|(unit, position, velocity)| {
        !ship.is_far_from(position.0, velocity.0, unit.ramming_radius(rules))
    });
    let touches = near.filter_map(|(unit, &Position(position), &Velocity(velocity))| {
        let touch = Touch { tick: ship.tick, position, velocity, culprit: Culprit::Unit(unit.body) };
        let radius = unit.ramming_radius(rules) + ship.hitbox;
        (unit.is_harmful() && ship.is_passed(position, velocity, radius)).then_some(touch)
    });
    touches.min()
}

/// Each shot hits the oldest unit in its way. A unit stops shots until the end of the tick, whatever its health.
///
/// A shot that pierces flies on, and hurts every unit once, as it enters.
pub fn hit_with_shots(
    mut shots: Query<(Entity, &Shot, &Position, &Velocity)>,
    mut units: Query<(&mut Unit, &Position, &Velocity, &Sprite)>,
    level: &Level,
    tick: Tick,
    requests: &mut Requests,
    events: &mut Events,
) {
    if shots.iter().len() == 0 {
        return;
    }
    let guns = &level.rules().ship.guns;
    let grid = &mut requests.shot_grid;
    let widest = Fixed::new(guns.iter().map(|gun| gun.radius).fold(0.0, f64::max));
    grid.refill(shots.iter().map(|(entity, &shot, &Position(position), &Velocity(velocity))| GridShot {
        entity,
        shot,
        position,
        velocity,
        target: None,
    }));
    let targets = units.iter();
    for (unit, position, velocity, _) in
        targets.filter(|(unit, position, ..)| unit.is_exposed(position.0, level.program()))
    {
        grid.visit_near(position.0, velocity.0, unit.hitbox + widest, |shot| {
            let gun = &guns[shot.shot.gun];
            let end = shot.position - position.0;
            let radius = unit.hitbox + Fixed::new(gun.radius);
            let start = end - (shot.velocity - velocity.0);
            let was_inside = || shot.shot.fired < tick && is_within(start, radius);
            if sweep_touches(start, end, radius) && !(gun.pierce && was_inside()) {
                shot.target = Some(shot.target.map_or(unit.serial, |serial| serial.min(unit.serial)));
                if gun.pierce {
                    unit.hurt(gun.damage, tick);
                }
            }
        });
    }
    let hits = grid.hits_by_target();
    for (unit, _, _, &sprite) in units.iter().take_while(|_| !hits.is_empty()) {
        let target = Some(unit.serial);
        let first = hits.partition_point(|hit| hit.target < target);
        for GridShot { entity, shot, position, .. } in
            hits[first..].iter().take_while(|hit| hit.target == target)
        {
            requests.shot_hits.push(shot.serial, (*position, sprite));
            if !guns[shot.gun].pierce {
                unit.hurt(guns[shot.gun].damage, tick);
                requests.commands.despawn(*entity);
            }
        }
    }
    for (position, sprite) in requests.shot_hits.drain() {
        events.add_with_sprite(EventKind::UnitHit, position, sprite);
    }
}

pub fn hit_with_bomb(mut units: Query<(&mut Unit, &Position)>, bomb: Shockwave, level: &Level, tick: Tick) {
    let rules = level.rules();
    for (unit, position) in &mut units {
        if unit.is_exposed(position.0, level.program()) && bomb.front(&rules.ship, tick).covers(position.0) {
            unit.hurt(rules.ship.bomb.damage_per_tick, tick);
        }
    }
}
