//! The two columns beside the field.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::inspector::{self, Details};
use super::list::{List, Row};
use super::orders::{Order, Switch};
use super::selection::Selection;
use super::{Preview, tree};
use crate::app::App;
use crate::app::controls::Action;
use crate::app::deck::widgets::{button, cell, draw_hint, rows};
use crate::app::deck::{Bar, clock_time};
use crate::app::menu::{difficulty_name, in_row};
use crate::render::ui::{DESIGN, Hint, Style, grouped, inset, theme};
use crate::replay::MarkKind;
use crate::sim::Difficulty;

pub const LEFT: Rect = Rect { x: 12.0, y: 12.0, w: 360.0, h: Bar::TOP - 22.0 };
pub const RIGHT: Rect = Rect { x: DESIGN.w - 12.0 - LEFT.w, ..LEFT };
/// How long the time that a reload took is shown for.
const NEWS_SECONDS: f64 = 6.0;

#[derive(Default)]
pub struct Lists {
    sections: List,
    /// The section that was last scrolled to.
    revealed: Option<usize>,
    tree: List,
}

/// The stretch of a panel from `top` down.
fn band(panel: Rect, top: f32, height: f32) -> Rect {
    Rect { y: panel.y + top, h: height, ..inset(panel, 16.0) }
}

/// A rule, and under it a label with a note on its right.
fn draw_label(app: &App, panel: Rect, top: f32, label: &str, note: &str) {
    app.ui.rect(band(panel, top, 1.0), theme::EDGE);
    let row = band(panel, top + 6.0, 24.0);
    app.ui.text(label, in_row(row, 0.0), Style::LABEL);
    app.ui.text(note, in_row(row, row.w), Style::SMALL.color(theme::MUTED).right());
}

impl Preview {
    pub(super) fn draw_left(&mut self, app: &App) {
        let (ui, title, state) = (&app.ui, band(LEFT, 14.0, 32.0), band(LEFT, 46.0, 22.0));
        ui.panel(LEFT);
        ui.text_within(self.session.deck.game().level().name(), in_row(title, 0.0), title.w, Style::LARGE);
        let (status, color) = self.status(app);
        let width = ui.text(&status, in_row(state, state.w), Style::SMALL.color(color).right());
        let name = self.session.source.name();
        ui.text_within(&name, in_row(state, 0.0), state.w - width - 10.0, Style::SMALL.color(theme::MUTED));
        for (index, difficulty) in Difficulty::ALL.into_iter().enumerate() {
            let (rect, is_on) =
                (cell(band(LEFT, 78.0, 28.0), index, 4), difficulty == self.session.setup.difficulty);
            let is_clicked = button(app, rect, difficulty_name(difficulty), is_on);
            self.clicked.extend(is_clicked.then_some(Order::Difficulty(difficulty)));
        }
        draw_label(app, LEFT, 118.0, "START FROM", "");
        self.draw_sections(app, band(LEFT, 150.0, 232.0));
        draw_label(app, LEFT, 388.0, "KEYS", "Drag the ship, or right-click");
        draw_keys(app, band(LEFT, 420.0, 27.0));
    }

    pub(super) fn draw_right(&mut self, app: &App) {
        app.ui.panel(RIGHT);
        for (index, (switch, label)) in Switch::LABELLED.into_iter().enumerate() {
            let is_clicked = button(app, cell(band(RIGHT, 16.0, 28.0), index, 4), label, self.is_on(switch));
            self.clicked.extend(is_clicked.then_some(Order::Switch(switch)));
        }
        let game = self.session.deck.game();
        let counts = [
            ("BULLETS", game.bullet_count() as u64),
            ("FIRED", game.fired()),
            ("TOUCHES", game.record().touches),
        ];
        for (index, (label, count)) in counts.into_iter().enumerate() {
            let place = cell(band(RIGHT, 68.0, 0.0), index, 3);
            app.ui.text(label, place.point(), Style::LABEL);
            app.ui.text_within(&grouped(count), place.point() + vec2(0.0, 26.0), place.w, Style::BODY);
        }
        draw_label(app, RIGHT, 118.0, "UNITS AND EMITTERS", "");
        let (rows, area) = (tree::rows(game), band(RIGHT, 150.0, 232.0));
        if rows.is_empty() {
            app.ui.paragraph("None in this tick.", area, Style::SMALL.color(theme::FAINT));
        }
        let chosen = self.selection.map(|selection| selection.origin().map_or(selection, Selection::Emitter));
        self.clicked.extend(self.lists.tree.draw(app, area, &rows, chosen).map(Order::Select));
        draw_label(app, RIGHT, 388.0, "SELECTED", "");
        let details = self.selection.and_then(|selection| Details::of(selection, game));
        inspector::draw(app, band(RIGHT, 422.0, 180.0), details);
    }

