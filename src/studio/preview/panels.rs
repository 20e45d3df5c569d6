//! The two columns beside the field.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use strum::VariantArray;

use super::commands::{PreviewCommand, Toggle};
use super::cost::{self, TickTimer};
use super::inspector::Details;
use super::list::{List, Row};
use super::selection::Selection;
use super::workspace::Workspace;
use super::{inspector, tree};
use crate::render::ui::{Style, inset, rows, theme};
use crate::replay::MarkKind;
use crate::shell::controls::Action;
use crate::shell::menu::{difficulty_name, in_row};
use crate::shell::{Frame, Hotspots, Shell};
use crate::sim::Difficulty;
use crate::studio::transport::clock_time;
use crate::studio::widgets::{cell, draw_button, draw_hint};
use crate::words;

/// How long the time that a reload took is shown for.
const NEWS_SECONDS: f64 = 6.0;

#[derive(Default)]
pub struct Panels {
    pub tick_timer: TickTimer,
    buttons: Hotspots<PreviewCommand>,
    sections: List<Option<usize>>,
    /// The section that was last scrolled to.
    revealed: Option<usize>,
    tree: List<Selection>,
}

/// The stretch of a panel from `top` down.
fn band(panel: Rect, top: f32, height: f32) -> Rect {
    Rect { y: panel.y + top, h: height, ..inset(panel, 16.0) }
}

/// A rule, and under it a label with a note on its right.
fn draw_label(frame: &Frame, panel: Rect, top: f32, label: &str, note: &str) {
    frame.ui.rect(band(panel, top, 1.0), theme::edge());
    let row = band(panel, top + 6.0, 24.0);
    frame.ui.text(label, in_row(row, 0.0), Style::LABEL);
    frame.ui.text(note, in_row(row, row.w), Style::SMALL.color(theme::dim()).right());
}

impl Panels {
    /// What the mouse asks for in this frame.
    pub fn update(&mut self, shell: &Shell) -> Option<PreviewCommand> {
        let (section, selection) = (self.sections.update(shell), self.tree.update(shell));
        let listed = section.map(PreviewCommand::StartFrom).or(selection.map(PreviewCommand::Select));
        self.buttons.take_click(shell).or(listed)
    }

    pub fn draw_left(&mut self, frame: &Frame, panel: Rect, workspace: &Workspace) {
        let (ui, title, state) = (&frame.ui, band(panel, 14.0, 32.0), band(panel, 46.0, 22.0));
        ui.panel(panel);
        ui.text_within(
            workspace.session.transport.game().level().name(),
            in_row(title, 0.0),
            title.w,
            Style::LARGE,
        );
        let (status, color) = status(workspace, frame.now);
        let width = ui.text(&status, in_row(state, state.w), Style::SMALL.color(color).right());
        let name = workspace.session.source.name();
        ui.text_within(&name, in_row(state, 0.0), state.w - width - 10.0, Style::SMALL.color(theme::dim()));
        for (index, difficulty) in Difficulty::ALL.into_iter().enumerate() {
            let (rect, is_on) =
                (cell(band(panel, 78.0, 28.0), index, 4), difficulty == workspace.session.setup.difficulty);
            draw_button(frame, rect, &difficulty_name(difficulty), is_on);
            self.buttons.add(rect, PreviewCommand::Difficulty(difficulty));
        }
        draw_label(frame, panel, 118.0, "START FROM", "");
        self.draw_sections(frame, panel, workspace);
        draw_label(frame, panel, 388.0, "KEYS", "Drag the ship, or right-click");
        draw_keys(frame, band(panel, 420.0, 27.0));
    }

