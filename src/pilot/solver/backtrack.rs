//! What the search remembers, how far it goes back when it fails, and when it gives up.

use super::style::Style;
use super::{Moment, Search, Solution, ZEAL, is_phase_announced};
use crate::math::Tick;

/// Ticks that can be taken back.
pub const MEMORY: Tick = 720;
/// Ticks between the moments that can be gone back to, at least.
const CHECKPOINT_EVERY: Tick = 24;
/// Ticks that the ship must get past a trap to have escaped it.
const ESCAPE: Tick = 45;
/// Attempts at one trap end at whichever of these comes first. The second is bullets times ticks.
const MOST_ATTEMPTS: u32 = 60;
const MOST_WORK: u64 = 1_500_000_000;

/// A place where the ship was hit, and that it has not yet got past.
pub struct Trap {
    /// The tick of the hit that began the attempts.
    first_met: Tick,
    attempts: u32,
    pub work: u64,
    farthest: Solution,
}

impl Trap {
    /// The tick of the hit in the attempt that got farthest.
    pub fn tick(&self) -> Tick {
        self.farthest.inputs.len() as Tick
    }
}

impl Search<'_> {
    /// Goes on from a moment that was reached without a hit.
    pub(super) fn accept(&mut self, moment: Moment) {
        let tick = moment.game.tick();
        if self.trap.take_if(|trap| tick >= trap.tick() + ESCAPE).is_some() {
            (self.style, self.forecast) = (Style::USUAL, None);
        }
        let is_new_phase = |(before, _): &(Moment, _)| before.game.section() != moment.game.section();
        if is_phase_announced(&moment.game) && self.before_phase.as_ref().is_none_or(is_new_phase) {
            self.before_phase = Some((moment.clone(), 0));
        }
        self.leg = self.style.leg(tick).min(self.leg * 2);
        let earlier = std::mem::replace(&mut self.now, moment);
        let due = self.checkpoints.back().map_or(0, |last| last.game.tick() + CHECKPOINT_EVERY);
        if earlier.game.tick() >= due {
            self.checkpoints.push_back(earlier);
        }
        while self.checkpoints.get(1).is_some_and(|second| second.game.tick() + MEMORY <= tick) {
            self.checkpoints.pop_front();
        }
    }

    /// Goes back to try another style, or gives up and returns the best attempt.
    pub(super) fn retreat(&mut self, attempt: Solution) -> Option<Solution> {
        let tick = attempt.inputs.len() as Tick;
        let mut trap = match self.trap.take() {
            None => Trap { first_met: tick, attempts: 0, work: 0, farthest: attempt },
            Some(trap) if attempt.inputs.len() > trap.farthest.inputs.len() => {
                Trap { farthest: attempt, ..trap }
            }
            Some(trap) => trap,
        };
        if trap.tick() > trap.first_met + 2 * ESCAPE {
            trap = Trap { first_met: tick, attempts: 0, work: 0, ..trap };
        }
        self.try_again(tick, trap)
    }

    /// From some time before `tick`.
    pub(super) fn try_again(&mut self, tick: Tick, mut trap: Trap) -> Option<Solution> {
        trap.attempts += 1;
        if trap.attempts > MOST_ATTEMPTS || trap.work > MOST_WORK {
            return Some(trap.farthest);
        }
        let style = Style::for_attempt(trap.attempts, trap.tick());
        let kept = self.checkpoints.partition_point(|moment| moment.game.tick() + style.retreat <= tick);
        self.checkpoints.truncate(kept.max(1));
        self.trap = Some(trap);
        self.resume(style);
        None
    }

    /// Goes back to the start of the phase to fight harder, or gives up.
    pub(super) fn fight_again(&mut self, attempt: Solution) -> Option<Solution> {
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
