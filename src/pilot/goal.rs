//! Where the ship would like to be if nothing threatened it. It is judged only from what is on screen.
//!
//! "Under" and "height" are as the ship sees them, with its guns pointing up.

use glam::Vec2;

use super::Ambition;
use super::bearing::Bearing;
use super::clear_water::ClearWater;
use crate::math::Point;
use crate::sim::{Game, Item, UnitView};

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub place: Vec2,
    pub target: Option<Target>,
    /// Whether it would rather be near bullets than clear of them.
    pub seeks_grazes: bool,
}

/// A unit to stay under.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub serial: u64,
    /// The ticks that shots take to reach it.
    pub flight: f32,
    /// For a boss: how far to either side the ship can be and still hit it.
    pub lane: Option<f32>,
}

/// The ship's usual height, as a share of the way from the centre to the bottom. It leaves room to give way.
const HOME: f32 = 0.65;
/// A level is a sea while more bullets than this float in it. There the ship keeps higher, since pockets sink.
const SEA: usize = 3_000;
const HOME_IN_A_SEA: f32 = 0.25;
/// A place in a sea costs so much for each unit of these, and at most so much for its targets.
const OUT_OF_LINE: f32 = 3.0;
const FAR: f32 = 0.3;
const AWAY_FROM_HOME: f32 = 0.45;
const NO_TARGET: f32 = 450.0;
/// How far below a unit the ship stays, at least.
const CLEARANCE: f32 = 90.0;

/// The way that it is worth going to reach a shield before any other unit.
const SHIELD_PRIORITY: f32 = 1e5;

impl Goal {
    pub fn of(game: &Game) -> Self {
        Self::with_ambition(game, Ambition::Clear)
    }

    pub fn with_ambition(game: &Game, ambition: Ambition) -> Self {
        let goal = Self::in_the_open(game, ambition);
        Self::in_a_sea(game, HOME_IN_A_SEA).map_or(goal, |place| Self { place, target: None, ..goal })
    }

    /// In a sea, returns the way to a roomy place from which the ship can shoot a boss, or better, a unit that would burst.
    /// The `home` is a share, as [`HOME`] is.
    pub fn in_a_sea(game: &Game, home: f32) -> Option<Vec2> {
        if game.view().floating_bullets() <= SEA {
            return None;
        }
        let bearing = Bearing::of(game.level().rules());
        let home = bearing.depth(game.level().ship_bounds().into()) * home;
        let units = game.view().units();
        let wanted = units.iter().filter(|unit| unit.is_exposed && (unit.burst > 0.0 || unit.boss.is_some()));
        let targets =
            Vec::from_iter(wanted.map(|unit| (bearing.to_ship(unit.position.into()), unit.hitbox.to_f32())));
        let cost = |place| {
            let place = bearing.to_ship(place);
            let ahead = targets.iter().filter(|&&(target, radius)| target.y + radius + 20.0 < place.y);
            let trouble = ahead.map(|&(target, radius)| {
                OUT_OF_LINE * ((place.x - target.x).abs() - radius / 2.0).max(0.0)
                    + FAR * (place.y - target.y)
            });
            trouble.fold(NO_TARGET, f32::min) + AWAY_FROM_HOME * (place.y - home).abs()
        };
        Some(ClearWater::of(game).way_to_best(game.view().ship().position.into(), cost))
    }

    /// A boss that can be hurt comes first, and then a shield; else whichever of the items and the units is less trouble.
    fn in_the_open(game: &Game, ambition: Ambition) -> Self {
        let rules = game.level().rules();
        let seeks_grazes = ambition == Ambition::Score
            && game.stock().glow < rules.glow.full
            && game.view().ship().flare.is_none();
        let (ship, bounds) =
            (Vec2::from(game.view().ship().position), Vec2::from(game.level().ship_bounds()));
        let bearing = Bearing::of(rules);
        let depth = bearing.depth(bounds);
        let home = depth * HOME;
        let units = game.view().units();
        let hunts = units.iter().filter(|unit| unit.is_exposed).filter_map(|unit| {
            // A kill from close by gives Glow.
            let height = if seeks_grazes && unit.boss.is_none() { -depth } else { home };
            let goal = Self::under(game, bearing, unit, height);
            let trouble = match (unit.boss, unit.shields) {
                (Some(_), _) => f32::MIN,
                (_, Some(_)) => (goal.place - ship).length() - SHIELD_PRIORITY,
                _ => (goal.place - ship).length(),
            };
            (unit.boss.is_some() || bearing.to_ship(goal.place).y < depth).then_some((trouble, goal))
        });
        let wants_power = game.stock().power < rules.player.max_power;
        let wanted =
            game.view().pickups().into_iter().filter(|pickup| pickup.item == Item::Power && wants_power);
        let forward = rules.forward;
        let lowest = forward.size(game.level().ship_bounds()).y.to_f32() * HOME;
        let falling = wanted
            .filter(|pickup| !pickup.is_attracted)
            .map(|pickup| Vec2::from(forward.to_ship(pickup.position)));
        let pickups = falling.filter(|seen| seen.y > 0.0).map(|seen| {
            let place = Vec2::from(forward.to_field(Point::from_f32(seen.with_y(seen.y.max(lowest)))));
            ((place - ship).length() / 2.0 - CLEARANCE, Self { place, target: None, seeks_grazes })
        });
        let easiest = hunts.chain(pickups).min_by(|a, b| a.0.total_cmp(&b.0));
        let goal = easiest.map_or(
            Self { place: bearing.to_field(Vec2::new(0.0, home)), target: None, seeks_grazes },
            |(_, goal)| goal,
        );
        Self { place: goal.place.min(bounds).max(-bounds), seeks_grazes, ..goal }
    }

    fn under(game: &Game, bearing: Bearing, unit: &UnitView, home: f32) -> Self {
        let position = bearing.to_ship(unit.position.into());
        let y = home.max(position.y + unit.hitbox.to_f32() + CLEARANCE);
        let flight = (y - position.y) / game.level().rules().ship.shot_speed() as f32;
        let place =
            bearing.to_field(Vec2::new(position.x + bearing.to_ship(unit.velocity.into()).x * flight, y));
        let lane = unit.boss.map(|_| unit.hitbox.to_f32());
        Self { place, target: Some(Target { serial: unit.serial, flight, lane }), seeks_grazes: false }
    }
}
