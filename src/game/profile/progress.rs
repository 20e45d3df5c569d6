//! `progress.json`: how far the player has come, and how each stage and phase has gone.

use serde::{Deserialize, Serialize};

use crate::shell::save_file::SaveFile;
use crate::sim::Difficulty;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    format: u32,
    /// Whether the tutorial has been finished.
    pub knows_controls: bool,
    /// From here to the records, all are new in format 2. This says whether the player has ever flared.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    knows_flare: bool,
    /// Whether a run has been through every stage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_cleared: bool,
    /// Those that were last chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ship: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    practice: Option<PracticeSetup>,
    records: Vec<Record>,
}

impl SaveFile for Progress {
    const FILE_NAME: &str = "progress.json";
    const NEWEST_FORMAT: u32 = 3;
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: Self::NEWEST_FORMAT,
            knows_controls: false,
            difficulty: None,
            ship: None,
            knows_flare: false,
            has_cleared: false,
            practice: None,
            records: Vec::new(),
        }
    }
}

/// How the player has set up practice. Whatever is `None` is as the game would have it there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PracticeSetup {
    pub power: Option<u32>,
    pub lives: Option<u32>,
    pub bombs: Option<u32>,
    /// In percent.
    pub speed: Option<u32>,
    pub shows_guide: bool,
    /// This is new in format 3.
    pub retries_on_hit: bool,
}

/// For one boss phase on one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    /// It was won.
    Bronze,
    /// It was won with no hit and no bomb.
    Silver,
    /// The same, with a Flare, where the game has them.
    Gold,
}

/// Something that can be practised. It goes by names, which outlast changes to the order of a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// The stage's file, without its extension.
    pub stage: String,
    /// The name of a phase or a wave, or none for the whole stage.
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
    /// The best so far. It is new in format 2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    medal: Option<Medal>,
}

impl Record {
    /// A clean clear from before there were medals has its silver too.
    pub fn medal(&self) -> Option<Medal> {
        self.medal.max((self.clean_clears > 0).then_some(Medal::Silver))
    }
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

    fn record_to_change(&mut self, challenge: Challenge) -> &mut Record {
        let known = self.records.iter().position(|record| record.challenge == challenge);
        let index = known.unwrap_or_else(|| {
            self.records.push(Record { challenge, tries: 0, clean_clears: 0, medal: None });
            self.records.len() - 1
        });
        &mut self.records[index]
    }

    pub fn add_try(&mut self, challenge: Challenge) {
        let record = self.record_to_change(challenge);
        record.tries = record.tries.saturating_add(1);
    }

    /// `medal` is what a try that has been counted has earned.
    pub fn add_win(&mut self, challenge: Challenge, medal: Medal) {
        self.format = Self::NEWEST_FORMAT;
        let record = self.record_to_change(challenge);
        record.clean_clears = record.clean_clears.saturating_add((medal >= Medal::Silver).into());
        record.medal = record.medal.max(Some(medal));
    }

    pub fn knows_flare(&self) -> bool {
        self.knows_flare
    }

    pub fn learn_flare(&mut self) {
        (self.format, self.knows_flare) = (Self::NEWEST_FORMAT, true);
    }

    pub fn has_cleared(&self) -> bool {
        self.has_cleared
    }

    pub fn note_clear(&mut self) {
        (self.format, self.has_cleared) = (Self::NEWEST_FORMAT, true);
    }

    pub fn practice(&self) -> PracticeSetup {
        self.practice.unwrap_or_default()
    }

    pub fn set_up_practice(&mut self, setup: PracticeSetup) {
        (self.format, self.practice) = (Self::NEWEST_FORMAT, Some(setup));
    }
}
