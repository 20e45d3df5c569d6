//! Looks for a run without a hit. It flies each route in the real game, and takes back what leads to a dead end.

mod backtrack;
mod state;
mod strategy;

use glam::Vec2;

use self::state::{AGGRESSION, Checkpoint, Search, is_phase_announced};
pub use self::state::{Solution, Verdict};
use super::forecast::Forecast;
use super::special::Press;
use super::{Ambition, Scenario, route};
use crate::level::Error;
use crate::math::Tick;
use crate::sim::{Game, Input};

/// `report` is called now and then with the game, as far as it has got.
pub fn solve(scenario: &Scenario, mut report: impl FnMut(&Game)) -> Result<Solution, Error> {
    let mut search = Search::new(scenario);
    loop {
        report(&search.now.game);
        if let Some(solution) = search.advance()? {
            return Ok(solution);
        }
    }
}

impl Search<'_> {
    /// Finds a route and tries the first part of it.
    fn advance(&mut self) -> Result<Option<Solution>, Error> {
        let (forecast, route) = self.find_route();
        // An attempt that is sure to get no farther than the best one is not worth flying.
        if let Some(survival) = route.survival.filter(|_| forecast.is_certain())
            && let Some(dead_end) =
                self.dead_end.take_if(|dead_end| self.now.game.tick() + survival as Tick <= dead_end.tick())
        {
            return Ok(self.try_again(dead_end.tick(), dead_end));
        }
        let (mut trial, start) = (self.now.clone(), self.inputs.len());
        let press = Press::best(&trial.game, &route.places, self.commitment);
        let verdict = self.fly(&mut trial, &route.places[..press.ticks], &press)?;
        let flown = self.inputs.len() - start;
        let Some(verdict) = verdict else {
            self.forecast = forecast.carried_over(&trial.game, flown as Tick).filter(|_| !press.is_made());
            self.guess = route.places[flown..].to_vec();
            self.accept(trial);
            return Ok(None);
        };
        let solution =
            Solution { verdict, inputs: self.inputs.clone(), stock: trial.game.stock(), log: trial.log };
        self.inputs.truncate(start);
        Ok(match verdict {
            Verdict::Cleared | Verdict::Endless => Some(solution),
            Verdict::TimedOut(_) => self.fight_again(solution),
            // The route itself drew this fire, so it is forecast again along that route.
            Verdict::Trapped(..)
                if flown > 1 && route.survival.is_none_or(|survival| survival > flown + 2) =>
            {
                (self.commitment, self.guess) = (flown / 2, route.places);
                None
            }
            Verdict::Trapped(..) => self.retreat(solution),
        })
    }

    fn find_route(&mut self) -> (Forecast, route::Route) {
        let game = &self.now.game;
        let mut forecast = self
            .forecast
            .take()
            .unwrap_or_else(|| Forecast::new(game, self.strategy.resolution, &self.guess));
        let left = self.scenario.ticks.map_or(usize::MAX, |ticks| (ticks - game.tick()) as usize);
        let (known, sight) =
            (forecast.frames.len(), self.strategy.sight(game.tick()).min(left.max(self.commitment)));
        forecast.extend_to(sight);
        if let Some(dead_end) = &mut self.dead_end {
            dead_end.work += (sight.saturating_sub(known) * game.bullet_count()) as u64;
        }
        let aggression = AGGRESSION[self.before_phase.as_ref().map_or(0, |&(_, timeouts)| timeouts)];
        let route = route::find(
            &forecast,
            game,
            self.strategy.goal(game, self.scenario.ambition),
            aggression,
            self.commitment + 30,
        );
        (forecast, route)
    }

    /// It stops at a verdict, and at the start of a phase.
    fn fly(
        &mut self,
        Checkpoint { game, log, flares }: &mut Checkpoint,
        places: &[Vec2],
        press: &Press,
    ) -> Result<Option<Verdict>, Error> {
        for (index, &place) in places.iter().enumerate() {
            let (mut input, health) =
                (press.input(game, index, place), game.view().boss().and_then(|boss| boss.health_share));
            if self.scenario.ambition == Ambition::Score && flares.is_due(game) {
                input.buttons |= Input::FLARE;
            }
            game.step(input)?;
            log.note(game);
            self.inputs.push(input);
            let record = game.stats();
            if let Some(touch) = record.last_touch.filter(|_| record.hits > 0) {
                return Ok(Some(Verdict::Trapped(touch, game.view().ship().position)));
            } else if record.timeouts > 0 && self.scenario.ticks.is_none() {
                return Ok(Some(Verdict::TimedOut(health.unwrap_or(1.0))));
            } else if self.scenario.is_done(game) {
                return Ok(Some(Verdict::Cleared));
            } else if self.scenario.is_overdue(game) {
                return Ok(Some(Verdict::Endless));
            } else if is_phase_announced(game) {
                break;
            }
        }
        Ok(None)
    }
}
