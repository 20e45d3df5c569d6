//! The ship: moving, bombing, being hit and being lost.

use super::collision::{Contacts, Target};
use crate::level::rules::ShipRules;
use crate::math::Point;
use crate::sim::{EventKind, Game, Input, Status, Stock, Touch, Wave};

/// Returns the ship as bullets will meet it in this tick.
pub fn act(game: &mut Game, input: Input) -> Target {
    let start = game.ship.position;
    if game.status == Status::GameOver && input.holds(Input::CONTINUE) {
        go_on(game);
    }
    game.ship.wave.take_if(|wave| game.tick - wave.began >= game.level.rules().bomb.wave_ticks);
    if game.ship.struck.is_some_and(|struck| game.tick - struck > game.level.rules().ship.rescue_ticks) {
        lose_ship(game);
    }
    if game.status == Status::Playing && input.holds(Input::BOMB) {
        bomb(game);
    }
    if game.is_in_control() {
        fly(game, input);
    }
    game.ship.velocity = game.ship.position - start;
    Target::new(game.level.rules(), game.tick, [start, game.ship.position])
}

fn fly(game: &mut Game, input: Input) {
    let (ship, rules) = (&mut game.ship, game.level.rules());
    ship.is_focused = input.holds(Input::FOCUS);
    ship.closeness = if ship.is_focused {
        rules.shots.focus_ticks.min(ship.closeness + 1)
    } else {
        ship.closeness.saturating_sub(1)
    };
    // A tool may have placed the ship outside its bounds, and then it stays there until it is moved.
    if (input.dx, input.dy) != (0, 0) {
        ship.position = game.level.ship_bounds().confine(ship.position + input.stride(&rules.ship));
    }
}

impl Input {
    /// The move that this input asks for, before the edges of the field stop it.
    pub(crate) fn stride(self, rules: &ShipRules) -> Point {
        let speed = if self.holds(Self::FOCUS) { rules.focused_speed } else { rules.speed };
        let (dx, dy) = (f64::from(self.dx), f64::from(self.dy));
        let share = speed / (dx * dx + dy * dy).sqrt().max(Self::FULL.into());
        Point::new(dx * share, dy * share)
    }
}

fn bomb(game: &mut Game) {
    if game.stock.bombs == 0 || game.ship.wave.is_some_and(|wave| wave.is_bomb) {
        return;
    }
    game.stock.bombs -= 1;
    game.record.bombs_used += 1;
    start_wave(game, true);
    game.events.add(EventKind::Bomb, game.ship.position);
}

fn lose_ship(game: &mut Game) {
    start_wave(game, false);
    game.events.add(EventKind::ShipLost, game.ship.position);
    let (stock, rules) = (&mut game.stock, game.level.rules());
    if stock.lives == 0 {
        game.status = Status::GameOver;
        return game.events.add(EventKind::GameOver, game.ship.position);
    }
    stock.lives -= 1;
    stock.bombs = stock.bombs.max(rules.ship.bombs);
    stock.power = stock.power.saturating_sub(rules.shots.power_lost_with_ship);
}

fn go_on(game: &mut Game) {
    let continues = game.stock.continues.saturating_add(1);
    game.stock = Stock { power: game.stock.power, continues, ..Stock::new(game.level.rules()) };
    game.status = Status::Playing;
    start_wave(game, false);
    game.events.add(EventKind::Continued, game.ship.position);
}

fn start_wave(game: &mut Game, is_bomb: bool) {
    let (ship, rules) = (&mut game.ship, game.level.rules());
    let safe_ticks = if is_bomb { rules.bomb.safe_ticks } else { rules.ship.safe_ticks_after_loss };
    ship.wave = Some(Wave { center: ship.position, began: game.tick, is_bomb });
    ship.safe_until = ship.safe_until.max((game.tick - 1).saturating_add(safe_ticks));
    ship.struck = None;
}

/// Takes this tick's grazes and touches. `rammed` is a touch by a unit's body.
pub fn suffer(game: &mut Game, contacts: Contacts, rammed: Option<Touch>) {
    let record = &mut game.record;
    record.touches += u64::from(contacts.new_touches);
    record.first_touch = record.first_touch.or(contacts.touch.map(|touch| touch.tick));
    let touch = contacts.touch.or(rammed);
    record.last_touch = touch.or(record.last_touch);
    if !game.is_in_control() {
        return;
    }
    if let Some(position) = contacts.grazed_at {
        game.stock.grazes = game.stock.grazes.saturating_add(contacts.grazes);
        game.stock.earn(u64::from(contacts.grazes) * u64::from(game.level.rules().scoring.graze));
        game.events.add(EventKind::Grazed { bullets: contacts.grazes }, position);
    }
    let can_be_hurt =
        game.status == Status::Playing && !game.setup.is_ghost && game.tick > game.ship.safe_until;
    if touch.is_some() && can_be_hurt {
        game.ship.struck = Some(game.tick);
        game.record.hits += 1;
        game.events.add(EventKind::ShipHit, game.ship.position);
    }
}
