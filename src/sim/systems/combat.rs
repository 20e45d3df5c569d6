//! Units against the ship: they move, ram it, and take its shots, its bullets and its bombs.

use std::slice;
use std::sync::atomic::Ordering::Relaxed;

use hecs::Entity;

use super::collision::ShipCollider;
use super::{animation, motion};
use crate::level::Level;
use crate::level::rules::PlayerRules;
use crate::math::{Fixed, Point, Tick, is_within, sweep_touches};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{
    Bounds, Culprit, EventKind, Events, Query, Requests, Searches, Shockwave, Sprite, Target, Targets, Touch,
    Unit,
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

/// Returns the unit that is nearest to the ship, of those that can be hurt.
pub fn nearest_exposed(mut units: Query<(&Unit, &Position)>, ship: Point, level: &Level) -> Option<Point> {
    let exposed = units.iter().filter(|(unit, position)| unit.is_exposed(position.0, level.program()));
    let nearest =
        exposed.min_by_key(|(unit, position)| (Fixed::new((position.0 - ship).length()), unit.serial));
    nearest.map(|(_, position)| position.0)
}

/// Lists the units that the player's bullets can hurt, if there are any such bullets.
pub fn list_targets(
    mut units: Query<(Entity, &Unit, &Position, &Velocity)>,
    level: &Level,
    searches: Searches,
    targets: &mut Targets,
) {
    let exposed = units
        .iter()
        .take_while(|_| searches.count > 0)
        .filter(|(_, unit, position, _)| unit.is_exposed(position.0, level.program()));
    let all = exposed.map(|(entity, unit, position, velocity)| {
        Target::new(entity, unit.serial, [position.0 - velocity.0, position.0], unit.hitbox)
    });
    targets.refill(all, searches);
}

/// Takes from each unit what the player's bullets have dealt it.
pub fn hit_with_bullets(
    mut units: Query<(&mut Unit, &Sprite)>,
    requests: &mut Requests,
    tick: Tick,
    events: &mut Events,
) {
    requests.units.read_tallies();
    let struck = &mut requests.units.all;
    struck.retain(|target| target.tally > 0);
    struck.sort_unstable_by_key(|target| target.serial);
    for (unit, &sprite) in units.iter().take_while(|_| !struck.is_empty()) {
        if let Ok(index) = struck.binary_search_by_key(&unit.serial, |target| target.serial) {
            unit.hurt(struck[index].tally.try_into().unwrap_or(u32::MAX), tick);
            requests.hits.push(unit.serial, (struck[index].path[1], sprite));
        }
    }
    report_hits(requests, events);
}

fn report_hits(requests: &mut Requests, events: &mut Events) {
    for (position, sprite) in requests.hits.drain() {
        events.add_with_sprite(EventKind::UnitHit, position, sprite);
    }
}

/// Each shot hits the oldest unit in its way. A unit stops shots until the end of the tick, whatever its health.
///
/// A shot that pierces flies on, and hurts every unit once, as it enters.
pub fn hit_with_shots(
    mut units: Query<(&mut Unit, &Position, &Velocity, &Sprite)>,
    level: &Level,
    tick: Tick,
    requests: &mut Requests,
    events: &mut Events,
) {
    if requests.shots.all.is_empty() {
        return;
    }
    let gun_of = |shot: &Target| &level.rules().ship.guns[shot.gun];
    for (unit, position, velocity, _) in
        units.iter().filter(|(unit, position, ..)| unit.is_exposed(position.0, level.program()))
    {
        let path = [position.0 - velocity.0, position.0];
        requests.shots.for_each_near(Bounds::around(&path, unit.hitbox), |shot| {
            let gun = gun_of(shot);
            let [start, end] = shot.seen(path);
            let radius = unit.hitbox + shot.radius;
            let was_inside = || !shot.is_new && is_within(start, radius);
            if sweep_touches(start, end, radius) && !(gun.pierce && was_inside()) {
                // The oldest unit leaves the greatest tally.
                requests.shots.tally_of(shot).fetch_max(!unit.serial, Relaxed);
                if gun.pierce {
                    unit.hurt(gun.damage, tick);
                }
            }
        });
    }
    requests.shots.read_tallies();
    let hits = &mut requests.shots.all;
    hits.retain(|shot| shot.tally > 0);
    hits.sort_unstable_by_key(|shot| !shot.tally);
    for (unit, _, _, &sprite) in units.iter().take_while(|_| !hits.is_empty()) {
        let serial = unit.serial;
        let first = hits.partition_point(|shot| !shot.tally < serial);
        for shot in hits[first..].iter().take_while(|shot| !shot.tally == serial) {
            requests.hits.push(shot.serial, (shot.path[1], sprite));
            if !gun_of(shot).pierce {
                unit.hurt(gun_of(shot).damage, tick);
                requests.commands.despawn(shot.entity);
            }
        }
    }
    report_hits(requests, events);
}

pub fn hit_with_bomb(mut units: Query<(&mut Unit, &Position)>, bomb: Shockwave, level: &Level, tick: Tick) {
    let rules = level.rules();
    for (unit, position) in &mut units {
        if unit.is_exposed(position.0, level.program()) && bomb.front(rules, tick).covers(position.0) {
            unit.hurt(rules.ship.bomb.damage_per_tick, tick);
        }
    }
}
