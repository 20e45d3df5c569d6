//! A list to choose from, by keys, pad or mouse.

use macroquad::math::{Rect, Vec2, vec2};

use super::controls::{Device, Nav};
use super::{Frame, Scroll, Shell};
use crate::audio::Effect;
use crate::render::ui::{Style, TARGET, Ui, around, inset, narrowed, split_top, theme};
use crate::sim::Difficulty;

/// Of a row in [`Menu::draw_words`].
pub const WORD_HEIGHT: f32 = 46.0;

#[derive(Default)]
pub struct Menu {
    pub chosen: usize,
    scroll: Scroll,
    /// The row at which the highlight is drawn, on its way to `chosen`.
    highlight: Option<f32>,
    /// Each row in sight, as it was last drawn.
    rows: Vec<Rect>,
}

impl Menu {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// Moves among `count` rows, and returns any other move.
    pub fn navigate(&mut self, shell: &Shell, count: usize) -> Option<Nav> {
        let (before, is_scrolling) = (self.chosen, self.scroll.update(shell));
        let in_sight = self.scroll.rows();
        if is_scrolling {
            self.chosen = self.chosen.min(in_sight.end.saturating_sub(1)).max(in_sight.start);
        }
        let pointed = self.rows.iter().position(|&row| shell.ui.is_pointed_at(row) && !is_scrolling);
        let clicked = pointed.filter(|_| shell.controls.clicked).map(|_| Nav::Confirm);
        if let Some(row) = pointed.filter(|_| shell.controls.pointer_moved || shell.controls.clicked) {
            self.chosen = in_sight.start + row;
        }
        let nav = shell.controls.nav().or(clicked);
        self.chosen = match nav {
            Some(Nav::Up) => wrap_index(self.chosen, -1, count),
            Some(Nav::Down) => wrap_index(self.chosen, 1, count),
            _ => self.chosen.min(count.saturating_sub(1)),
        };
        if self.chosen != before {
            shell.audio.play(Effect::MenuMove, 0.0);
        }
        with_sound(shell, nav.filter(|nav| !matches!(nav, Nav::Up | Nav::Down)))
    }

    /// The same, for a list that shows a picture of the chosen row. A finger's first tap on a row only chooses it.
    pub fn navigate_showing(&mut self, shell: &Shell, count: usize) -> Option<Nav> {
        let (before, nav) = (self.chosen, self.navigate(shell, count));
        nav.filter(|_| shell.controls.device != Device::Touch || self.chosen == before)
    }

    /// Fills `area` with rows of `height`, scrolled to the chosen one. `row` draws each, given its number.
    /// On a compact screen a row is at least as high as a finger needs.
    pub fn draw(
        &mut self,
        frame: &Frame,
        area: Rect,
        height: f32,
        count: usize,
        mut row: impl FnMut(usize, Rect),
    ) {
        let height = if frame.ui.is_compact() { height.max(TARGET) } else { height };
        self.scroll.lay_out(area, height, count);
        self.scroll.reveal(self.chosen);
        let in_sight = self.scroll.rows();
        let place = |row: f32| Rect::new(area.x, area.y + row * height, area.w, height);
        self.rows = (0..in_sight.len()).map(|row| place(row as f32)).collect();
        let goal = (self.chosen - in_sight.start) as f32;
        let highlight = self.highlight.get_or_insert(goal);
        *highlight += (goal - *highlight) * (1.0 - (-28.0 * frame.elapsed as f32).exp());
        if count > 0 {
            draw_highlight(frame, inset(place(*highlight), 2.0));
        }
        in_sight.zip(&self.rows).for_each(|(number, &rect)| row(number, rect));
        self.scroll.draw(frame.ui);
    }

    /// A short menu of words, centred in `area` from its top.
    pub fn draw_words(&mut self, frame: &Frame, area: Rect, words: &[&str]) {
        let (chosen, area) = (self.chosen, narrowed(area, (area.w / 2.0 - 150.0).max(0.0)));
        self.draw(
            frame,
            area,
            WORD_HEIGHT.min(area.h / words.len() as f32 - 0.01),
            words.len(),
            |row, rect| {
                frame.ui.name_within(
                    words[row],
                    rect.center(),
                    rect.w - 24.0,
                    row_style(Style::LARGE, row == chosen).centred(),
                );
            },
        );
    }
}

/// A row of a compact list: a title with a figure on its right, and under them what a wide table has columns for.
pub struct Entry<'a> {
    pub title: &'a str,
    pub style: Style,
    pub figure: &'a str,
    pub details: &'a [&'a str],
}

impl Entry<'_> {
    /// Of a row whose details have one line.
    pub const HEIGHT: f32 = 54.0;

    /// Of a row whose details need the width of a phone on its side.
    pub fn full_height(ui: &Ui) -> f32 {
        Self::HEIGHT + if ui.is_narrow() { Style::SMALL.line_height() } else { 0.0 }
    }

    pub fn draw(&self, ui: &Ui, row: Rect) {
        let (row, small) = (narrowed(row, 10.0), Style::SMALL.color(theme::MUTED));
        let details =
            Vec::from_iter(self.details.iter().copied().filter(|detail| !detail.is_empty())).join(" · ");
        let lines = ui.lines(&details, Rect { h: row.h - 28.0, ..row }, small).len() as f32;
        let (first, below) =
            split_top(around(row.center(), vec2(row.w, 24.5 + lines * small.line_height())), 24.0);
        let figure = ui.text(self.figure, in_row(first, first.w), Style::BODY.color(theme::GOLD).right());
        ui.name_within(self.title, in_row(first, 0.0), first.w - figure - 8.0, self.style);
        ui.paragraph(&details, below, small);
    }
}

/// Plays the sound of confirming or going back.
pub fn with_sound(shell: &Shell, nav: Option<Nav>) -> Option<Nav> {
    match nav {
        Some(Nav::Confirm) => shell.audio.play(Effect::MenuConfirm, 0.0),
        Some(Nav::Back) => shell.audio.play(Effect::MenuBack, 0.0),
        _ => {}
    }
    nav
}

/// For a page with nothing to choose, which a confirmation, a click or going back all leave.
pub fn is_dismissed(shell: &Shell) -> bool {
    let nav = shell.controls.nav().or(shell.controls.clicked.then_some(Nav::Confirm));
    matches!(with_sound(shell, nav), Some(Nav::Confirm | Nav::Back))
}

pub fn draw_highlight(frame: &Frame, rect: Rect) {
    frame.ui.rounded(rect, 9.0, theme::with_opacity(theme::ACCENT, 0.13));
    frame.ui.outline(rect, 9.0, theme::with_opacity(theme::ACCENT, 0.55));
}

/// `index` moved round a ring of `count`.
pub fn wrap_index(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The style of a row's main words.
pub fn row_style(style: Style, is_chosen: bool) -> Style {
    style.color(if is_chosen { theme::TEXT } else { theme::mix(theme::MUTED, theme::TEXT, 0.3) })
}

/// The point `x` from the left of a row, or from its right if negative.
pub fn in_row(row: Rect, x: f32) -> Vec2 {
    vec2(if x < 0.0 { row.right() } else { row.x } + x, row.center().y)
}

pub fn difficulty_name(difficulty: Difficulty) -> &'static str {
    ["Easy", "Normal", "Hard", "Lunatic"][difficulty as usize]
}
