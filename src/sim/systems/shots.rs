//! The ship's shots.

use crate::math::{Fixed, Point};
use crate::sim::{EventKind, Game, Input};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub position: Point,
    pub velocity: Point,
    pub damage: u32,
    pub is_from_drone: bool,
}

/// Runs after the ship has moved, and before the shots do.
pub fn fire(game: &mut Game, input: Input) {
    if !input.holds(Input::FIRE)
        || game.tick < game.ship.reloaded
        || !game.is_in_control()
        || game.is_talking()
    {
        return;
    }
    let (ship, rules) = (&mut game.ship, game.level.rules());
    let shots = &rules.shots;
    ship.reloaded = game.tick.saturating_add(shots.every);
    let shot = |(position, angle), damage, is_from_drone| Shot {
        position,
        velocity: Point::polar(angle, shots.speed),
        damage,
        is_from_drone,
    };
    let twins = [-0.5, 0.5].map(|side| (ship.position + Point::new(side * shots.twin_gap, 0.0), 0.0));
    game.shots.extend(twins.map(|muzzle| shot(muzzle, shots.main_damage, false)));
    let drones = game.stock.drones(rules);
    game.shots
        .extend((0..drones).map(|index| shot(ship.drone(rules, index, drones), shots.drone_damage, true)));
    game.events.add(EventKind::Shot, ship.position);
}

/// A shot that left the field in the last tick has had its chance to hit.
pub fn fly(game: &mut Game) {
    let (half_field, rules) = (game.level.program().half_field, &game.level.rules().shots);
    // Drones reach past the side of the field when the ship is there.
    let overhang = Point::new(2.0 * rules.wide_gap, 0.0);
    game.shots.retain(|shot| !shot.position.is_outside(half_field + overhang, Fixed::new(rules.speed)));
    game.shots.iter_mut().for_each(|shot| shot.position += shot.velocity);
}