    pub fn draw_right(&mut self, frame: &Frame, panel: Rect, workspace: &Workspace) {
        frame.ui.panel(panel);
        for (index, &toggle) in Toggle::VARIANTS.iter().enumerate() {
            let rect = cell(band(panel, 16.0, 28.0), index, Toggle::VARIANTS.len());
            draw_button(frame, rect, &toggle.to_string(), workspace.is_on(toggle));
            self.buttons.add(rect, PreviewCommand::Toggle(toggle));
        }
        let game = workspace.session.transport.game();
        let counts = [
            ("BULLETS", game.bullet_count() as u64),
            ("FIRED", game.view().fired()),
            ("TOUCHES", game.stats().touches),
        ];
        for (index, (label, count)) in counts.into_iter().enumerate() {
            let place = cell(band(panel, 68.0, 0.0), index, 3);
            frame.ui.text(label, place.point(), Style::LABEL);
            frame.ui.text_within(
                &words::number(count),
                place.point() + vec2(0.0, 26.0),
                place.w,
                Style::BODY,
            );
        }
        draw_label(frame, panel, 118.0, "UNITS AND EMITTERS", "");
        let (rows, area) = (tree::rows(game), band(panel, 150.0, 168.0));
        if rows.is_empty() {
            frame.ui.paragraph("None in this tick.", area, Style::SMALL.color(theme::faint()));
        }
        let chosen =
            workspace.selection.map(|selection| selection.origin().map_or(selection, Selection::Emitter));
        self.tree.draw(frame, area, &rows, chosen);
        draw_label(frame, panel, 324.0, "COSTLIEST", &self.tick_timer.text());
        for (index, (name, percent)) in cost::costliest(game).enumerate() {
            let place = cell(band(panel, 356.0, 24.0), index, cost::NAMED);
            let width = frame.ui.text(
                &format!("{percent}% "),
                in_row(place, 0.0),
                Style::SMALL.color(theme::reward()),
            );
            frame.ui.text_within(name, in_row(place, width), place.w - width, Style::SMALL);
        }
        draw_label(frame, panel, 388.0, "SELECTED", "");
        let details =
            workspace.selection.and_then(|selection| Details::of(selection, &workspace.bullet_names, game));
        inspector::draw(frame, band(panel, 422.0, 180.0), details);
    }

    fn draw_sections(&mut self, frame: &Frame, panel: Rect, workspace: &Workspace) {
        let (transport, game) = (&workspace.session.transport, workspace.session.transport.game());
        let sections = &game.level().program().sections;
        let whole =
            Row { value: None, depth: 0, name: "The beginning", color: theme::text(), note: String::new() };
        let parts = sections.iter().enumerate().map(|(index, section)| {
            let color = if section.phase.is_some() { theme::reward() } else { theme::text() };
            let color = if game.section() == Some(index) { theme::accent() } else { color };
            Row {
                value: Some(index),
                depth: section.phase.is_some().into(),
                name: &section.name,
                color,
                note: String::new(),
            }
        });
        let mut rows: Vec<_> = [whole].into_iter().chain(parts).collect();
        for (mark, _) in transport.stages.marks() {
            if let MarkKind::Section(index) = mark.kind {
                rows[index + 1].note = clock_time(mark.tick);
            }
        }
        if std::mem::replace(&mut self.revealed, game.section()) != game.section() {
            self.sections.reveal(game.section().map_or(0, |index| index + 1));
        }
        self.sections.draw(frame, band(panel, 150.0, 232.0), &rows, Some(game.setup().section));
    }
}

fn status(workspace: &Workspace, now: f64) -> (String, Color) {
    match (workspace.session.progress(), workspace.session.last_reload) {
        (Some(share), _) => (format!("Running again: {:.0}%", 100.0 * share), theme::reward()),
        _ if workspace.session.error().is_some() => ("Error".into(), theme::warning()),
        _ if workspace.recorder.is_recording => ("Keeping your moves".into(), theme::reward()),
        (_, Some((ended, seconds))) if now - ended < NEWS_SECONDS => {
            (format!("Loaded in {:.0} ms", 1e3 * seconds), theme::accent())
        }
        _ if workspace.warnings.len() == 1 => ("1 warning".into(), theme::reward()),
        _ if workspace.warnings.len() > 1 => {
            (format!("{} warnings", workspace.warnings.len()), theme::reward())
        }
        _ => (String::new(), theme::dim()),
    }
}

fn draw_keys(frame: &Frame, first: Rect) {
    let fly = [Action::Left, Action::Up, Action::Down, Action::Right].map(|action| frame.label(action));
    let arms = [Action::Fire, Action::Bomb].map(|action| frame.label(action));
    let (fly, arms) = (fly.each_ref().map(String::as_str), arms.each_ref().map(String::as_str));
    let hints: [[(&[&str], &str); 2]; 7] = [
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
        draw_hint(frame, left, pair[0]);
        draw_hint(frame, left.offset(Vec2::X * (row.w - left.w)), pair[1]);
    }
}
