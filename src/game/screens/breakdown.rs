//! Where a run's points came from, and what was missed.

use macroquad::math::Rect;
use strum::VariantArray;

use super::name_entry::NameEntry;
use crate::audio::Soundtrack;
use crate::game::profile::Profile;
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, Ui, grid_cell, grouped, inset, narrowed, rows, theme};
use crate::shell::menu::{self, in_row};
use crate::shell::{Frame, Screen, Shell, Skin, Transition, page};
use crate::sim::Source;

const WIDTH: f32 = 760.0;
/// Of the rows in each panel.
const MOST_ROWS: f32 = 7.0;

pub struct Breakdown(pub RunSummary);

impl Breakdown {
    fn sum(&self, figure: impl Fn(&StageSummary) -> u64) -> u64 {
        self.0.summaries.iter().map(figure).fold(0, u64::saturating_add)
    }

    /// Those that did not happen are left out.
    fn misses(&self) -> Vec<(&'static str, u64)> {
        let mut counts = vec![
            ("Phase bonuses", self.sum(|stage| stage.missed_bonuses().into())),
            ("Their worth at ×1", self.sum(|stage| stage.ledger.missed_bonuses)),
            ("Points lost to the clock", self.sum(|stage| stage.ledger.forfeited)),
            ("Multipliers lost", self.sum(|stage| stage.broken_chains.into())),
            ("Creatures that got away", self.sum(|stage| stage.ledger.escaped_units.into())),
            ("Items that sank", self.sum(|stage| stage.ledger.sunk_items.into())),
        ];
        counts.retain(|&(_, count)| count > 0);
        counts
    }

    /// Most games pay for no feats, and then have no row for them.
    fn draw_sources(&self, ui: &Ui, panel: Rect) {
        let points_from = |source: Source| self.sum(|stage| stage.ledger.points[source as usize]);
        let sources =
            Source::VARIANTS.iter().filter(|&&source| source != Source::Feats || points_from(source) > 0);
        let first = Rect { h: panel.h / sources.clone().count() as f32, ..panel };
        let total = self.sum(|stage| stage.ledger.earned()).max(1);
        let best = self.0.summaries.iter().map(|stage| stage.best_multiplier).max().unwrap_or(1);
        let flares = self.sum(|stage| stage.flares.into());
        for (&source, row) in sources.zip(rows(first)) {
            let points = points_from(source);
            let label = match source {
                Source::Flares if flares > 0 => format!("Flares: {flares}, up to ×{best}"),
                _ => source.to_string(),
            };
            draw_row(ui, row, &label, points);
            let bar = match ui.is_compact() {
                true => Rect { y: row.center().y + 12.0, h: 3.0, ..row },
                false => Rect::new(row.x + 242.0, row.center().y - 4.0, 280.0, 8.0),
            };
            let color = if source == Source::Flares { theme::GOLD } else { theme::ACCENT };
            ui.bar(bar, points as f32 / total as f32, color);
        }
    }

    fn draw_misses(&self, ui: &Ui, first: Rect) {
        let misses = self.misses();
        let (heading, color) = if misses.is_empty() {
            ("NOTHING WAS MISSED", theme::ACCENT)
        } else {
            ("WHAT WAS MISSED", theme::ALERT)
        };
        ui.text(heading, in_row(first, 0.0), Style::LABEL.color(color));
        misses
            .into_iter()
            .zip(rows(first).skip(1))
            .for_each(|((what, count), row)| draw_row(ui, row, what, count));
    }
}

impl Screen<Profile> for Breakdown {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        match menu::is_dismissed(shell) {
            true => NameEntry::of(self.0.all_scores.clone(), profile)
                .map_or(Transition::Back, Transition::replace),
            false => Transition::Stay,
        }
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, mut room) = (frame.ui, page::draw_dismissable(frame, "Where the points came from"));
        if self.0.score.continues > 0 {
            page::draw_footnote(
                frame,
                &mut room,
                "These count the whole run, though the score started again at each continue.",
            );
        }
        let grid = if ui.is_compact() && !ui.is_upright() { [2, 1] } else { [1, 2] };
        let [sources, misses] = [0, 1].map(|index| {
            let panel = page::draw_panel(frame, inset(grid_cell(room, grid, index), 2.0), WIDTH);
            Rect { h: panel.h / MOST_ROWS, ..narrowed(panel, if ui.is_compact() { 4.0 } else { 18.0 }) }
        });
        self.draw_sources(ui, Rect { h: sources.h * MOST_ROWS, ..sources });
        self.draw_misses(ui, misses);
    }
}

fn draw_row(ui: &Ui, row: Rect, label: &str, figure: u64) {
    let style = if row.w < 400.0 { Style::SMALL } else { Style::BODY };
    let width = ui.text(&grouped(figure), in_row(row, row.w), style.right());
    ui.text_within(label, in_row(row, 0.0), row.w - width - 8.0, style.color(theme::MUTED));
}
