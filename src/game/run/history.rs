//! The last seconds of a practice run, to which it can go back.

use std::collections::VecDeque;

use super::StageSummary;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::{EventKind, Game, Input, Status};

const REWIND_TICKS: Tick = 5 * TICKS_PER_SECOND;
/// For so long after a hit, going back counts from the hit.
const HIT_TICKS: Tick = 4 * TICKS_PER_SECOND;
const SNAPSHOT_TICKS: Tick = TICKS_PER_SECOND;
/// Past this, snapshots are further apart, and going back plays further from one.
const MOST_BYTES: usize = 512 << 20;

pub struct History {
    /// Oldest first, and never empty.
    snapshots: VecDeque<(Game, StageSummary)>,
    /// Those since the oldest snapshot.
    inputs: VecDeque<Input>,
    last_hit: Option<Tick>,
}

impl History {
    pub fn new(game: &Game, summary: &StageSummary) -> Self {
        Self { snapshots: [(game.clone(), summary.clone())].into(), inputs: VecDeque::new(), last_hit: None }
    }

    /// Call it after each step.
    pub fn note(&mut self, input: Input, game: &Game, summary: &StageSummary) {
        self.inputs.push_back(input);
        if game.events().iter().any(|event| event.kind == EventKind::ShipHit) {
            self.last_hit = Some(game.tick());
        }
        if !game.tick().is_multiple_of(SNAPSHOT_TICKS) {
            return;
        }
        // Twice as much is kept, so that a second press goes further back.
        let earliest = self.moment(game).saturating_sub(2 * REWIND_TICKS);
        while self.snapshots.get(1).is_some_and(|(second, _)| second.tick() <= earliest) {
            self.inputs.drain(..(self.snapshots[1].0.tick() - self.snapshots[0].0.tick()) as usize);
            self.snapshots.pop_front();
        }
        if self.snapshots.len() < (MOST_BYTES / game.view().snapshot_bytes()).max(2) {
            self.snapshots.push_back((game.clone(), summary.clone()));
        }
    }

    /// The tick of a hit that has only just happened, or that ended the game.
    pub fn recent_hit(&self, game: &Game) -> Option<Tick> {
        self.last_hit.filter(|hit| game.tick() - hit <= HIT_TICKS || game.status() == Status::GameOver)
    }

    fn moment(&self, game: &Game) -> Tick {
        self.recent_hit(game).unwrap_or(game.tick())
    }

    /// The game five seconds before a recent hit, or else before now, as far as it goes back.
    pub fn rewind(&mut self, game: &Game) -> (Game, StageSummary) {
        let oldest = self.snapshots[0].0.tick();
        let wanted = self.moment(game).saturating_sub(REWIND_TICKS).max(oldest);
        self.snapshots.retain(|(snapshot, _)| snapshot.tick() <= wanted);
        self.inputs.truncate((wanted - oldest) as usize);
        self.last_hit = None;
        let (mut game, mut summary) = self.snapshots.back().expect("the oldest stays").clone();
        for &input in self.inputs.range((game.tick() - oldest) as usize..) {
            game.step(input).expect("it has been played before");
            summary.count(&game);
        }
        (game, summary)
    }
}
