//! A list to choose from, by keys, pad or mouse, and the frame that menu screens share.

use macroquad::math::{Rect, Vec2, vec2};

use super::App;
use super::controls::Nav;
use crate::audio::Effect;
use crate::render::ui::{DESIGN, Hint, Style, around, inset, theme};
use crate::sim::Difficulty;

/// The middle of the design, from side to side.
pub const MIDDLE: f32 = DESIGN.w / 2.0;
/// Where a screen's hints go.
pub const HINTS: Vec2 = vec2(MIDDLE, 692.0);
/// Of a row in [`Menu::draw_words`].
pub const WORD_HEIGHT: f32 = 46.0;

#[derive(Default)]
pub struct Menu {
    pub chosen: usize,
    /// The first row in sight.
    top: usize,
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
    pub fn navigate(&mut self, app: &App, count: usize) -> Option<Nav> {
        let before = self.chosen;
        let pointed = self.rows.iter().position(|row| row.contains(app.ui.pointer()));
        let clicked = pointed.filter(|_| app.controls.clicked).map(|_| Nav::Confirm);
        if let Some(row) = pointed.filter(|_| app.controls.pointer_moved || app.controls.clicked) {
            self.chosen = self.top + row;
        }
        let nav = app.controls.nav().or(clicked);
        self.chosen = match nav {
            Some(Nav::Up) => stepped(self.chosen, -1, count),
            Some(Nav::Down) => stepped(self.chosen, 1, count),
            _ => self.chosen.min(count.saturating_sub(1)),
        };
        if self.chosen != before {
            app.audio.play(Effect::MenuMove, 0.0);
        }
        sounded(app, nav.filter(|nav| !matches!(nav, Nav::Up | Nav::Down)))
    }

    /// Fills `area` with rows of `height`, scrolled to the chosen one. `row` draws each, given its number.
    pub fn draw(
        &mut self,
        app: &App,
        area: Rect,
        height: f32,
        count: usize,
        mut row: impl FnMut(usize, Rect),
    ) {
        let (ui, in_sight) = (&app.ui, ((area.h / height) as usize).min(count));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(in_sight.max(1)), self.chosen);
        // The list may have become shorter.
        self.top = self.top.min(count - in_sight);
        let place = |row: f32| Rect::new(area.x, area.y + row * height, area.w, height);
        self.rows = (0..in_sight).map(|row| place(row as f32)).collect();
        let goal = (self.chosen - self.top) as f32;
        let highlight = self.highlight.get_or_insert(goal);
        *highlight += (goal - *highlight) * (1.0 - (-28.0 * app.elapsed as f32).exp());
        if count > 0 {
            draw_highlight(app, inset(place(*highlight), 2.0));
        }
        (self.top..count).zip(&self.rows).for_each(|(number, &rect)| row(number, rect));
        if in_sight < count {
            let [start, length] = [self.top, in_sight].map(|rows| area.h * rows as f32 / count as f32);
            ui.rounded(
                Rect::new(area.right() + 6.0, area.y + start, 4.0, length.max(4.0)),
                2.0,
                theme::FAINT,
            );
        }
    }

    /// A short menu of words, centred under `top`.
    pub fn draw_words(&mut self, app: &App, top: Vec2, words: &[&str]) {
        let (chosen, area) = (self.chosen, Rect::new(top.x - 150.0, top.y, 300.0, DESIGN.h));
        self.draw(app, area, WORD_HEIGHT, words.len(), |row, rect| {
            app.ui.text(words[row], rect.center(), lit(Style::LARGE, row == chosen).centred());
        });
    }
}

/// Plays the sound of confirming or going back.
pub fn sounded(app: &App, nav: Option<Nav>) -> Option<Nav> {
    match nav {
        Some(Nav::Confirm) => app.audio.play(Effect::MenuConfirm, 0.0),
        Some(Nav::Back) => app.audio.play(Effect::MenuBack, 0.0),
        _ => {}
    }
    nav
}

