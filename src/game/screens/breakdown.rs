//! Where a run's points came from, and what was missed.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::name_entry::NameEntry;
use crate::audio::Soundtrack;
use crate::game::profile::Profile;
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, Ui, grouped, theme};
use crate::shell::menu::{self, in_row};
use crate::shell::{Frame, Screen, Shell, Skin, Transition, page};
use crate::sim::Source;

const WIDTH: f32 = 760.0;
const ROW_HEIGHT: f32 = 36.0;

pub struct Breakdown(pub RunSummary);

impl Breakdown {
    fn sum(&self, figure: impl Fn(&StageSummary) -> u64) -> u64 {
        self.0.summaries.iter().map(figure).fold(0, u64::saturating_add)
    }

    /// Each with what it cost, where that can be told. Those that did not happen are left out.
    fn misses(&self) -> Vec<(&'static str, String)> {
        let counts = [
            ("Phase bonuses", self.sum(|stage| stage.missed_bonuses().into())),
            ("Points lost when time ran out", self.sum(|stage| stage.ledger.forfeited)),
            ("Multipliers lost", self.sum(|stage| stage.broken_chains.into())),
            ("Creatures that got away", self.sum(|stage| stage.ledger.escaped_units.into())),
            ("Items that sank", self.sum(|stage| stage.ledger.sunk_items.into())),
        ];
        let mut misses = counts.map(|(what, count)| (count > 0).then(|| (what, grouped(count))));
        if let Some((_, figure)) = &mut misses[0] {
            *figure += &format!(", worth {} at ×1", grouped(self.sum(|stage| stage.ledger.missed_bonuses)));
        }
        misses.into_iter().flatten().collect()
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

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let ui = &frame.ui;
        page::draw_heading(frame, "Where the points came from");
        if self.0.score.continues > 0 {
            let note = "These count the whole run, though the score started again at each continue.";
            ui.text(note, vec2(page::MIDDLE, 108.0), Style::SMALL.color(theme::MUTED).centred());
        }
        ui.hints(&[(&[frame.menu_labels()[0]], "Go on")], page::HINTS);
        let panel = page::draw_panel(frame, WIDTH, 124.0, 380.0);
        let total = self.sum(|stage| stage.ledger.earned()).max(1);
        let best = self.0.summaries.iter().map(|stage| stage.best_multiplier).max().unwrap_or(1);
        for (&source, row) in Source::VARIANTS.iter().zip(rows(panel)) {
            let (points, flares) = (
                self.sum(|stage| stage.ledger.points[source as usize]),
                self.sum(|stage| stage.flares.into()),
            );
            let label = match source {
                Source::Flares if flares > 0 => format!("Flares: {flares}, up to ×{best}"),
                _ => source.to_string(),
            };
            draw_row(ui, row, &label, &grouped(points));
            let bar = Rect::new(row.x + 260.0, row.center().y - 4.0, 280.0, 8.0);
            ui.bar(
                bar,
                points as f32 / total as f32,
                if source == Source::Flares { theme::GOLD } else { theme::ACCENT },
            );
        }
        let (panel, misses) = (page::draw_panel(frame, WIDTH, 396.0, 652.0), self.misses());
        let mut rows = rows(panel);
        let heading = if misses.is_empty() { "NOTHING WAS MISSED" } else { "WHAT WAS MISSED" };
        rows.next().inspect(|&row| _ = ui.text(heading, in_row(row, 18.0), Style::LABEL.color(theme::ALERT)));
        misses.iter().zip(rows).for_each(|((what, figure), row)| draw_row(ui, row, what, figure));
    }
}

fn rows(panel: Rect) -> impl Iterator<Item = Rect> {
    (0u8..)
        .map(move |row| Rect { h: ROW_HEIGHT, ..panel }.offset(vec2(0.0, 6.0 + ROW_HEIGHT * f32::from(row))))
}

fn draw_row(ui: &Ui, row: Rect, label: &str, figure: &str) {
    ui.text(label, in_row(row, 18.0), Style::BODY.color(theme::MUTED));
    ui.text(figure, in_row(row, -18.0), Style::BODY.right());
}
