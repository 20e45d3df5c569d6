//! Dialogue, backgrounds and music.

use crate::level::catalogue::Portrait;
use crate::level::format::{Face, Speaker};

/// What a spawn or a phase changes when its turn comes.
#[derive(Debug, Default, PartialEq)]
pub struct Staging {
    pub dialogue: Vec<Line>,
    /// These index the program's backgrounds and its music.
    pub background: Option<usize>,
    pub music: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Line {
    pub who: Speaker,
    pub face: Face,
    pub text: String,
    /// These take the place of the hero's or the boss's. `Some(None)` shows no portrait.
    pub name: Option<String>,
    pub portrait: Option<Option<Portrait>>,
}
