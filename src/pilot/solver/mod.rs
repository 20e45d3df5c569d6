//! Looks for a run without a hit. It flies each route in the real game, and takes back what leads to a trap.

mod style;

use std::collections::VecDeque;

use self::style::Style;
use super::forecast::{Forecast, steer};
use super::vector::Vector;
use super::{Errand, Log, route};
use crate::level::Error;
use crate::math::{Point, Tick};
use crate::sim::{EventKind, Game, Input, Touch};

/// Ticks that can be taken back.
const MEMORY: Tick = 720;
/// Ticks between the moments that can be gone back to, at least.
const CHECKPOINT_EVERY: Tick = 24;
/// Ticks that the ship must get past a trap to have escaped it.
const ESCAPE: Tick = 45;
/// Attempts at one trap end at whichever of these comes first. The second is bullets times ticks.
const MOST_ATTEMPTS: u32 = 60;
const MOST_WORK: u64 = 1_500_000_000;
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

struct Trap {
    /// The tick of the hit that began the attempts.
    first_met: Tick,
    attempts: u32,
    work: u64,
    farthest: Solution,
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
        if let Some(doom) = route.doom.filter(|_| forecast.is_certain())
            && let Some(trap) =
                self.trap.take_if(|trap| self.inputs.len() + doom <= trap.farthest.inputs.len())
        {
            return Ok(self.try_again(trap.farthest.inputs.len() as Tick, trap));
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

    fn accept(&mut self, moment: Moment) {
        let tick = moment.game.tick();
        if self.trap.take_if(|trap| tick >= trap.farthest.inputs.len() as Tick + ESCAPE).is_some() {
            (self.style, self.forecast) = (Style::USUAL, None);
        }
        let is_new_phase = |(before, _): &(Moment, _)| before.game.section() != moment.game.section();
        if is_phase_announced(&moment.game) && self.before_phase.as_ref().is_none_or(is_new_phase) {
            self.before_phase = Some((moment.clone(), 0));
        }
        self.leg = self.style.leg(tick).min(self.leg * 2);
        let earlier = std::mem::replace(&mut self.now, moment);
        if self
            .checkpoints
            .back()
            .is_none_or(|last| earlier.game.tick() >= last.game.tick() + CHECKPOINT_EVERY)
        {
            self.checkpoints.push_back(earlier);
        }
        while self.checkpoints.get(1).is_some_and(|second| second.game.tick() + MEMORY <= tick) {
            self.checkpoints.pop_front();
        }
    }

    /// Goes back to try another style, or gives up and returns the best attempt.
    fn retreat(&mut self, attempt: Solution) -> Option<Solution> {
        let tick = attempt.inputs.len() as Tick;
        let mut trap = match self.trap.take() {
            None => Trap { first_met: tick, attempts: 0, work: 0, farthest: attempt },
            Some(trap) if attempt.inputs.len() > trap.farthest.inputs.len() => {
                Trap { farthest: attempt, ..trap }
            }
            Some(trap) => trap,
        };
        if trap.farthest.inputs.len() as Tick > trap.first_met + 2 * ESCAPE {
            trap = Trap { first_met: tick, attempts: 0, work: 0, ..trap };
        }
        self.try_again(tick, trap)
    }

    /// From some time before `tick`.
    fn try_again(&mut self, tick: Tick, mut trap: Trap) -> Option<Solution> {
        trap.attempts += 1;
        if trap.attempts > MOST_ATTEMPTS || trap.work > MOST_WORK {
            return Some(trap.farthest);
        }
        let style = Style::for_attempt(trap.attempts, trap.farthest.inputs.len() as Tick);
        let kept = self.checkpoints.partition_point(|moment| moment.game.tick() + style.retreat <= tick);
        self.checkpoints.truncate(kept.max(1));
        self.trap = Some(trap);
        self.resume(style);
        None
    }

    /// Goes back to the start of the phase to fight harder, or gives up.
    fn fight_again(&mut self, attempt: Solution) -> Option<Solution> {
        let Some((before, timeouts)) = self.before_phase.as_mut().filter(|phase| phase.1 + 1 < ZEAL.len())
        else {
            return Some(attempt);
        };
        *timeouts += 1;
        (self.checkpoints, self.trap) = ([before.clone()].into(), None);
        self.resume(Style::USUAL);
        None
    }

    /// From the latest checkpoint.
    fn resume(&mut self, style: Style) {
        self.now = self.checkpoints.back().expect("the oldest is never taken back").clone();
        self.inputs.truncate(self.now.game.tick() as usize);
        self.before_phase.take_if(|(before, _)| before.game.tick() > self.now.game.tick());
        (self.style, self.leg, self.forecast, self.guess) =
            (style, style.leg(self.now.game.tick()), None, Vec::new());
    }
}

fn is_phase_announced(game: &Game) -> bool {
    game.events().iter().any(|event| event.kind == EventKind::PhaseAnnounced)
}
