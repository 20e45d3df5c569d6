//! The recordings in the replays folder, by name from the last, which puts the newest first.

use std::cell::LazyCell;
use std::path::PathBuf;

use macroquad::math::Rect;

use crate::game::date;
use crate::game::profile::{Profile, RunKind, file_name, marks};
use crate::math::TICKS_PER_SECOND;
use crate::platform::storage;
use crate::render::ui::{Hint, Style, Ui, grouped, theme};
use crate::replay::{EXTENSION, Summary};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Request, Screen, Shell, Transition, menu, page};

const WIDTH: f32 = 1040.0;

/// Read when its row first comes into sight. None if the file is unusable: choosing it says why.
type LazySummary = LazyCell<Option<Summary>, Box<dyn FnOnce() -> Option<Summary>>>;

pub struct Replays {
    menu: Menu,
    files: Vec<(PathBuf, LazySummary)>,
}

impl Replays {
    pub fn new(profile: &Profile) -> Self {
        let paths = storage::files_in(&profile.replays_folder).into_iter().rev();
        let files = paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION));
        let unread =
            |path: PathBuf| (path.clone(), LazySummary::new(Box::new(move || Summary::open(&path).ok())));
        Self { menu: Menu::default(), files: files.map(unread).collect() }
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

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, folder) = (&frame.ui, self.menu.chosen, &profile.replays_folder);
        let watch: Hint = (&[frame.menu_labels()[0]], "Watch");
        page::draw_page(frame, "Replays", self.files.first().and(Some(watch)).as_slice());
        let place = self.files.get(chosen).map_or(folder, |(path, _)| path).display();
        let or_renamed = if storage::HAS_OPEN_FOLDERS { " or you rename them" } else { "" };
        let note =
            format!("Old runs make way for new ones, unless they have a high score{or_renamed}.\n{place}");
        page::draw_footnote(frame, &note);
        let area = page::draw_panel(frame, WIDTH, 124.0, 614.0);
        if self.files.is_empty() {
            ui.text(
                "Every run that you play will be here",
                area.center(),
                Style::LARGE.color(theme::MUTED).centred(),
            );
        }
        self.menu.draw(frame, area, 42.0, self.files.len(), |number, row| {
            let ((path, summary), style) = (&self.files[number], row_style(Style::BODY, number == chosen));
            let title = match (RunKind::of_file(path), &**summary) {
                (Some(RunKind::Dive), Some(summary)) => {
                    format!(
                        "{}: {}",
                        profile.campaign.file.words.start,
                        summary.levels.last().map_or("", |name| name)
                    )
                }
                (Some(RunKind::Daily), _) => profile.campaign.daily_name().into(),
                (Some(RunKind::Rush), _) => "Boss rush".into(),
                (Some(RunKind::Practice), Some(summary)) => {
                    format!("Practice: {}", place_of(summary))
                }
                (Some(RunKind::Level), Some(summary)) => place_of(summary),
                _ => file_name(&path.with_extension("")),
            };
            ui.text_within(&title, in_row(row, 18.0), 330.0, style);
            match &**summary {
                Some(summary) => draw_summary(ui, row, summary),
                None => drop(ui.text("Cannot be read", in_row(row, 366.0), Style::BODY.color(theme::ALERT))),
            }
        });
    }
}

fn place_of(summary: &Summary) -> String {
    summary.section.clone().unwrap_or_else(|| summary.levels.join(", "))
}

fn draw_summary(ui: &Ui, row: Rect, summary: &Summary) {
    let (muted, seconds) = (Style::BODY.color(theme::MUTED), summary.ticks / TICKS_PER_SECOND);
    ui.text(menu::difficulty_name(summary.difficulty), in_row(row, 366.0), muted);
    ui.text(&format!("{}:{:02}", seconds / 60, seconds % 60), in_row(row, 516.0), muted.right());
    ui.text_within(&grouped(summary.score), in_row(row, 670.0), 140.0, muted.color(theme::GOLD).right());
    let (note, color) = match marks(summary.metadata.continues, summary.metadata.speed_percent) {
        eased if !eased.is_empty() => (eased, theme::ALERT),
        _ if summary.is_interrupted => ("Interrupted".into(), theme::MUTED),
        _ if summary.is_cleared => ("Cleared".into(), theme::ACCENT),
        _ => (String::new(), theme::MUTED),
    };
    ui.text_within(&note, in_row(row, 700.0), 190.0, Style::SMALL.color(color));
    let date = summary.metadata.date.map(date::day).unwrap_or_default();
    ui.text_within(&date, in_row(row, -18.0), 150.0, Style::SMALL.color(theme::MUTED).right());
}
