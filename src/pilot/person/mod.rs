//! A model of a person: it reacts late, judges only from what is on screen, and steers imprecisely with keys.
//!
//! Its figures are guesses that have not been fitted to people. It ranks waves and phases against one another.

mod choice;
mod perception;
#[cfg(test)]
mod red_tide_tests;
#[cfg(test)]
mod scoring_tests;
mod skill;

use std::collections::VecDeque;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use self::choice::{AT_REST, Manoeuvre, Situation};
pub use self::skill::Skill;
use glam::Vec2;

use super::bearing::Bearing;
use super::goal::Goal;
use super::threats::LaserTracker;
use super::{Log, Scenario};
use crate::level::Error;
use crate::math::Point;
use crate::sim::{Game, Input, Stock};

/// Plays with ships that never run out and without bombs. `None` if the level does not end.
pub fn play(scenario: &Scenario, skill: &'static Skill) -> Result<Option<Log>, Error> {
    let stock = scenario.setup.carried.unwrap_or_else(|| Stock::new(scenario.level.rules()));
    let mut endless_lives = scenario.clone();
    endless_lives.setup.carried = Some(Stock { lives: u32::MAX, ..stock });
    let (mut game, mut log) = (endless_lives.start(), Log::default());
    let mut person = Person::new(skill, scenario.setup.seed);
    while !scenario.is_overdue(&game) {
        game.step(person.input(&game, game.view().ship().position))?;
        log.note(&game);
        if scenario.is_done(&game) {
            return Ok(Some(log));
        }
    }
    Ok(None)
}

/// A second ship that flies among the bullets of someone else's game, as the best of the models would. It touches nothing.
pub struct Guide {
    person: Person,
    pub position: Point,
    /// Its last move.
    pub velocity: Point,
}

impl Guide {
    /// It starts where the game's ship is.
    pub fn new(game: &Game) -> Self {
        let [.., best] = &Skill::ALL;
        Self { person: Person::new(best, 0), position: game.view().ship().position, velocity: Point::ZERO }
    }

    /// Call it before each step of the game.
    pub fn step(&mut self, game: &Game) {
        let (input, level) = (self.person.input(game, self.position), game.level());
        let position = level.ship_bounds().confine(self.position + input.velocity(&level.rules().ship));
        (self.position, self.velocity) = (position, position - self.position);
    }
}

struct Person {
    skill: &'static Skill,
    rng: Xoshiro128PlusPlus,
    /// This says where it would like to be.
    goal: fn(&Game) -> Vec2,
    lasers: LaserTracker,
    /// The keys for the coming ticks. What is seen now can change only those after the reaction time.
    intended: VecDeque<Input>,
    /// What is left of the last manoeuvre after those.
    plan: Manoeuvre,
    held: Input,
}

impl Person {
    fn new(skill: &'static Skill, seed: u64) -> Self {
        Self {
            skill,
            rng: Xoshiro128PlusPlus::seed_from_u64(seed),
            goal: |game| Goal::of(game).place,
            lasers: LaserTracker::default(),
            intended: vec![AT_REST; skill.reaction].into(),
            plan: Manoeuvre { keys: AT_REST, hold: 0 },
            held: AT_REST,
        }
    }

    /// For a ship that is at `position`.
    fn input(&mut self, game: &Game, position: Point) -> Input {
        let capsules = self.lasers.capsules(game);
        if self.intended.len() <= self.skill.reaction {
            let (rules, bounds) = (&game.level().rules().ship, game.level().ship_bounds());
            let moved = |place, keys: &Input| bounds.confine(place + keys.velocity(rules));
            let start = Vec2::from(self.intended.iter().fold(position, moved));
            let threats = perception::threats(game, &capsules, start, self.skill, &mut self.rng);
            let (goal, bounds) = ((self.goal)(game), bounds.into());
            let situation = Situation {
                skill: self.skill,
                rules,
                bearing: Bearing::of(game.level().rules()),
                bounds,
                start,
                goal,
                threats,
            };
            let manoeuvre = situation.choose(self.plan, &mut self.rng);
            self.commit(manoeuvre);
        }
        let wanted = self.intended.pop_front().unwrap_or(AT_REST);
        if self.rng.random::<f32>() < self.skill.promptness {
            self.held = wanted;
        }
        Input { buttons: self.held.buttons | Input::FIRE | Input::SKIP, ..self.held }
    }

    fn commit(&mut self, Manoeuvre { keys, hold }: Manoeuvre) {
        let ticks = self.skill.glance_every;
        self.intended.extend((0..ticks).map(|tick| if tick < hold { keys } else { AT_REST }));
        self.plan =
            Manoeuvre { keys: if hold >= ticks { keys } else { AT_REST }, hold: hold.saturating_sub(ticks) };
    }
}
