//! The recordings in the replays folder, by name from the last, which puts the newest first.

use std::cell::LazyCell;
use std::path::PathBuf;

use macroquad::math::Rect;

use crate::app::controls::Nav;
use crate::app::menu::{self, Menu, in_row, lit};
use crate::app::saves::{file_name, marks};
use crate::app::{App, Flow, Screen, date, open};
use crate::math::TICKS_PER_SECOND;
use crate::platform::storage;
use crate::render::ui::{Hint, Style, Ui, grouped, theme};
use crate::replay::{EXTENSION, Summary};

const WIDTH: f32 = 1040.0;

/// Read when its row first comes into sight. None if the file is unusable: choosing it says why.
type LazySummary = LazyCell<Option<Summary>, Box<dyn FnOnce() -> Option<Summary>>>;

pub struct Replays {
    menu: Menu,
    files: Vec<(PathBuf, LazySummary)>,
}

impl Replays {
    pub fn new(app: &App) -> Self {
        let paths = storage::files_in(&app.saves.replays_folder).into_iter().rev();
        let files = paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION));
        let unread =
            |path: PathBuf| (path.clone(), LazySummary::new(Box::new(move || Summary::open(&path).ok())));
        Self { menu: Menu::default(), files: files.map(unread).collect() }
    }
}

impl Screen for Replays {
    fn update(&mut self, app: &mut App) -> Flow {
        match (self.menu.navigate(app, self.files.len()), self.files.get(self.menu.chosen)) {
            (Some(Nav::Back), _) => Flow::Back,
            (Some(Nav::Confirm), Some((path, _))) => Flow::Open(open::file(app, path)),
            _ => Flow::Stay,
        }
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen, folder) = (&app.ui, self.menu.chosen, &app.saves.replays_folder);
        let watch: Hint = (&[app.controls.menu_labels()[0]], "Watch");
        menu::draw_page(app, "Replays", self.files.first().and(Some(watch)).as_slice());
        let place = self.files.get(chosen).map_or(folder, |(path, _)| path).display();
        let or_renamed = if storage::HAS_OPEN_FOLDERS { " or you rename them" } else { "" };
        let note =
            format!("Old runs make way for new ones, unless they have a high score{or_renamed}.\n{place}");
        menu::draw_footnote(app, &note);
        let area = menu::draw_sheet(app, WIDTH, 124.0, 614.0);
        if self.files.is_empty() {
            ui.text(
                "Every run that you play will be here",
                area.center(),
                Style::LARGE.color(theme::MUTED).centred(),
            );
        }
        self.menu.draw(app, area, 42.0, self.files.len(), |number, row| {
            let ((path, summary), style) = (&self.files[number], lit(Style::BODY, number == chosen));
            let name = file_name(path);
            let name = name.strip_suffix(EXTENSION).unwrap_or(&name).trim_end_matches('.');
            let title = match (name.rsplit_once('-').filter(|(stamp, _)| date::is_stamp(stamp)), &**summary) {
                (Some((_, "dive")), Some(summary)) => {
                    format!("Dive: {}", summary.levels.last().map_or("", |name| name))
                }
                (Some((_, "practice")), Some(summary)) => format!("Practice: {}", summary.levels.join(", ")),
                (Some(_), Some(summary)) => summary.levels.join(", "),
                _ => name.to_owned(),
            };
            ui.text_within(&title, in_row(row, 18.0), 330.0, style);
            match &**summary {
                Some(summary) => draw_summary(ui, row, summary),
                None => drop(ui.text("Cannot be read", in_row(row, 366.0), Style::BODY.color(theme::ALERT))),
            }
        });
    }
}

fn draw_summary(ui: &Ui, row: Rect, summary: &Summary) {
    let (muted, seconds) = (Style::BODY.color(theme::MUTED), summary.ticks / TICKS_PER_SECOND);
    ui.text(menu::difficulty_name(summary.difficulty), in_row(row, 366.0), muted);
    ui.text(&format!("{}:{:02}", seconds / 60, seconds % 60), in_row(row, 516.0), muted.right());
    ui.text_within(&grouped(summary.score), in_row(row, 670.0), 140.0, muted.color(theme::GOLD).right());
    let (note, color) = match marks(0, summary.notes.speed_percent) {
        slowed if !slowed.is_empty() => (slowed, theme::ALERT),
        _ if summary.is_interrupted => ("Interrupted".into(), theme::MUTED),
        _ if summary.is_cleared => ("Cleared".into(), theme::ACCENT),
        _ => (String::new(), theme::MUTED),
    };
    ui.text(&note, in_row(row, 700.0), Style::SMALL.color(color));
    let date = summary.notes.date.map(date::day).unwrap_or_default();
    ui.text_within(&date, in_row(row, -18.0), 150.0, Style::SMALL.color(theme::MUTED).right());
}
