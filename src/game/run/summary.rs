//! The figures by which a stage and a run are remembered.

use crate::game::profile::Score;
use crate::sim::{EventKind, Game, Ledger};
use crate::words::{number, say};

/// One stage's share of a run.
#[derive(Clone, Default)]
pub struct StageSummary {
    pub stage: String,
    /// The run's score at the stage's start, or 0 after a continue, and the continues that it had used by then.
    earlier_score: u64,
    continues: u32,
    points: u64,
    hits: u32,
    bombs: u32,
    grazes: u32,
    phases: u32,
    bonuses: u32,
    pub flares: u32,
    /// The mistakes and the Flares before the latest phase began.
    mistakes_before_phase: u32,
    flares_before_phase: u32,
    pub best_multiplier: u32,
    pub broken_chains: u32,
    pub ledger: Ledger,
}

impl StageSummary {
    /// These are the ids of messages.
    pub const LABELS: [&str; 5] = ["points", "hits", "bombs", "bonuses", "graze"];

    pub(super) fn new(game: &Game) -> Self {
        Self {
            stage: game.level().name().into(),
            earlier_score: game.score(),
            continues: game.stock().continues,
            ..Self::default()
        }
    }

    /// Counts the last tick.
    pub(super) fn count(&mut self, game: &Game) {
        if std::mem::replace(&mut self.continues, game.stock().continues) != self.continues {
            self.earlier_score = 0;
        }
        self.points = game.score().saturating_sub(self.earlier_score);
        self.ledger = game.stats().ledger;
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
                EventKind::PhaseBegan => {
                    self.mistakes_before_phase = self.mistakes();
                    self.flares_before_phase = self.flares;
                }
                EventKind::Flare => self.flares += 1,
                EventKind::ChainBroken => self.broken_chains += 1,
                _ => {}
            }
        }
    }

    pub(super) fn mistakes(&self) -> u32 {
        self.hits + self.bombs
    }

    /// Whether the stage has had no hit and no bomb.
    pub(super) fn is_clean(&self) -> bool {
        self.mistakes() == 0
    }

    pub(super) fn is_phase_clean(&self) -> bool {
        self.mistakes() == self.mistakes_before_phase
    }

    pub(super) fn has_flared_in_phase(&self) -> bool {
        self.flares > self.flares_before_phase
    }

    pub fn missed_bonuses(&self) -> u32 {
        self.phases - self.bonuses
    }

    /// In the order of [`Self::LABELS`].
    pub fn figures(&self) -> [String; 5] {
        let [points, hits, bombs, grazes] =
            [self.points, self.hits.into(), self.bombs.into(), self.grazes.into()].map(number::<u64>);
        let bonuses = if self.phases > 0 {
            say!("share", part = self.bonuses, whole = self.phases)
        } else {
            "–".into()
        };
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
