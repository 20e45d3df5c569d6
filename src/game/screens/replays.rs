//! The recordings in the replays folder.

use std::cell::LazyCell;
use std::path::PathBuf;

use super::listing::Listing;
use crate::game::profile::Profile;
use crate::platform::storage;
use crate::render::ui::{Style, text, theme};
use crate::replay::Summary;
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Page, Request, Screen, Shell, Transition};
use crate::words::say;

/// Read when its row first comes into sight. None if the file is unusable: choosing it says why.
type LazySummary = LazyCell<Option<Summary>, Box<dyn FnOnce() -> Option<Summary>>>;

pub struct Replays {
    menu: Menu,
    files: Vec<(PathBuf, LazySummary)>,
}

impl Replays {
    pub fn new(profile: &Profile) -> Self {
        let unread =
            |path: PathBuf| (path.clone(), LazySummary::new(Box::new(move || Summary::open(&path).ok())));
        Self { menu: Menu::default(), files: profile.recordings().map(unread).collect() }
    }
}

impl Screen<Profile> for Replays {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match (self.menu.navigate(shell, self.files.len()), self.files.get(self.menu.chosen)) {
            (Some(Nav::Back), _) => Transition::Back,
            (Some(Nav::Confirm), Some((path, _))) => Transition::Request(Request::WatchReplay(path.clone())),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let place = self.files.get(self.menu.chosen).map_or(&profile.replays_folder, |(path, _)| path);
        let note = match storage::HAS_OPEN_FOLDERS && frame.ui.shows_hints {
            true => say!("replays-folder", place = place.display().to_string()),
            false => say!("replays-kept"),
        };
        let entry = |row: usize| {
            let (path, summary) = &self.files[row];
            let Listing { title, difficulty, length, score, note, note_color, day } =
                Listing::of(path, summary.as_ref(), &profile.campaign);
            let [difficulty, length, day] =
                [difficulty, length, day].map(|fact| text(fact, Style::SMALL.dim()));
            Entry {
                details: vec![difficulty, length, day, text(note, Style::SMALL.color(note_color))],
                value: text(score, Style::BODY.color(theme::reward())),
                ..Entry::new(title, Style::BODY)
            }
        };
        let mut list = List::new(self.files.len(), entry);
        (list.is_lazy, list.if_empty) = (true, say!("no-replays"));
        let page = Page::new(frame, say!("replays"), 1040.0).note(note);
        if self.files.is_empty() { page } else { page.confirm("watch").tap("tap-to-watch") }
            .list(&mut self.menu, list);
    }
}