pub fn draw_highlight(app: &App, rect: Rect) {
    app.ui.rounded(rect, 9.0, theme::thinned(theme::ACCENT, 0.13));
    app.ui.outline(rect, 9.0, theme::thinned(theme::ACCENT, 0.55));
}

/// `index` moved round a ring of `count`.
pub fn stepped(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The style of a row's main words.
pub fn lit(style: Style, is_chosen: bool) -> Style {
    style.color(if is_chosen { theme::TEXT } else { theme::mixed(theme::MUTED, theme::TEXT, 0.3) })
}

/// The point `x` from the left of a row, or from its right if negative.
pub fn in_row(row: Rect, x: f32) -> Vec2 {
    vec2(if x < 0.0 { row.right() } else { row.x } + x, row.center().y)
}

pub fn draw_heading(app: &App, heading: &str) {
    app.ui.text_within(heading, vec2(MIDDLE, 62.0), 1100.0, Style::HEADING.centred().tracked(0.03));
    app.ui.rule(vec2(MIDDLE, 98.0), 420.0, theme::thinned(theme::ACCENT, 0.7));
}

/// A screen's heading, and its hints with one for going back.
pub fn draw_page(app: &App, heading: &str, hints: &[Hint]) {
    draw_heading(app, heading);
    let back: Hint = (&[app.controls.menu_labels()[1]], "Back");
    app.ui.hints(&[hints, &[back]].concat(), HINTS);
}

/// The whole height of the design, and room for a sheet of `width`.
pub fn column(width: f32) -> Rect {
    around(DESIGN.center(), vec2(width + 32.0, DESIGN.h))
}

/// Draws a panel between two heights, and returns the room inside it.
pub fn draw_sheet(app: &App, width: f32, top: f32, bottom: f32) -> Rect {
    let sheet = Rect::new(MIDDLE - width / 2.0, top, width, bottom - top);
    app.ui.panel(sheet);
    inset(sheet, 14.0)
}

/// A line of explanation above the hints.
pub fn draw_footnote(app: &App, text: &str) {
    app.ui.paragraph(text, Rect::new(190.0, 624.0, 900.0, 44.0), Style::SMALL.color(theme::MUTED).centred());
}

pub fn difficulty_name(difficulty: Difficulty) -> &'static str {
    ["Easy", "Normal", "Hard", "Lunatic"][difficulty as usize]
}

/// The difficulties in a row under a heading, of which left and right choose one.
pub struct Tabs;

impl Tabs {
    pub const HINT: Hint<'static> = (&["Left", "Right"], "Difficulty");

    pub fn navigate(app: &mut App, nav: Option<Nav>) {
        let clicked = |&tab: &Difficulty| app.controls.clicked && Self::place(tab).contains(app.ui.pointer());
        let beside = |by| Difficulty::ALL[stepped(app.difficulty as usize, by, Difficulty::ALL.len())];
        let chosen = match nav {
            Some(Nav::Left) => Some(beside(-1)),
            Some(Nav::Right) => Some(beside(1)),
            _ => Difficulty::ALL.into_iter().find(clicked),
        };
        if let Some(chosen) = chosen {
            app.difficulty = chosen;
            app.audio.play(Effect::MenuMove, 0.0);
        }
    }

    pub fn draw(app: &App) {
        app.ui.rounded(Self::place(app.difficulty), 16.0, theme::thinned(theme::GOLD, 0.14));
        for tab in Difficulty::ALL {
            let color = if tab == app.difficulty { theme::GOLD } else { theme::MUTED };
            app.ui.text(difficulty_name(tab), Self::place(tab).center(), Style::BODY.color(color).centred());
        }
    }

    fn place(tab: Difficulty) -> Rect {
        around(vec2(MIDDLE + (tab as usize as f32 - 1.5) * 124.0, 128.0), vec2(116.0, 32.0))
    }
}
