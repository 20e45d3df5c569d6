//! How a run went, stage by stage.

use macroquad::math::{Rect, vec2};

use super::breakdown::Breakdown;
use crate::audio::Soundtrack;
use crate::game::profile::{Profile, marks};
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, Ui, grouped, theme};
use crate::shell::menu::in_row;
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Skin, Transition, menu, page};

const WIDTH: f32 = 900.0;

/// The right edge of each column of figures.
const COLUMNS: [f32; 5] = [400.0, 500.0, 610.0, 740.0, 850.0];
const ROW_HEIGHT: f32 = 46.0;
/// The rows of a game with many stages are squeezed into this.
const TABLE_HEIGHT: f32 = 350.0;

pub struct Results(pub RunSummary);

impl Screen<Profile> for Results {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        if menu::is_dismissed(shell) {
            Transition::replace(Breakdown(self.0.clone()))
        } else {
            Transition::Stay
        }
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(if self.0.is_whole_dive() { &skin.ending_music } else { &skin.music }.clone())
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, RunSummary { score, place, all_scores, summaries }) = (&frame.ui, &self.0);
        page::draw_heading(frame, if score.cleared { "Cleared" } else { "Results" });
        ui.hints(&[(&[frame.menu_labels()[0]], "Go on")], page::HINTS);
        let rows = (summaries.len() + 1) as f32;
        let (top, row_height) =
            ((353.0 - ROW_HEIGHT / 2.0 * rows).max(232.0), ROW_HEIGHT.min(TABLE_HEIGHT / rows));
        let label = format!("SCORE  ·  {}", score.board.difficulty.to_uppercase());
        ui.text(&label, vec2(MIDDLE, top - 110.0), Style::LABEL.centred());
        ui.text(
            &grouped(score.points),
            vec2(MIDDLE, top - 72.0),
            Style::HEADING.color(theme::GOLD).centred(),
        );
        let mut eased = marks(score.continues, score.speed);
        if let [first, _, ..] = &all_scores[..] {
            eased += &format!(". The score before continuing, {}, counts by itself.", grouped(first.points));
        }
        ui.text(&eased, vec2(MIDDLE, top - 32.0), Style::SMALL.color(theme::ALERT).centred());
        let bottom = top + row_height * rows + 28.0;
        let mut row = Rect { h: row_height, ..page::draw_panel(frame, WIDTH, top, bottom) };
        for (x, label) in COLUMNS.into_iter().zip(StageSummary::LABELS) {
            ui.text(&label.to_uppercase(), in_row(row, x), Style::LABEL.right());
        }
        for summary in summaries {
            row.y += row.h;
            draw_tally(ui, row, summary);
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

fn draw_tally(ui: &Ui, row: Rect, summary: &StageSummary) {
    ui.rule(vec2(MIDDLE, row.y), row.w, theme::EDGE);
    ui.text_within(
        &summary.stage,
        in_row(row, 22.0),
        240.0,
        if row.h < 34.0 { Style::BODY } else { Style::LARGE },
    );
    for (x, figure) in COLUMNS.into_iter().zip(summary.figures()) {
        ui.text(&figure, in_row(row, x), Style::BODY.right());
    }
}
