//! `progress.json`: how far the player has come, and how each stage and phase has gone.

use serde::{Deserialize, Serialize};

use crate::shell::saved::SaveFile;
use crate::sim::Difficulty;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    /// Whether the tutorial has been finished.
    pub knows_controls: bool,
    /// Those that were last chosen. They are new in format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ship: Option<String>,
    records: Vec<Record>,
}

impl SaveFile for Progress {
    const FILE_NAME: &str = "progress.json";
    const NEWEST_FORMAT: u32 = 2;
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: Self::NEWEST_FORMAT,
            knows_controls: false,
            difficulty: None,
            ship: None,
            records: Vec::new(),
        }
    }
}

/// Something that can be practised. It goes by names, which outlast changes to the order of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// The stage's file, without its extension.
    pub stage: String,
    /// The name of a phase, or none for the whole stage.
    pub phase: Option<String>,
    pub difficulty: String,
}

impl Challenge {
    pub fn new(stage: &str, phase: Option<&str>, difficulty: Difficulty) -> Self {
        Self { stage: stage.into(), phase: phase.map(Into::into), difficulty: difficulty.name().into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    challenge: Challenge,
    pub tries: u32,
    /// Tries that were won with no hit and no bomb.
    pub clean_clears: u32,
}

impl Progress {
    /// Until one has been chosen, it is that of the latest record.
    pub fn difficulty(&self) -> Difficulty {
        let name =
            self.difficulty.as_ref().or(self.records.last().map(|record| &record.challenge.difficulty));
        name.and_then(|name| Difficulty::named(name)).unwrap_or_default()
    }

    pub fn choose_difficulty(&mut self, difficulty: Difficulty) {
        (self.format, self.difficulty) = (Self::NEWEST_FORMAT, Some(difficulty.name().into()));
    }

    pub fn ship(&self) -> Option<&str> {
        self.ship.as_deref()
    }

    pub fn choose_ship(&mut self, id: &str) {
        (self.format, self.ship) = (Self::NEWEST_FORMAT, Some(id.into()));
    }

    pub fn record(&self, challenge: &Challenge) -> Option<&Record> {
        self.records.iter().find(|record| record.challenge == *challenge)
    }

    /// What has been reached on one difficulty can be practised on all.
    pub fn has_reached(&self, wanted: &Challenge) -> bool {
        let mut reached = self.records.iter().map(|record| &record.challenge);
        reached.any(|known| known.stage == wanted.stage && known.phase == wanted.phase)
    }

    /// Opens it for practice, and counts no try.
    pub fn reach(&mut self, challenge: Challenge) {
        self.record_to_change(challenge);
    }

    fn record_to_change(&mut self, challenge: Challenge) -> &mut Record {
        let known = self.records.iter().position(|record| record.challenge == challenge);
        let index = known.unwrap_or_else(|| {
            self.records.push(Record { challenge, tries: 0, clean_clears: 0 });
            self.records.len() - 1
        });
        &mut self.records[index]
    }

    pub fn add_try(&mut self, challenge: Challenge, was_clean: bool) {
        let record = self.record_to_change(challenge);
        record.tries = record.tries.saturating_add(1);
        record.clean_clears = record.clean_clears.saturating_add(was_clean.into());
    }
}
