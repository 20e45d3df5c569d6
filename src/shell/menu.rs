//! A list to choose from, by keys, pad or mouse.

use macroquad::math::{Rect, Vec2, vec2};

use super::controls::{Device, Nav};
use super::scroll::Scroll;
use super::{Frame, Hotspots, Shell};
use crate::audio::Effect;
use crate::render::ui::{Block, Style, TARGET, Ui, around, inset, picture, row, text, theme};
use crate::sim::Difficulty;
use crate::words::say;

/// A row of [`Menu::words`] has this size, unless its words need more width or its page has less height.
const WORD: Vec2 = vec2(280.0, 46.0);

#[derive(Default)]
pub struct Menu {
    pub chosen: usize,
    scroll: Scroll,
    /// The row at which the highlight is drawn, on its way to `chosen`.
    highlight: Option<f32>,
    /// Each row in sight, as it was last drawn.
    rows: Vec<Rect>,
    /// Whether its rows are only there to be read. The keys then scroll it, and a click anywhere confirms.
    pub(super) is_inert: bool,
}

impl Menu {
    pub fn at(chosen: usize) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn inert() -> Self {
        Self { is_inert: true, ..Self::default() }
    }

    pub(super) fn top(&self) -> usize {
        self.scroll.rows().start
    }

    /// Moves among `count` rows, and returns any other move.
    pub fn navigate(&mut self, shell: &Shell, count: usize) -> Option<Nav> {
        let (before, is_scrolling) = (self.chosen, self.scroll.update(shell));
        let in_sight = self.scroll.rows();
        if is_scrolling {
            self.chosen = self.chosen.min(in_sight.end.saturating_sub(1)).max(in_sight.start);
        }
        let pointed = self.rows.iter().position(|&row| shell.ui.is_pointed_at(row) && !is_scrolling);
        let is_aimed = pointed.is_some() || self.is_inert && !is_scrolling;
        let clicked = (shell.controls.clicked && is_aimed).then_some(Nav::Confirm);
        if let Some(row) = pointed.filter(|_| shell.controls.pointer_moved || shell.controls.clicked) {
            self.chosen = in_sight.start + row;
        }
        let nav = shell.controls.nav().or(clicked);
        self.chosen = match nav {
            Some(Nav::Up) if self.is_inert => in_sight.start.saturating_sub(1),
            Some(Nav::Down) if self.is_inert => in_sight.end.min(count.saturating_sub(1)),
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
    pub(super) fn draw(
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
        let places = (0..in_sight.len()).map(|row| place(row as f32));
        self.rows = places.clone().filter(|_| !self.is_inert).collect();
        let goal = self.chosen.saturating_sub(in_sight.start) as f32;
        let highlight = self.highlight.get_or_insert(goal);
        *highlight += (goal - *highlight) * (1.0 - (-28.0 * frame.elapsed as f32).exp());
        if !self.rows.is_empty() {
            draw_highlight(frame.ui, inset(place(*highlight), 2.0));
        }
        in_sight.zip(places).for_each(|(number, rect)| row(number, rect));
        self.scroll.draw(frame.ui);
    }

    /// A menu that is only centred words. It scrolls if it is given less than its height.
    pub fn words<'a>(&'a mut self, frame: &'a Frame, words: Vec<String>) -> Block<'a> {
        let (count, least) = (words.len() as f32, frame.ui.spacing().target);
        let word = move |words: &str, is_chosen| {
            text(words, row_style(Style::LARGE, is_chosen).centred()).lines(1).padded(12.0, 0.0)
        };
        let width = words.iter().map(|words| word(words, false).width(frame.ui)).fold(WORD.x, f32::max);
        picture(width, count * WORD.y, move |ui, place| {
            let (chosen, height) = (self.chosen, (place.h / count).clamp(least, WORD.y));
            let area = around(place.center(), place.size().min(vec2(width, height * count + 0.01)));
            self.draw(frame, area, height, words.len(), |number, row| {
                word(&words[number], number == chosen).draw(ui, row)
            });
        })
    }
}

/// A value between two arrows, each of which stands for a step of 1 or -1.
pub fn stepper<'a>(ui: &Ui, value: Block<'a>, arrows: &'a Hotspots<isize>) -> Block<'a> {
    let arrow = |step: isize| {
        picture(TARGET, ui.spacing().target, move |ui, place| {
            ui.arrow(place.center(), Vec2::X * step as f32, 12.0, theme::dim());
            arrows.add(place, step);
        })
    };
    let width = value.width(ui).max(110.0) + 2.0 * TARGET;
    row(0.0, [arrow(-1), value.lines(2).flex(), arrow(1)]).least(width, 0.0)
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

pub fn draw_highlight(ui: &Ui, rect: Rect) {
    ui.rounded(rect, 9.0, theme::with_opacity(theme::accent(), 0.13));
    ui.outline(rect, 9.0, theme::with_opacity(theme::accent(), 0.55));
}

/// `index` moved round a ring of `count`.
pub fn wrap_index(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The style of a row's main words.
pub fn row_style(style: Style, is_chosen: bool) -> Style {
    style.or_color(if is_chosen { theme::text() } else { theme::mix(theme::dim(), theme::text(), 0.3) })
}

/// The point `x` from the left of a row, or from its right if negative.
pub fn in_row(row: Rect, x: f32) -> Vec2 {
    vec2(if x < 0.0 { row.right() } else { row.x } + x, row.center().y)
}

pub fn difficulty_name(difficulty: Difficulty) -> String {
    say!(["easy", "normal", "hard", "lunatic"][difficulty as usize])
}
