//! The figures by which a stage and a run are remembered.

use crate::game::profile::Score;
use crate::render::ui::grouped;
use crate::sim::{EventKind, Game, Ledger};

/// One stage's share of a run.
#[derive(Clone, Default)]
pub struct StageSummary {
    pub stage: String,
    /// The run's, as the HUD last showed it.
    score: u64,
    hits: u32,
    bombs: u32,
    grazes: u32,
    phases: u32,
    bonuses: u32,
    pub flares: u32,
    pub best_multiplier: u32,
    pub broken_chains: u32,
    pub ledger: Ledger,
}

impl StageSummary {
    pub const LABELS: [&str; 5] = ["Score", "Hits", "Bombs", "Bonuses", "Graze"];

    pub(super) fn new(game: &Game) -> Self {
        Self { stage: game.level().name().into(), score: game.score(), ..Self::default() }
    }

    /// Counts the last tick.
    pub(super) fn count(&mut self, game: &Game) {
        (self.score, self.ledger) = (game.score(), game.stats().ledger);
        self.best_multiplier = self.best_multiplier.max(game.stock().multiplier());
        for event in game.events() {
            match event.kind {
                EventKind::ShipHit => self.hits += 1,
                EventKind::Bomb => self.bombs += 1,
                EventKind::Grazed { bullets } => self.grazes = self.grazes.saturating_add(bullets),
                EventKind::PhaseEnded { bonus, .. } => {
                    self.phases += 1;
                    self.bonuses += u32::from(bonus > 0);
                }
                EventKind::Flare => self.flares += 1,
                EventKind::ChainBroken => self.broken_chains += 1,
                _ => {}
            }
        }
    }

    /// Hits and bombs so far. A stretch over which it stays the same is clean.
    pub(super) fn mistakes(&self) -> u32 {
        self.hits + self.bombs
    }

    pub fn missed_bonuses(&self) -> u32 {
        self.phases - self.bonuses
    }

    /// In the order of [`Self::LABELS`].
    pub fn figures(&self) -> [String; 5] {
        let [points, hits, bombs, grazes] =
            [self.score, self.hits.into(), self.bombs.into(), self.grazes.into()].map(grouped);
        let bonuses =
            if self.phases > 0 { format!("{} of {}", self.bonuses, self.phases) } else { "–".into() };
        [points, hits, bombs, bonuses, grazes]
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
        self.score.is_whole_clear()
    }
}
