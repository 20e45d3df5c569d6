//! The order of the stages and the words of the ending, from `assets/dive.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::level::{Error, Folder, Level, Rules, Zone};

pub static DIVE: LazyLock<Dive> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/dive.toml")).expect("the embedded dive is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dive {
    pub stages: Vec<DiveStage>,
    pub ending: Vec<EndingPage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiveStage {
    /// The name of a built-in level. The player's progress is kept under it.
    pub level: String,
    /// For its title card.
    pub depth: String,
}

impl DiveStage {
    /// Never a file that happens to have the same name.
    pub fn load(&self) -> Result<Level, Error> {
        Level::from_folder(Folder::BuiltIn, &format!("{}.toml", self.level), Rules::default()).0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndingPage {
    pub zone: Zone,
    pub portrait: String,
    pub text: String,
}
