//! What the ghost does in a trial, in place of a player.

use crate::level::program::Program;
use crate::math::{Fixed, Point, TICKS_PER_SECOND, Tick};
use crate::sim::world::random::mix;
use crate::sim::{EventKind, Game, Input};

/// The ticks for which a roaming ship stays in one place.
const STAY: Tick = 5;
/// The bullets among which it picks one to visit.
const SAMPLE: usize = 64;
/// How far it keeps from the centre of that, which no player could be sure to stand on.
const MISS: [f64; 2] = [4.37, 5.21];

#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    /// Neither moves nor fires, so every phase runs out its time.
    Still,
    /// Visits bullets and units, destroys each unit in 4 seconds, and leaves a boss its last point of health.
    Roaming,
    /// Roams too, and destroys each unit and phase almost at once.
    Deadly,
}

impl StandIn {
    /// Returns those that could make a level play in different ways.
    pub fn all_for(program: &Program) -> &'static [Self] {
        match (program.answers_the_ship(), program.answers_damage()) {
            (_, true) => &[Self::Still, Self::Roaming, Self::Deadly],
            (true, false) => &[Self::Still, Self::Roaming],
            (false, false) => &[Self::Still],
        }
    }

    /// Returns words to follow the name of a difficulty.
    pub fn description(self) -> &'static str {
        match self {
            Self::Still => "",
            Self::Roaming => ", with a ship that roams and fires",
            Self::Deadly => ", with a ship that destroys all at once",
        }
    }

    /// Returns the input for the next tick.
    pub fn act(self, game: &mut Game) -> Input {
        match self {
            Self::Still => return Input::default(),
            Self::Roaming => game.wear_down_units(4 * TICKS_PER_SECOND, true),
            Self::Deadly => game.wear_down_units(TICKS_PER_SECOND / 6, false),
        }
        if game.tick().is_multiple_of(STAY) {
            game.place_ship(next_place(game));
        }
        let program = game.level().program();
        if program.is_interwoven() || program.answers_shots() {
            self.press_buttons(game)
        } else {
            Input::default()
        }
    }

    /// Holds each button by turns. It only pretends to be hit, to bomb and to flare, so that the level goes on as it would.
    fn press_buttons(self, game: &mut Game) -> Input {
        let tick = game.tick();
        for (event, period) in [(EventKind::ShipHit, 607), (EventKind::Bomb, 701), (EventKind::Flare, 809)] {
            if tick.is_multiple_of(period) {
                game.pretend(event);
            }
        }
        // A roaming ship stops firing before it destroys a boss that it is meant to spare.
        let health = game.view().boss().and_then(|boss| boss.health_share);
        let is_sparing = self == Self::Roaming && health.is_some_and(|share| share < 0.5);
        let held = [(Input::FIRE, 97, !is_sparing), (Input::FOCUS, 61, true), (Input::SPECIAL, 23, true)];
        let buttons = held.into_iter().filter(|&(_, period, may)| may && (tick / period).is_multiple_of(2));
        Input::new(0, 0, buttons.map(|(button, ..)| button).sum())
    }
}

/// Picks, by turns, any place at all, one beside a unit, and one beside a bullet.
fn next_place(game: &Game) -> Point {
    let bounds = game.level().ship_bounds();
    let turn = game.tick() / STAY % 3;
    let mut sights = Vec::new();
    if turn == 1 {
        sights.extend(game.view().units().iter().map(|unit| unit.position));
    }
    if turn != 0 && sights.is_empty() {
        game.view().sample_bullets(SAMPLE, |position, _, _| sights.push(position));
    }
    sights.retain(|sight| !sight.is_outside(bounds, Fixed::ZERO));
    let draw = |purpose: u64| mix(game.tick().into(), purpose);
    if sights.is_empty() {
        let share = |purpose| (draw(purpose) % 2_001) as f64 / 1_000.5 - 1.0;
        return Point::new(bounds.x.units() * share(0), bounds.y.units() * share(1));
    }
    bounds.confine(sights[(draw(2) % sights.len() as u64) as usize] + MISS.into())
}