    fn status(&self, app: &App) -> (String, Color) {
        match (self.session.progress(), self.session.last_reload) {
            (Some(share), _) => (format!("Running again: {:.0}%", 100.0 * share), theme::GOLD),
            _ if self.session.error().is_some() => ("Error".into(), theme::ALERT),
            _ if self.flying.is_recording => ("Keeping your moves".into(), theme::GOLD),
            (_, Some((ended, seconds))) if app.now - ended < NEWS_SECONDS => {
                (format!("Loaded in {:.0} ms", 1e3 * seconds), theme::ACCENT)
            }
            _ if self.warnings.len() == 1 => ("1 warning".into(), theme::GOLD),
            _ if self.warnings.len() > 1 => (format!("{} warnings", self.warnings.len()), theme::GOLD),
            _ => (String::new(), theme::MUTED),
        }
    }

    fn draw_sections(&mut self, app: &App, area: Rect) {
        let (deck, game) = (&self.session.deck, self.session.deck.game());
        let sections = &game.level().program().sections;
        let whole =
            Row { value: None, depth: 0, name: "The beginning", color: theme::TEXT, note: String::new() };
        let parts = sections.iter().enumerate().map(|(index, section)| {
            let color = if section.phase.is_some() { theme::GOLD } else { theme::TEXT };
            let color = if game.section() == Some(index) { theme::ACCENT } else { color };
            Row {
                value: Some(index),
                depth: section.phase.is_some().into(),
                name: &section.name,
                color,
                note: String::new(),
            }
        });
        let mut rows: Vec<_> = [whole].into_iter().chain(parts).collect();
        for (mark, _) in deck.reel.marks() {
            if let MarkKind::Section(index) = mark.kind {
                rows[index + 1].note = clock_time(mark.tick);
            }
        }
        if std::mem::replace(&mut self.lists.revealed, game.section()) != game.section() {
            self.lists.sections.reveal(game.section().map_or(0, |index| index + 1), area);
        }
        let clicked = self.lists.sections.draw(app, area, &rows, Some(game.setup().section));
        self.clicked.extend(clicked.map(Order::StartFrom));
    }
}

fn draw_keys(app: &App, first: Rect) {
    let fly = [Action::Left, Action::Up, Action::Down, Action::Right].map(|action| app.label(action));
    let arms = [Action::Fire, Action::Bomb].map(|action| app.label(action));
    let hints: [[Hint; 2]; 7] = [
        [(&["Space"], "Pause"), (&fly, "Fly")],
        [(&[",", "."], "One tick"), (&arms, "Fire, bomb")],
        [(&["J", "L"], "5 seconds"), (&["C"], "Clear moves")],
        [(&["-", "="], "Speed"), (&["N"], "Next touch")],
        [(&["PgUp", "PgDn"], "Wave"), (&["1–4"], "Difficulty")],
        [(&["I", "O"], "Loop in, out"), (&["H"], "Hitboxes")],
        [(&["U"], "Loop on, off"), (&["T"], "Paths")],
    ];
    for (pair, row) in hints.into_iter().zip(rows(first)) {
        let left = Rect { w: row.w / 2.0 - 8.0, ..row };
        draw_hint(app, left, pair[0]);
        draw_hint(app, left.offset(Vec2::X * (row.w - left.w)), pair[1]);
    }
}
