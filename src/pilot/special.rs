//! When to press the Special button. The pilot cannot know what that does, so it tries some presses on copies of the game.

use std::ops::Range;

use glam::Vec2;

use super::forecast::steer;
use crate::level::live;
use crate::sim::{EventKind, Game, Input, Source};

/// A press is tried so many ticks before a hit, and a press for gain once in so many ticks.
const LEADS: [usize; 4] = [3, 6, 12, 24];
const TRIED_EVERY: usize = 6;
/// After a press, the way is found again as soon as what that does can be seen.
const SETTLING_TICKS: usize = 3;
/// What a press has set off is given so many ticks to do its damage.
const PAYOFF_TICKS: usize = 120;
/// A crowd is too slow to copy for mere gain.
const MOST_BULLETS_FOR_GAIN: usize = 20_000;

/// The ticks of a way in which the button is down, and how much of that way is worth flying.
#[derive(Clone, Debug)]
pub struct Press {
    held: Range<usize>,
    pub ticks: usize,
}

/// Fields are compared in order, and more is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Outcome {
    survived: usize,
    damage: u64,
    feats: u64,
}

impl Press {
    /// Chooses a press within the first `ticks` of the way through `places`, or none.
    pub fn best(game: &Game, places: &[Vec2], ticks: usize) -> Self {
        let none = Self { held: 0..0, ticks };
        if !game.level().program().uses_special() {
            return none;
        }
        let copy = &mut game.clone();
        let mut best = (none.outcome(game, copy, places), none);
        let survived = best.0.survived;
        let is_doomed = survived < places.len();
        let in_time = LEADS.into_iter().filter(|_| is_doomed).map(|lead| (survived + 1).saturating_sub(lead));
        let for_gain =
            (0..ticks).step_by(TRIED_EVERY).rev().filter(|_| game.bullet_count() <= MOST_BULLETS_FOR_GAIN);
        // The latest comes first, since of two that are as good it has seen more.
        for start in in_time.chain(for_gain) {
            let tap = Self { held: start..start + 1, ticks: ticks.min(start + SETTLING_TICKS) };
            let hold = Self { held: start..places.len(), ticks };
            let can_hold = game.level().program().reads_live(live::SPECIAL);
            for press in [Some(tap), can_hold.then_some(hold)].into_iter().flatten() {
                let outcome = press.outcome(game, copy, places);
                if outcome > best.0 {
                    best = (outcome, press);
                }
            }
        }
        best.1
    }

    pub fn is_made(&self) -> bool {
        self.held.start < self.ticks.min(self.held.end)
    }

    /// Returns the input for tick number `index` of the way, which leads to `place`.
    pub fn input(&self, game: &Game, index: usize, place: Vec2) -> Input {
        let mut input = steer(game, place);
        input.buttons |= if self.held.contains(&index) { Input::SPECIAL } else { 0 };
        input
    }

    /// `copy` is a buffer.
    fn outcome(&self, game: &Game, copy: &mut Game, places: &[Vec2]) -> Outcome {
        copy.clone_from(game);
        copy.setup_mut().is_ghost = true;
        let mut outcome = Outcome::default();
        let mut is_alive = true;
        let payoff = if game.bullet_count() <= MOST_BULLETS_FOR_GAIN { PAYOFF_TICKS } else { 0 };
        for index in 0..places.len() + payoff {
            let health = total_health(copy);
            if copy.step(self.input(copy, index, places[index.min(places.len() - 1)])).is_err() {
                break;
            }
            let is_touched = copy.stats().last_touch.is_some_and(|touch| touch.tick == copy.tick());
            is_alive &= index < places.len() && (!is_touched || copy.view().is_ship_shielded());
            outcome.survived += usize::from(is_alive);
            let is_hurt = copy.events().iter().any(|event| event.kind == EventKind::UnitHit);
            outcome.damage += if is_hurt { health.saturating_sub(total_health(copy)) } else { 0 };
        }
        Outcome { feats: copy.stats().ledger.points[Source::Feats as usize], ..outcome }
    }
}

fn total_health(game: &Game) -> u64 {
    game.view().units().iter().filter_map(|unit| unit.health).map(u64::from).sum()
}
