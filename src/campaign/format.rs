//! `game.toml`, key for key.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::level::format::{At, Name, NameOr, SheetTable};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameFile {
    pub title: Name,
    /// What its saved data is kept under, in place of its title.
    pub id: Option<Name>,
    pub stages: At<Vec<At<NameOr<StageTable>>>>,
    pub extra: Option<ExtraTable>,
    pub score_attack: Option<ScoreAttack>,
    pub ships: Option<At<Vec<Name>>>,
    pub rules: Option<Name>,
    pub font: Option<Name>,
    #[serde(default)]
    pub title_screen: TitleScreen,
    #[serde(default)]
    pub words: Words,
    #[serde(default)]
    pub difficulty: DifficultyTables,
    #[serde(default)]
    pub theme: ThemeTable,
    /// Each of these two replaces what is built in under its names.
    #[serde(default)]
    pub sprite: BTreeMap<String, At<NameOr<SheetTable>>>,
    #[serde(default)]
    pub sound: BTreeMap<String, Name>,
    pub ending: Option<At<NameOr<Vec<PageTable>>>>,
    pub ending_music: Option<Name>,
    pub ending_loop_from: Option<At<f64>>,
}

#[derive(Debug, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a file's name, or a table such as { file = \"one.toml\", caption = \"Dusk\" }"
)]
pub struct StageTable {
    pub file: Name,
    /// For its title card.
    pub caption: Option<Name>,
}

/// A stage that is played by itself, by those who have cleared the game.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { file = \"extra.toml\" }")]
pub struct ExtraTable {
    pub file: Name,
    pub caption: Option<Name>,
    /// For its entry in the menu.
    pub note: Option<String>,
}

/// A stage that is played by itself for points, with one seed and no continues.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { file = \"rush.toml\", name = \"Rush\" }")]
pub struct ScoreAttack {
    pub file: Name,
    /// This and the next are for its entry in the menu.
    pub name: Name,
    #[serde(default)]
    pub note: String,
    /// Each rank takes so many points.
    #[serde(default)]
    ranks: BTreeMap<String, u64>,
}

impl ScoreAttack {
    /// Returns them from the lowest, each with the points that it takes.
    pub fn ranks(&self) -> Vec<(&str, u64)> {
        let mut ranks = Vec::from_iter(self.ranks.iter().map(|(name, &points)| (&**name, points)));
        ranks.sort_by_key(|&(_, points)| points);
        ranks
    }

    /// Returns the rank that a score has earned.
    pub fn rank(&self, score: u64) -> Option<&str> {
        self.ranks().into_iter().rfind(|&(_, points)| points <= score).map(|(name, _)| name)
    }

    pub fn next_rank(&self, score: u64) -> Option<(&str, u64)> {
        self.ranks().into_iter().find(|&(_, points)| points > score)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of keys for the title screen")]
pub struct TitleScreen {
    pub subtitle: String,
    /// This picture stands in place of the title's letters.
    pub logo: Option<Name>,
    pub background: Option<Name>,
    pub music: Option<Name>,
    pub loop_from: Option<At<f64>>,
    /// The letter of the title, counted from 1, that is drawn as a lantern.
    pub lit_letter: Option<At<usize>>,
    /// Whether the pilot plays the first stage's bosses beside the menu. It does unless this is false.
    pub demo: Option<bool>,
    /// What the menu calls the daily run. Without it there is none.
    pub daily: Option<Name>,
    /// Whether the menus have these.
    pub levels: bool,
    pub stress_mode: bool,
}

/// Each of these takes the place of one of the engine's messages.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of words")]
pub struct Words {
    pub start: Option<String>,
    pub start_note: Option<String>,
    pub difficulty_note: Option<String>,
    pub next_stage: Option<String>,
    /// The name on a score until it is signed.
    pub player: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of colours")]
pub struct ThemeTable {
    pub text: Option<Name>,
    pub dim: Option<Name>,
    pub accent: Option<Name>,
    pub reward: Option<Name>,
    pub warning: Option<Name>,
    pub panel: Option<Name>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a key for each difficulty")]
pub struct DifficultyTables {
    pub easy: CardTable,
    pub normal: CardTable,
    pub hard: CardTable,
    pub lunatic: CardTable,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { text = \"For a first try.\" }")]
pub struct CardTable {
    pub text: Option<String>,
    pub picture: Option<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a page, such as { text = \"The end.\" }")]
pub struct PageTable {
    pub text: Name,
    pub picture: Option<Name>,
    pub background: Option<Name>,
    /// It is shown only to a player who has used a continue, or only to one who has not.
    pub continued: Option<bool>,
}
