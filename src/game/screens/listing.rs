//! What a list of replays says of each, in the game and on a page.

use std::path::Path;

use macroquad::color::Color;
use serde::Serialize;

use crate::campaign::Manifest;
use crate::game::date;
use crate::game::profile::{file_name, kind_of_file, marks};
use crate::math::TICKS_PER_SECOND;
use crate::render::ui::{grouped, theme};
use crate::replay::{RunKind, Summary};
use crate::shell::menu::difficulty_name;

#[derive(Default, Serialize)]
pub struct Listing {
    pub title: String,
    pub difficulty: &'static str,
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
                note: "Cannot be read".into(),
                note_color: theme::ALERT,
                ..Self::default()
            };
        };
        let place = summary.section.clone().unwrap_or_else(|| summary.levels.join(", "));
        let title = match kind_of_file(path) {
            Some(RunKind::Dive) => {
                format!("{}: {}", game.file.words.start, summary.levels.last().map_or("", |name| name))
            }
            Some(RunKind::Daily) => game.daily_name().into(),
            Some(RunKind::Rush) => "Boss rush".into(),
            Some(RunKind::Practice) => format!("Practice: {place}"),
            Some(RunKind::Level) => place,
            None => name,
        };
        let (note, note_color) = match marks(summary.metadata.continues, summary.metadata.speed_percent) {
            eased if !eased.is_empty() => (eased, theme::ALERT),
            _ if summary.is_interrupted => ("Interrupted".into(), theme::MUTED),
            _ if summary.is_cleared => ("Cleared".into(), theme::ACCENT),
            _ => (String::new(), theme::MUTED),
        };
        let seconds = summary.ticks / TICKS_PER_SECOND;
        Self {
            title,
            difficulty: difficulty_name(summary.difficulty),
            length: format!("{}:{:02}", seconds / 60, seconds % 60),
            score: grouped(summary.score),
            day: summary.metadata.date.map(date::day).unwrap_or_default(),
            note,
            note_color,
        }
    }
}
