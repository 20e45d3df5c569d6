//! A pilot that plays as the game is shown, and so can neither stop to think nor take anything back.

use std::collections::VecDeque;

use super::forecast::Forecast;
use super::goal::Goal;
use super::lattice::Resolution;
use super::route;
use super::special::Press;
use crate::math::Tick;
use crate::sim::{Game, Input};

/// Ticks that are decided at once. While they are flown, the forecast for the next ones is made.
const PLAN_TICKS: usize = 12;
/// Frames of that forecast that are made in each tick.
const FRAMES_PER_TICK: usize = 6;

/// Gives one input a tick, at the cost of about seven ticks of the game. It is seldom hit, but it can be.
#[derive(Debug, Default)]
pub struct Pilot {
    decided: VecDeque<Input>,
    /// From the end of `decided` on.
    forecast: Option<Forecast>,
    /// The tick at which the game should be when it is next shown.
    expected: Tick,
}

impl Pilot {
    /// The input for the next tick of `game`. It starts afresh if that is not where its last input led.
    pub fn input(&mut self, game: &Game) -> Input {
        if game.tick() != self.expected {
            *self = Self::default();
        }
        self.expected = game.tick() + 1;
        if self.decided.is_empty() {
            self.decide(game);
        } else if let Some(forecast) = &mut self.forecast {
            forecast.extend_to(forecast.frames.len() + FRAMES_PER_TICK);
        }
        let mut input = self.decided.pop_front().unwrap_or_default();
        input.buttons |= Input::CONTINUE;
        input
    }

    fn decide(&mut self, game: &Game) {
        let mut forecast =
            self.forecast.take().unwrap_or_else(|| Forecast::new(game, Resolution::USUAL, &[]));
        forecast.extend_to(PLAN_TICKS);
        let places = route::find(&forecast, game, Goal::of(game), 1.0, 3 * PLAN_TICKS).places;
        let mut ahead = game.clone();
        let press = Press::best(game, &places, PLAN_TICKS);
        for (index, &place) in places[..press.ticks].iter().enumerate() {
            let input = press.input(&ahead, index, place);
            self.decided.push_back(input);
            // The caller meets the same error in the real game.
            ahead.step(input).ok();
        }
        self.forecast = Some(Forecast::new(&ahead, Resolution::USUAL, &places[press.ticks..]));
    }
}
