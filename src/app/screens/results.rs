//! How a run went, stage by stage.

use macroquad::math::{Rect, vec2};

use super::NameEntry;
use crate::app::controls::Nav;
use crate::app::menu::{self, MIDDLE, in_row};
use crate::app::play::{Outcome, Tally};
use crate::app::saves::marks;
use crate::app::{App, Flow, Screen};
use crate::audio::Track;
use crate::render::ui::{Style, Ui, grouped, theme};

const WIDTH: f32 = 900.0;

/// The right edge of each column of figures.
const COLUMNS: [f32; 5] = [400.0, 500.0, 610.0, 740.0, 850.0];
const ROW_HEIGHT: f32 = 46.0;

pub struct Results(pub Outcome);

impl Screen for Results {
    fn update(&mut self, app: &mut App) -> Flow {
        let clicked = app.controls.clicked.then_some(Nav::Confirm);
        match menu::sounded(app, app.controls.nav().or(clicked)) {
            Some(Nav::Confirm | Nav::Back) => {
                NameEntry::of(self.0.all_scores.clone(), &app.saves.scores).map_or(Flow::Back, Flow::replace)
            }
            _ => Flow::Stay,
        }
    }

    fn music(&self) -> Option<Track> {
        Some(if self.0.is_whole_dive() { Track::Ending } else { Track::Title })
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, Outcome { score, place, tallies, .. }) = (&app.ui, &self.0);
        menu::draw_heading(app, if score.cleared { "Cleared" } else { "Results" });
        ui.hints(&[(&[app.controls.menu_labels()[0]], "Go on")], menu::HINTS);
        let top = 330.0 - ROW_HEIGHT / 2.0 * tallies.len() as f32;
        let label = format!("SCORE  ·  {}", score.board.difficulty.to_uppercase());
        ui.text(&label, vec2(MIDDLE, top - 110.0), Style::LABEL.centred());
        ui.text(
            &grouped(score.points),
            vec2(MIDDLE, top - 72.0),
            Style::HEADING.color(theme::GOLD).centred(),
        );
        ui.text(
            &marks(score.continues, score.speed),
            vec2(MIDDLE, top - 32.0),
            Style::SMALL.color(theme::ALERT).centred(),
        );
        let bottom = top + ROW_HEIGHT * (tallies.len() + 1) as f32 + 28.0;
        let mut row = Rect { h: ROW_HEIGHT, ..menu::draw_sheet(app, WIDTH, top, bottom) };
        for (x, label) in COLUMNS.into_iter().zip(Tally::LABELS) {
            ui.text(&label.to_uppercase(), in_row(row, x), Style::LABEL.right());
        }
        for tally in tallies {
            row.y += ROW_HEIGHT;
            draw_tally(ui, row, tally);
        }
        if let Some(place) = place {
            let news = if *place == 0 {
                "A new best".into()
            } else {
                format!("Place {} in the high scores", place + 1)
            };
            ui.text(&news, vec2(MIDDLE, bottom + 48.0), Style::LARGE.color(theme::ACCENT).centred());
        }
    }
}

fn draw_tally(ui: &Ui, row: Rect, tally: &Tally) {
    ui.rule(vec2(MIDDLE, row.y), row.w, theme::EDGE);
    ui.text_within(&tally.stage, in_row(row, 22.0), 240.0, Style::LARGE);
    for (x, figure) in COLUMNS.into_iter().zip(tally.figures()) {
        ui.text(&figure, in_row(row, x), Style::BODY.right());
    }
}
