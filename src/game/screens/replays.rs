//! The recordings in the replays folder.

use std::cell::LazyCell;
use std::path::PathBuf;

use macroquad::math::Rect;

use super::listing::Listing;
use crate::game::profile::Profile;
use crate::platform::storage;
use crate::render::ui::{Hint, Style, Ui, theme};
use crate::replay::Summary;
use crate::shell::controls::Nav;
use crate::shell::menu::{Entry, Menu, in_row, row_style};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};

const WIDTH: f32 = 1040.0;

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
        let (ui, chosen, folder) = (&frame.ui, self.menu.chosen, &profile.replays_folder);
        let watch: Hint = (&[frame.menu_labels()[0]], "Watch");
        let mut room = page::draw_page(frame, "Replays", self.files.first().and(Some(watch)).as_slice());
        let place = self.files.get(chosen).map_or(folder, |(path, _)| path).display();
        let note = match storage::HAS_OPEN_FOLDERS {
            true => format!(
                "Old runs make way for new ones, unless they have a high score or you rename them.\n{place}"
            ),
            false => "Old runs make way for new ones, unless they have a high score.".into(),
        };
        page::draw_footnote(frame, &mut room, &note);
        let area = page::draw_panel(frame, room, WIDTH);
        if self.files.is_empty() {
            ui.name_within(
                "Every run that you play will be here",
                area.center(),
                area.w,
                Style::LARGE.color(theme::MUTED).centred(),
            );
        }
        let height = if ui.is_compact() { Entry::full_height(ui) } else { 42.0 };
        self.menu.draw(frame, area, height, self.files.len(), |number, row| {
            let ((path, summary), style) = (&self.files[number], row_style(Style::BODY, number == chosen));
            draw_row(ui, row, &Listing::of(path, summary.as_ref(), &profile.campaign), style);
        });
    }
}

fn draw_row(ui: &Ui, row: Rect, listing: &Listing, style: Style) {
    let Listing { title, difficulty, length, score, note, day, .. } = listing;
    if ui.is_compact() {
        return Entry { title, style, figure: score, details: &[difficulty, length, day, note] }
            .draw(ui, row);
    }
    let muted = Style::BODY.color(theme::MUTED);
    ui.text_within(title, in_row(row, 18.0), 330.0, style);
    ui.text(difficulty, in_row(row, 366.0), muted);
    ui.text(length, in_row(row, 516.0), muted.right());
    ui.text_within(score, in_row(row, 670.0), 140.0, muted.color(theme::GOLD).right());
    ui.text_within(note, in_row(row, 700.0), 190.0, Style::SMALL.color(listing.note_color));
    ui.text_within(day, in_row(row, -18.0), 150.0, Style::SMALL.color(theme::MUTED).right());
}
