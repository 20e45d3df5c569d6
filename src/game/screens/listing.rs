//! What a list of replays says of each, in the game and on a page.

use std::path::Path;

use macroquad::color::Color;
use serde::Serialize;

use crate::campaign::Manifest;
use crate::game::date;
use crate::game::profile::{file_name, kind_of_file, marks};
use crate::math::TICKS_PER_SECOND;
use crate::render::ui::theme;
use crate::replay::{RunKind, Summary};
use crate::shell::menu::difficulty_name;
use crate::words::{number, say, translated};

#[derive(Default, Serialize)]
pub struct Listing {
    pub title: String,
    pub difficulty: String,
    pub length: String,
    pub score: String,
    pub day: String,
    pub note: String,
    #[serde(skip)]
    pub note_color: Color,
}

impl Listing {
    /// A file that cannot be read has no `summary`.
    pub fn of(path: &Path, summary: Option<&Summary>, game: &Manifest) -> Self {
        let name = file_name(&path.with_extension(""));
        let Some(summary) = summary else {
            return Self {
                title: name,
                note: say!("replay-unreadable"),
                note_color: theme::warning(),
                ..Self::default()
            };
        };
        let place =
            summary.section.as_ref().or(summary.levels.last()).map_or(String::new(), |name| translated(name));
        let title = match kind_of_file(path) {
            Some(RunKind::Dive) => say!("replay-title", mode = game.start_name(), place = place),
            Some(RunKind::Daily) => game.daily_name(),
            Some(RunKind::Rush) => say!("boss-rush"),
            Some(RunKind::Practice) => say!("replay-title", mode = say!("practice"), place = place),
            Some(RunKind::Level) => place,
            None => name,
        };
        let (note, note_color) = match marks(summary.metadata.continues, summary.metadata.speed_percent) {
            eased if !eased.is_empty() => (eased, theme::warning()),
            _ if summary.is_interrupted => (say!("interrupted"), theme::dim()),
            _ if summary.is_cleared => (say!("cleared"), theme::accent()),
            _ => (String::new(), theme::dim()),
        };
        let seconds = summary.ticks / TICKS_PER_SECOND;
        Self {
            title,
            difficulty: difficulty_name(summary.difficulty),
            length: format!("{}:{:02}", seconds / 60, seconds % 60),
            score: number(summary.score),
            day: summary.metadata.date.map(date::day).unwrap_or_default(),
            note,
            note_color,
        }
    }
}
