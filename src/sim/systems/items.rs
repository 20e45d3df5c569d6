//! Items: dropped, falling, drawn in and collected.

use crate::level::Rules;
use crate::math::{Fixed, Point};
use crate::sim::event::Events;
use crate::sim::{EventKind, Game, Item, Stock};

/// Successive multiples of it never line up, so a drop of any size is spread evenly.
const GOLDEN_ANGLE: f64 = 137.507_764;

/// An item on the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drop {
    pub item: Item,
    pub position: Point,
    pub velocity: Point,
    /// Once it is, it stays so.
    pub is_drawn_in: bool,
}

/// `counts` has a number for each of [`Item::ALL`].
pub fn scatter(drops: &mut Vec<Drop>, rules: &Rules, position: Point, counts: [u32; 4]) {
    // The rare ones first, in case there is not room for all.
    let items = Item::ALL
        .into_iter()
        .zip(counts)
        .rev()
        .flat_map(|(item, count)| std::iter::repeat_n(item, count as usize));
    let room = (rules.limits.items as usize).saturating_sub(drops.len());
    drops.extend(items.take(room).enumerate().map(|(index, item)| {
        let outwards =
            Point::polar(index as f64 * GOLDEN_ANGLE, rules.items.scatter_speed * (index as f64).sqrt());
        Drop {
            item,
            position,
            velocity: outwards + Point::new(0.0, -rules.items.toss_speed),
            is_drawn_in: false,
        }
    }));
}

pub fn fall(game: &mut Game) {
    if game.drops.is_empty() {
        return;
    }
    let (ship, can_collect, is_boss_leaving) = (game.ship, game.is_in_control(), game.is_boss_leaving());
    let (rules, half_field, bounds) =
        (game.level.rules(), game.level.program().half_field, game.level.ship_bounds());
    let items = &rules.items;
    let is_high = ship.position.y.units() <= half_field.y.units() * (2.0 * items.pull_all_share - 1.0);
    let pulls_all = is_high || is_boss_leaving || ship.wave.is_some_and(|wave| wave.is_bomb);
    game.drops.retain_mut(|drop| {
        let away = ship.position - drop.position;
        let distance = away.length();
        if can_collect && distance <= items.pickup_reach {
            collect(drop, &mut game.stock, rules, &mut game.events);
            return false;
        }
        let is_pulled = pulls_all || ship.is_focused && distance <= items.focused_pull_reach;
        drop.is_drawn_in = can_collect && (drop.is_drawn_in || is_pulled);
        let [x, y] = drop.velocity.units();
        let sinking = Point::new(x * items.drag, items.fall_speed.min(y + items.gravity));
        drop.velocity =
            if drop.is_drawn_in { away.scaled(items.pull_speed / distance.max(1.0)) } else { sinking };
        drop.position += drop.velocity;
        drop.position.x = bounds.confine(drop.position).x;
        drop.position.y <= half_field.y + Fixed::new(items.pickup_reach)
    });
}

fn collect(drop: &Drop, stock: &mut Stock, rules: &Rules, events: &mut Events) {
    let drones = stock.drones(rules);
    match drop.item {
        Item::Power if stock.power < rules.shots.max_power => stock.power += 1,
        Item::Power | Item::Pearl => stock.earn(stock.pearl_worth(rules)),
        Item::Life => stock.lives = stock.lives.saturating_add(1),
        Item::Bomb => stock.bombs = stock.bombs.saturating_add(1),
    }
    events.add(EventKind::Collected(drop.item), drop.position);
    if stock.drones(rules) > drones {
        events.add(EventKind::PowerUp, drop.position);
    }
}
