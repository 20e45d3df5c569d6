//! The ship: moving, bombing, being hit and being lost.

use super::collision::Contacts;
use super::scoring;
use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{
    EventKind, Events, Input, Item, Loot, Player, Query, Ship, Shockwave, Source, Status, Stock, Touch,
    single,
};

/// Continues, the loss of a ship that no bomb has saved, and bombs. Returns the power that a lost ship drops.
pub fn spend_stock(
    mut ships: Query<(&mut Ship, &Position)>,
    input: Input,
    rules: &Rules,
    tick: Tick,
    player: &mut Player,
    events: &mut Events,
) -> Option<Loot> {
    let (ship, &Position(center)) = single(&mut ships);
    let Player { status, stock, stats, .. } = &mut *player;
    let mut report = |event| events.add(event, center);
    let power_before = stock.power;
    let shockwave = |is_bomb| Shockwave { center, began: tick, is_bomb };
    if *status == Status::GameOver && input.holds(Input::CONTINUE) {
        *stock =
            Stock { power: stock.power, continues: stock.continues.saturating_add(1), ..Stock::new(rules) };
        *status = Status::Playing;
        send_out(ship, shockwave(false), rules);
        report(EventKind::Continued);
    }
    ship.shockwave.take_if(|shockwave| tick - shockwave.began >= rules.ship.bomb.wave_ticks);
    if ship.hit_at.is_some_and(|hit_at| tick - hit_at > rules.player.rescue_ticks) {
        send_out(ship, shockwave(false), rules);
        report(EventKind::ShipLost);
        if !take_spare_ship(stock, rules) {
            *status = Status::GameOver;
            report(EventKind::GameOver);
        }
    }
    if *status == Status::Playing && input.holds(Input::BOMB) && stock.bombs > 0 && ship.bomb().is_none() {
        stock.bombs -= 1;
        stats.bombs_used += 1;
        send_out(ship, shockwave(true), rules);
        report(EventKind::Bomb);
        scoring::break_chain(center, player, events);
    }
    let dropped = rules.player.power_dropped_with_ship.min(power_before - player.stock.power);
    // Half way up the field, so that the new ship must go and catch it.
    let position = rules.forward.to_field(Point::new(rules.forward.to_ship(center).x.units(), 0.0));
    let counts = Item::ALL.map(|item| if item == Item::Power { dropped } else { 0 });
    (dropped > 0).then_some(Loot { position, counts })
}

/// A shockwave also undoes a hit, and keeps the ship safe for a while.
fn send_out(ship: &mut Ship, shockwave: Shockwave, rules: &Rules) {
    let safe_ticks =
        if shockwave.is_bomb { rules.ship.bomb.safe_ticks } else { rules.player.safe_ticks_after_loss };
    ship.safe_until = ship.safe_until.max((shockwave.began - 1).saturating_add(safe_ticks));
    ship.shockwave = Some(shockwave);
    ship.hit_at = None;
}

/// Returns whether there was one.
fn take_spare_ship(stock: &mut Stock, rules: &Rules) -> bool {
    let Some(lives) = stock.lives.checked_sub(1) else { return false };
    stock.lives = lives;
    stock.bombs = stock.bombs.max(rules.player.bombs);
    stock.power = stock.power.saturating_sub(rules.player.power_lost_with_ship);
    true
}

pub fn fly(
    mut ships: Query<(&mut Ship, &mut Position, &mut Velocity)>,
    input: Input,
    level: &Level,
    player: &Player,
) {
    let (ship, Position(position), Velocity(velocity)) = single(&mut ships);
    let rules = level.rules();
    let start = *position;
    if player.controls(ship) {
        ship.is_focused = input.holds(Input::FOCUS);
        ship.focus_ticks = match ship.is_focused {
            true => rules.ship.focus_ticks.min(ship.focus_ticks + 1),
            false => ship.focus_ticks.saturating_sub(1),
        };
        // A tool may have placed the ship outside its bounds, and then it stays there until it is moved.
        if (input.dx, input.dy) != (0, 0) {
            *position = level.ship_bounds().confine(start + input.velocity(&rules.ship));
        }
    }
    *velocity = *position - start;
    let bomb = ship.shockwave.as_mut().filter(|shockwave| shockwave.is_bomb && rules.ship.bomb.follows);
    bomb.into_iter().for_each(|bomb| bomb.center = *position);
    ship.flare
        .as_mut()
        .filter(|_| rules.ship.flare.follows)
        .into_iter()
        .for_each(|flare| flare.center = *position);
}

/// Counts this tick's touches, and scores its grazes. `rammed` is a touch by a unit's body, and `tick` counts from the
/// run's start.
pub fn count_contacts(
    ship: &Ship,
    contacts: Contacts,
    rammed: Option<Touch>,
    tick: Tick,
    rules: &Rules,
    player: &mut Player,
    events: &mut Events,
) {
    let stats = &mut player.stats;
    stats.touches += u64::from(contacts.new_touches);
    stats.first_touch = stats.first_touch.or(contacts.touch.map(|_| tick));
    stats.last_touch = contacts.touch.or(rammed).map(|touch| Touch { tick, ..touch }).or(stats.last_touch);
    if let Some(position) = contacts.grazed_at.filter(|_| player.controls(ship)) {
        player.stock.grazes = player.stock.grazes.saturating_add(contacts.grazes);
        player.earn(Source::Grazes, scoring::worth(rules, rules.scoring.graze, contacts.grazes.into()));
        events.add(EventKind::Grazed { bullets: contacts.grazes }, position);
    }
}

/// Makes a hit of this tick's touch, if the ship can be hurt.
pub fn take_hit(
    mut ships: Query<(&mut Ship, &Position)>,
    tick: Tick,
    player: &mut Player,
    events: &mut Events,
) {
    let (ship, position) = single(&mut ships);
    if player.status == Status::Playing && ship.hit_at.is_none() && !ship.is_safe(tick) {
        ship.hit_at = Some(tick);
        player.stats.hits += 1;
        events.add(EventKind::ShipHit, position.0);
        scoring::break_chain(position.0, player, events);
    }
}
