//! Where the ship would like to be if nothing threatened it. It is judged only from what is on screen.

use super::vector::{Vector, units};
use crate::math::Fixed;
use crate::sim::{Game, Item, UnitView};

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub place: Vector,
    pub quarry: Option<Quarry>,
}

/// A unit to stay under.
#[derive(Clone, Copy, Debug)]
pub struct Quarry {
    pub serial: u64,
    /// The ticks that shots take to reach it.
    pub flight: f32,
    /// For a boss: how far to either side the ship can be and still hit it.
    pub lane: Option<f32>,
}

/// The ship's usual height, as a share of the way from the centre to the bottom. It leaves room to give way.
const HOME: f32 = 0.65;
/// How far below a unit the ship stays, at least.
const BERTH: f32 = 90.0;

impl Goal {
    /// A boss that can be hurt comes first; else whichever of the items and the units is less trouble.
    pub fn of(game: &Game) -> Self {
        let (ship, bounds) = (Vector::from(game.ship().position), Vector::from(game.level().ship_bounds()));
        let home = Vector::new(0.0, bounds.y * HOME);
        let half_field = game.level().program().half_field;
        let creatures = game.units();
        let exposed =
            |unit: &&UnitView| unit.health.is_some() && !unit.position.is_outside(half_field, Fixed::ZERO);
        let hunts = creatures.iter().filter(exposed).filter_map(|unit| {
            let goal = Self::under(game, unit, home.y);
            let trouble = if unit.boss.is_some() { f32::MIN } else { (goal.place - ship).length() };
            (unit.boss.is_some() || goal.place.y < bounds.y).then_some((trouble, goal))
        });
        let wants_power = game.stock().power < game.level().rules().shots.max_power;
        let wanted = game.drops().iter().filter(|drop| drop.item == Item::Power && wants_power);
        let pickups = wanted.filter(|drop| !drop.is_drawn_in && units(drop.position.y) > 0.0).map(|drop| {
            let place = Vector::new(units(drop.position.x), units(drop.position.y).max(home.y));
            ((place - ship).length() / 2.0 - BERTH, Self { place, quarry: None })
        });
        let easiest = hunts.chain(pickups).min_by(|a, b| a.0.total_cmp(&b.0));
        let goal = easiest.map_or(Self { place: home, quarry: None }, |(_, goal)| goal);
        Self { place: goal.place.confined(bounds), ..goal }
    }

    fn under(game: &Game, unit: &UnitView, home: f32) -> Self {
        let position = Vector::from(unit.position);
        let y = home.max(position.y + units(unit.hitbox) + BERTH);
        let flight = (y - position.y) / game.level().rules().shots.speed as f32;
        let place = Vector::new(position.x + units(unit.velocity.x) * flight, y);
        let lane = unit.boss.map(|_| units(unit.hitbox));
        Self { place, quarry: Some(Quarry { serial: unit.serial, flight, lane }) }
    }
}
