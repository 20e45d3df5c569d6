//! A list to choose from, by keys, pad or mouse.

use macroquad::math::{Rect, Vec2, vec2};

use super::controls::Nav;
use super::{Frame, Scroll, Shell};
use crate::audio::Effect;
use crate::render::ui::{DESIGN, Style, inset, theme};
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
        let pointed = self.rows.iter().position(|row| row.contains(shell.ui.pointer()) && !is_scrolling);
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

    /// Fills `area` with rows of `height`, scrolled to the chosen one. `row` draws each, given its number.
    pub fn draw(
        &mut self,
        frame: &Frame,
        area: Rect,
        height: f32,
        count: usize,
        mut row: impl FnMut(usize, Rect),
    ) {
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

    /// A short menu of words, centred under `top`.
    pub fn draw_words(&mut self, frame: &Frame, top: Vec2, words: &[&str]) {
        let (chosen, area) = (self.chosen, Rect::new(top.x - 150.0, top.y, 300.0, DESIGN.h));
        self.draw(frame, area, WORD_HEIGHT, words.len(), |row, rect| {
            frame.ui.name_within(
                words[row],
                rect.center(),
                rect.w - 24.0,
                row_style(Style::LARGE, row == chosen).centred(),
            );
        });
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
