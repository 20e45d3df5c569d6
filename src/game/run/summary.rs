//! The figures by which a stage and a run are remembered.

use crate::game::profile::Score;
use crate::render::ui::grouped;
use crate::sim::{EventKind, Game};

/// One stage's share of a run.
#[derive(Clone, Default)]
pub struct StageSummary {
    pub stage: String,
    points: u64,
    hits: u32,
    bombs: u32,
    grazes: u32,
    phases: u32,
    bonuses: u32,
}

impl StageSummary {
    pub const LABELS: [&str; 5] = ["Score", "Hits", "Bombs", "Bonuses", "Graze"];

    pub(super) fn new(game: &Game) -> Self {
        Self { stage: game.level().name().into(), ..Self::default() }
    }

    /// Counts the last tick, before which the score was `score`.
    pub(super) fn count(&mut self, game: &Game, score: u64) {
        self.points += game.stock().score.saturating_sub(score);
        for event in game.events() {
            match event.kind {
                EventKind::ShipHit => self.hits += 1,
                EventKind::Bomb => self.bombs += 1,
                EventKind::Grazed { bullets } => self.grazes = self.grazes.saturating_add(bullets),
                EventKind::PhaseEnded { bonus, .. } => {
                    self.phases += 1;
                    self.bonuses += u32::from(bonus > 0);
                }
                _ => {}
            }
        }
    }

    /// Hits and bombs so far. A stretch over which it stays the same is clean.
    pub(super) fn mistakes(&self) -> u32 {
        self.hits + self.bombs
    }

    /// In the order of [`Self::LABELS`].
    pub fn figures(&self) -> [String; 5] {
        let [points, hits, bombs, grazes] =
            [self.points, self.hits.into(), self.bombs.into(), self.grazes.into()].map(grouped);
        [points, hits, bombs, format!("{} of {}", self.bonuses, self.phases), grazes]
    }
}

/// A scored run that has ended.
#[derive(Clone)]
pub struct RunSummary {
    pub score: Score,
    /// On its board, from 0.
    pub place: Option<usize>,
    /// With those from before each continue.
    pub all_scores: Vec<Score>,
    pub summaries: Vec<StageSummary>,
}

impl RunSummary {
    pub fn is_whole_dive(&self) -> bool {
        self.score.cleared && self.score.board.level.is_none()
    }
}
