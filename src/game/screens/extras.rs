//! The modes and pages that the title screen has no room for.

use super::ErrorScreen;
use super::difficulty::DifficultySelect;
use super::levels::Levels;
use super::medals::Medals;
use super::music_room::MusicRoom;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::Error;
use crate::render::ui::Style;
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Page, Request, Screen, Shell, Transition};
use crate::words::{self, own_or, say};

pub struct Item {
    pub name: String,
    pub note: String,
    pub open: fn(&Profile) -> Transition<Profile>,
}

impl Item {
    /// `id` is that of its message.
    pub fn new(id: &str, open: fn(&Profile) -> Transition<Profile>) -> Self {
        Self { name: say!(id), note: words::note(id), open }
    }
}

/// For a screen that has had to load the game's stages.
pub fn open_or_explain(screen: Result<impl Screen<Profile> + 'static, Error>) -> Transition<Profile> {
    screen.map_or_else(
        |error| Transition::open(ErrorScreen::new("cannot-read-stages", error)),
        Transition::open,
    )
}

fn items(profile: &Profile) -> Vec<Item> {
    let file = &profile.campaign.file;
    let all = [
        Some(Item::new("boss-rush", |profile| {
            Transition::open(DifficultySelect::new(profile, Course::BossRush))
        })),
        // It is listed before it is open, so that the player knows what a clear brings.
        file.extra.as_ref().map(|extra| match profile.has_cleared() {
            true => Item {
                note: own_or(extra.note.as_ref(), "extra-stage-note"),
                ..Item::new("extra-stage", |profile| {
                    Transition::open(DifficultySelect::new(profile, Course::ExtraStage))
                })
            },
            false => Item::new("extra-stage-locked", |_| Transition::Stay),
        }),
        Some(Item::new("medals", |profile| open_or_explain(Medals::new(profile)))),
        Some(Item::new("music-room", |profile| open_or_explain(MusicRoom::new(profile)))),
        file.title_screen
            .levels
            .then(|| Item::new("levels", |profile| Transition::open(Levels::new(profile)))),
        file.title_screen
            .stress_mode
            .then(|| Item::new("stress-mode", |_| Transition::Request(Request::StressMode))),
    ];
    all.into_iter().flatten().collect()
}

#[derive(Default)]
pub struct Extras(Menu);

impl Screen<Profile> for Extras {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let items = items(profile);
        match self.0.navigate(shell, items.len()) {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => (items[self.0.chosen].open)(profile),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let items = items(profile);
        let entry = |row: usize| Entry {
            note: items[row].note.clone(),
            ..Entry::new(&items[row].name, Style::LARGE)
        };
        Page::new(frame, say!("extras"), 800.0)
            .confirm("choose")
            .list(&mut self.0, List::new(items.len(), entry));
    }
}
