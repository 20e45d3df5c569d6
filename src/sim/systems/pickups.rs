//! Items: dropped, falling, attracted and collected.

use hecs::Entity;

use crate::level::{Level, Rules};
use crate::math::{Fixed, Point};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{
    BossState, Bosses, EventKind, Events, Item, Loot, Pickup, Player, Query, Requests, Ship, Source, Stats,
    Unit,
};

/// Successive multiples of it never line up, so a drop of any size is spread evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;

/// Spawns this tick's loot, as far as the limit on items leaves room.
pub fn drop_loot(mut pickups: Query<&Pickup>, rules: &Rules, stats: &mut Stats, requests: &mut Requests) {
    if requests.loot.is_empty() {
        return;
    }
    let quota = |item: Item| if rules.corrections.items_are_limited_by_kind { item as usize } else { 0 };
    let mut room = [rules.limits.items; Item::ALL.len()];
    pickups.iter().for_each(|pickup| room[quota(pickup.item)] -= 1);
    for Loot { position, counts } in requests.loot.drain(..) {
        // The rare ones come first, in the middle of the drop.
        let items = Item::ALL.into_iter().zip(counts).rev().flat_map(|(item, count)| {
            let count = count.min(room[quota(item)]);
            room[quota(item)] -= count;
            std::iter::repeat_n(item, count as usize)
        });
        for (index, item) in items.enumerate() {
            let outwards =
                Point::polar(index as f64 * GOLDEN_ANGLE, rules.items.scatter_speed * (index as f64).sqrt());
            let velocity = rules.forward.to_field(outwards + Point::new(0.0, -rules.items.toss_speed));
            stats.drops += 1;
            let pickup = Pickup { serial: stats.drops, item, is_attracted: false };
            requests.commands.spawn((pickup, Position(position), Velocity(velocity)));
        }
    }
}

/// Moves each item, and takes away those that the ship has reached or that have sunk out of sight.
pub fn fall(
    mut pickups: Query<(Entity, &mut Pickup, &mut Position, &mut Velocity)>,
    mut bosses: Bosses<&Unit>,
    ship: &Ship,
    ship_position: Point,
    level: &Level,
    player: &mut Player,
    requests: &mut Requests,
) {
    let rules = &level.rules().items;
    let forward = level.rules().forward;
    let depth = forward.size(level.program().half_field).y;
    let can_collect = player.controls(ship);
    let is_high =
        forward.to_ship(ship_position).y.units() <= depth.units() * (2.0 * rules.pull_all_share - 1.0);
    let is_boss_leaving =
        bosses.iter().any(|unit| matches!(unit.boss_state(), Some(BossState::Leaving { .. })));
    let pulls_all = is_high || is_boss_leaving || ship.bomb().is_some();
    for (entity, pickup, Position(position), Velocity(velocity)) in &mut pickups {
        let away = ship_position - *position;
        let distance = away.length();
        if can_collect && distance <= rules.pickup_reach {
            requests.collected.push(pickup.serial, (pickup.item, *position));
            requests.commands.despawn(entity);
            continue;
        }
        let is_pulled = pulls_all || ship.is_focused && distance <= rules.focused_pull_reach;
        pickup.is_attracted = can_collect && (pickup.is_attracted || is_pulled);
        let [x, y] = forward.to_ship(*velocity).units();
        let sinking = forward.to_field(Point::new(x * rules.drag, rules.fall_speed.min(y + rules.gravity)));
        *velocity =
            if pickup.is_attracted { away.scaled(rules.pull_speed / distance.max(1.0)) } else { sinking };
        *position += *velocity;
        position[forward.across()] = level.ship_bounds().confine(*position)[forward.across()];
        if forward.to_ship(*position).y > depth + Fixed::new(rules.pickup_reach) {
            player.stats.ledger.sunk_items += 1;
            requests.commands.despawn(entity);
        }
    }
}

pub fn collect(
    collected: impl Iterator<Item = (Item, Point)>,
    rules: &Rules,
    player: &mut Player,
    events: &mut Events,
) {
    for (item, position) in collected {
        let power = player.stock.power;
        let pearl = player.stock.pearl_worth(rules);
        let stock = &mut player.stock;
        match item {
            Item::Power if stock.power < rules.player.max_power => stock.power += 1,
            Item::Power | Item::Pearl => _ = player.earn(Source::Pearls, pearl),
            Item::Life => stock.lives = stock.lives.saturating_add(1),
            Item::Bomb => stock.bombs = stock.bombs.saturating_add(1),
        }
        events.add(EventKind::Collected(item), position);
        if player.stock.power > power && rules.ship.power_steps.contains(&player.stock.power) {
            events.add(EventKind::PowerUp, position);
        }
    }
}
