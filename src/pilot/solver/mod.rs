//! Looks for a run without a hit. It flies each route in the real game, and takes back what leads to a trap.

mod backtrack;
mod style;

use std::collections::VecDeque;

use self::backtrack::Trap;
use self::style::Style;
use super::forecast::{Forecast, steer};
use super::vector::Vector;
use super::{Errand, Log, route};
use crate::level::Error;
use crate::math::{Point, Tick};
use crate::sim::{EventKind, Game, Input, Touch};

/// How much staying under a boss counts, in each attempt at a phase whose time runs out.
const ZEAL: [f32; 3] = [1.0, 4.0, 20.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Cleared,
    /// With the ship's place.
    Trapped(Touch, Point),
    /// A phase ran out of time, with this share of its health left.
    TimedOut(f32),
    Endless,
}

/// The run that got farthest. It includes the tick in which it failed.
#[derive(Debug)]
pub struct Solution {
    pub verdict: Verdict,
    pub inputs: Vec<Input>,
    pub log: Log,
}

/// `report` is called now and then with the game, as far as it has got.
pub fn solve(errand: &Errand, mut report: impl FnMut(&Game)) -> Result<Solution, Error> {
    let mut search = Search::new(errand);
    loop {
        report(&search.now.game);
        if let Some(solution) = search.advance()? {
            return Ok(solution);
        }
    }
}

#[derive(Clone)]
struct Moment {
    game: Game,
    log: Log,
}

struct Search<'a> {
    errand: &'a Errand,
    now: Moment,
    /// What led to `now`.
    inputs: Vec<Input>,
    /// Oldest first.
    checkpoints: VecDeque<Moment>,
    /// Just before the latest boss phase, and how often that has run out of time.
    before_phase: Option<(Moment, usize)>,
    trap: Option<Trap>,
    style: Style,
    forecast: Option<Forecast>,
    /// The rest of the last route.
    guess: Vec<Vector>,
    /// Ticks to fly next. It shrinks where forecasts turn out wrong.
    leg: usize,
}

impl<'a> Search<'a> {
    fn new(errand: &'a Errand) -> Self {
        let now = Moment { game: errand.start(), log: Log::default() };
        Self {
            errand,
            checkpoints: [now.clone()].into(),
            now,
            inputs: Vec::new(),
            before_phase: None,
            trap: None,
            style: Style::USUAL,
            forecast: None,
            guess: Vec::new(),
            leg: Style::USUAL.leg(0),
        }
    }

    /// Finds a route and tries one leg of it.
    fn advance(&mut self) -> Result<Option<Solution>, Error> {
        let (forecast, route) = self.find_route();
        // An attempt that is sure to get no farther than the best one is not worth flying.
        if let Some(doom) = route.doom.filter(|_| forecast.is_certain())
            && let Some(trap) = self.trap.take_if(|trap| self.now.game.tick() + doom as Tick <= trap.tick())
        {
            return Ok(self.try_again(trap.tick(), trap));
        }
        let (mut trial, start) = (self.now.clone(), self.inputs.len());
        let verdict = self.fly(&mut trial, &route.places[..self.leg])?;
        let flown = self.inputs.len() - start;
        let Some(verdict) = verdict else {
            self.forecast = forecast.carried_over(&trial.game, flown as Tick);
            self.guess = route.places[flown..].to_vec();
            self.accept(trial);
            return Ok(None);
        };
        let solution = Solution { verdict, inputs: self.inputs.clone(), log: trial.log };
        self.inputs.truncate(start);
        Ok(match verdict {
            Verdict::Cleared | Verdict::Endless => Some(solution),
            Verdict::TimedOut(_) => self.fight_again(solution),
            // The route itself drew this fire, so it is forecast again along that route.
            Verdict::Trapped(..) if flown > 1 && route.doom.is_none_or(|doom| doom > flown + 2) => {
                (self.leg, self.guess) = (flown / 2, route.places);
                None
            }
            Verdict::Trapped(..) => self.retreat(solution),
        })
    }

    fn find_route(&mut self) -> (Forecast, route::Route) {
        let game = &self.now.game;
        let mut forecast =
            self.forecast.take().unwrap_or_else(|| Forecast::new(game, self.style.gait, &self.guess));
        let left = self.errand.ticks.map_or(usize::MAX, |ticks| (ticks - game.tick()) as usize);
        let (known, sight) = (forecast.frames.len(), self.style.sight(game.tick()).min(left.max(self.leg)));
        forecast.extend_to(sight);
        if let Some(trap) = &mut self.trap {
            trap.work += (sight.saturating_sub(known) * game.bullet_count()) as u64;
        }
        let zeal = ZEAL[self.before_phase.as_ref().map_or(0, |&(_, timeouts)| timeouts)];
        let route = route::find(&forecast, game, self.style.goal(game), zeal, self.leg + 30);
        (forecast, route)
    }

    /// It stops at a verdict, and at the start of a phase.
    fn fly(
        &mut self,
        Moment { game, log }: &mut Moment,
        places: &[Vector],
    ) -> Result<Option<Verdict>, Error> {
        for &place in places {
            let (input, health) = (steer(game, place), game.boss().and_then(|boss| boss.health_share));
            game.step(input)?;
            log.note(game);
            self.inputs.push(input);
            let record = game.record();
            if let Some(touch) = record.last_touch.filter(|_| record.hits > 0) {
                return Ok(Some(Verdict::Trapped(touch, game.ship().position)));
            } else if record.timeouts > 0 && self.errand.ticks.is_none() {
                return Ok(Some(Verdict::TimedOut(health.unwrap_or(1.0))));
            } else if self.errand.is_done(game) {
                return Ok(Some(Verdict::Cleared));
            } else if self.errand.is_overdue(game) {
                return Ok(Some(Verdict::Endless));
            } else if is_phase_announced(game) {
                break;
            }
        }
        Ok(None)
    }
}

fn is_phase_announced(game: &Game) -> bool {
    game.events().iter().any(|event| event.kind == EventKind::PhaseAnnounced)
}
