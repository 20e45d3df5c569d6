//! How far the search goes back when it fails, and when it gives up.

use super::state::{AGGRESSION, Checkpoint, DeadEnd, Search, Solution, is_phase_announced};
use super::strategy::{MEMORY, Strategy};
use crate::math::Tick;

/// Ticks between the checkpoints that can be gone back to, at least.
const CHECKPOINT_EVERY: Tick = 24;
/// What those checkpoints may take together. Past it the oldest are dropped, and the search cannot go as far back.
const CHECKPOINT_BYTES: usize = 512 << 20;
/// Ticks that the ship must get past a dead end to have escaped it.
const ESCAPE: Tick = 45;
/// Attempts at one dead end end at whichever of these comes first. The second is bullets times ticks.
const MOST_ATTEMPTS: u32 = 60;
const MOST_WORK: u64 = 1_500_000_000;

impl Search<'_> {
    /// Goes on from a checkpoint that was reached without a hit.
    pub(super) fn accept(&mut self, checkpoint: Checkpoint) {
        let tick = checkpoint.game.tick();
        if self.dead_end.take_if(|dead_end| tick >= dead_end.tick() + ESCAPE).is_some() {
            (self.strategy, self.forecast) = (Strategy::USUAL, None);
        }
        let is_new_phase = |(before, _): &(Checkpoint, _)| before.game.section() != checkpoint.game.section();
        if is_phase_announced(&checkpoint.game) && self.before_phase.as_ref().is_none_or(is_new_phase) {
            self.before_phase = Some((checkpoint.clone(), 0));
        }
        self.commitment = self.strategy.commitment(tick).min(self.commitment * 2);
        let earlier = std::mem::replace(&mut self.now, checkpoint);
        let due = self.checkpoints.back().map_or(0, |last| last.game.tick() + CHECKPOINT_EVERY);
        if earlier.game.tick() >= due {
            let room = CHECKPOINT_BYTES / earlier.game.view().snapshot_bytes();
            self.checkpoints.drain(..self.checkpoints.len().saturating_sub(room.saturating_sub(1)));
            self.checkpoints.push_back(earlier);
        }
        while self.checkpoints.get(1).is_some_and(|second| second.game.tick() + MEMORY <= tick) {
            self.checkpoints.pop_front();
        }
    }

    /// Goes back to try another strategy, or gives up and returns the best attempt.
    pub(super) fn retreat(&mut self, attempt: Solution) -> Option<Solution> {
        let tick = attempt.inputs.len() as Tick;
        let mut dead_end = match self.dead_end.take() {
            None => DeadEnd { first_met: tick, attempts: 0, work: 0, farthest: attempt },
            Some(dead_end) if attempt.inputs.len() > dead_end.farthest.inputs.len() => {
                DeadEnd { farthest: attempt, ..dead_end }
            }
            Some(dead_end) => dead_end,
        };
        if dead_end.tick() > dead_end.first_met + 2 * ESCAPE {
            dead_end = DeadEnd { first_met: tick, attempts: 0, work: 0, ..dead_end };
        }
        self.try_again(tick, dead_end)
    }

    /// From some time before `tick`.
    pub(super) fn try_again(&mut self, tick: Tick, mut dead_end: DeadEnd) -> Option<Solution> {
        dead_end.attempts += 1;
        if dead_end.attempts > MOST_ATTEMPTS || dead_end.work > MOST_WORK {
            return Some(dead_end.farthest);
        }
        let strategy = Strategy::for_attempt(dead_end.attempts, dead_end.tick());
        let kept =
            self.checkpoints.partition_point(|checkpoint| checkpoint.game.tick() + strategy.retreat <= tick);
        self.checkpoints.truncate(kept.max(1));
        self.dead_end = Some(dead_end);
        self.resume(strategy);
        None
    }

    /// Goes back to the start of the phase to fight harder, or gives up.
    pub(super) fn fight_again(&mut self, attempt: Solution) -> Option<Solution> {
        let Some((before, timeouts)) =
            self.before_phase.as_mut().filter(|phase| phase.1 + 1 < AGGRESSION.len())
        else {
            return Some(attempt);
        };
        *timeouts += 1;
        (self.checkpoints, self.dead_end) = ([before.clone()].into(), None);
        self.resume(Strategy::USUAL);
        None
    }

    /// From the latest checkpoint.
    fn resume(&mut self, strategy: Strategy) {
        self.now = self.checkpoints.back().expect("the oldest is never taken back").clone();
        self.inputs.truncate(self.now.game.tick() as usize);
        self.before_phase.take_if(|(before, _)| before.game.tick() > self.now.game.tick());
        (self.strategy, self.commitment, self.forecast, self.guess) =
            (strategy, strategy.commitment(self.now.game.tick()), None, Vec::new());
    }
}
