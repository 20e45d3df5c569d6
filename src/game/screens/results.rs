//! How a run went, stage by stage.

use macroquad::math::{Rect, vec2};

use super::breakdown::Breakdown;
use super::ranks;
use crate::audio::Soundtrack;
use crate::game::profile::{Profile, marks};
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, Ui, grouped, rows, split_top, theme};
use crate::shell::menu::{Entry, in_row};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Scroll, Shell, Skin, Transition, menu, page};

const WIDTH: f32 = 900.0;

/// The right edge of each column of figures.
const COLUMNS: [f32; 5] = [400.0, 500.0, 610.0, 740.0, 850.0];
const ROW_HEIGHT: f32 = 46.0;

pub struct Results {
    run: RunSummary,
    scroll: Scroll,
}

impl Results {
    pub fn new(run: RunSummary) -> Self {
        Self { run, scroll: Scroll::default() }
    }

    /// The score and what there is to say of it, which take the top of `room`.
    fn draw_score(&self, ui: &Ui, profile: &Profile, room: &mut Rect) {
        let RunSummary { score, place, .. } = &self.run;
        let (is_low, mut label) = (room.h < 300.0, score.board.difficulty.to_uppercase());
        label += &match place {
            Some(0) => "  ·  A NEW BEST".into(),
            Some(place) => format!("  ·  PLACE {}", place + 1),
            None => String::new(),
        };
        let (top, rest) = split_top(*room, if is_low { 56.0 } else { 96.0 });
        let at = |share| vec2(MIDDLE, top.y + share * top.h);
        ui.text(
            &label,
            at(0.2),
            Style::LABEL.color(if place.is_some() { theme::ACCENT } else { theme::MUTED }).centred(),
        );
        let style = if is_low { Style::LARGE } else { Style::HEADING };
        let points = ranks::with_rank(profile, &score.board, score.points);
        ui.name_within(&points, at(0.64), top.w, style.color(theme::GOLD).centred());
        *room = rest;
    }
}

impl Screen<Profile> for Results {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        if !self.scroll.update(shell) && menu::is_dismissed(shell) {
            Transition::replace(Breakdown(self.run.clone()))
        } else {
            Transition::Stay
        }
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(if self.run.is_whole_dive() { &skin.ending_music } else { &skin.music }.clone())
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, RunSummary { score, all_scores, summaries, .. }) = (frame.ui, &self.run);
        let mut room = page::draw_dismissable(frame, if score.cleared { "Cleared" } else { "Results" });
        let mut eased = marks(score.continues, score.speed);
        if let [first, _, ..] = &all_scores[..] {
            eased += &format!(". The score before, {}, counts by itself.", grouped(first.points));
        }
        if !eased.is_empty() {
            page::draw_footnote(frame, &mut room, &eased);
        }
        self.draw_score(ui, profile, &mut room);
        let count = summaries.len() as f32;
        // The design squeezes the rows of a game with many stages, since its keys do not scroll them.
        let (heads, height) = match ui.is_compact() {
            true => (0.0, Entry::full_height(ui)),
            false => (ROW_HEIGHT, ROW_HEIGHT.min((room.h - 80.0) / count).max(24.0)),
        };
        let (heads, area) =
            split_top(page::draw_short_panel(frame, room, WIDTH, heads + height * count), heads);
        for (x, label) in COLUMNS.into_iter().zip(StageSummary::LABELS).filter(|_| !ui.is_compact()) {
            ui.text(&label.to_uppercase(), in_row(heads, x), Style::LABEL.right());
        }
        self.scroll.lay_out(area, height, summaries.len());
        for (summary, row) in summaries[self.scroll.rows()].iter().zip(rows(Rect { h: height, ..area })) {
            if ui.is_compact() { draw_entry(ui, row, summary) } else { draw_tally(ui, row, summary) }
        }
        self.scroll.draw(ui);
    }
}

fn draw_entry(ui: &Ui, row: Rect, summary: &StageSummary) {
    let [score, figures @ ..] = summary.figures();
    let labelled = StageSummary::LABELS[1..].iter().zip(figures);
    // Each stays on one line with its label.
    let details =
        Vec::from_iter(labelled.map(|(label, figure)| format!("{label} {figure}").replace(' ', "\u{a0}")));
    let details = &Vec::from_iter(details.iter().map(String::as_str));
    Entry { title: &summary.stage, style: Style::BODY, figure: &score, details }.draw(ui, row);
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
