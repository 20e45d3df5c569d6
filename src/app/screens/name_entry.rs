//! Signing a high score, by typing or from a grid of letters.

use macroquad::math::{Rect, vec2};

use super::HighScores;
use crate::app::controls::Nav;
use crate::app::menu::{self, MIDDLE, lit, stepped};
use crate::app::saves::{Score, Scores};
use crate::app::{App, Flow, Screen};
use crate::audio::Effect;
use crate::render::ui::{Hint, Style, around, grouped, inset, theme};

const WIDTH: f32 = 700.0;
const LONGEST_NAME: usize = 12;
const LETTERS: [&str; 5] =
    ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz", "0123456789-.!"];
const COLUMNS: usize = 13;
/// The last row, each with the columns that it spans and what it types.
const COMMANDS: [(&str, std::ops::Range<usize>, Option<char>); 3] =
    [("Space", 0..4, Some(' ')), ("Delete", 4..8, Some('\x08')), ("Done", 8..COLUMNS, None)];
const DONE: [usize; 2] = [COLUMNS - 1, LETTERS.len()];

/// The score is on its board already, under the last name used, so closing the window loses nothing.
pub struct NameEntry {
    /// The best of `signed`.
    score: Score,
    signed: Vec<Score>,
    place: usize,
    /// What has been entered. Until then the score's own name stands.
    name: Option<String>,
    /// Column and row.
    cursor: [usize; 2],
}

impl NameEntry {
    /// For all the scores of one run, unless none of them has a place.
    pub fn of(signed: Vec<Score>, scores: &Scores) -> Option<Self> {
        let board = scores.on(&signed.first()?.board);
        let place = board.iter().position(|score| signed.contains(score))?;
        Some(Self { score: board[place].clone(), signed, place, name: None, cursor: DONE })
    }

    fn enter(&mut self, app: &App, letter: char) {
        let name = self.name.get_or_insert_default();
        match letter {
            '\x08' => drop(name.pop()),
            _ if name.chars().count() < LONGEST_NAME => name.push(letter),
            _ => self.cursor = DONE,
        }
        app.audio.play(Effect::Talk, 0.0);
    }

    fn steer(&mut self, app: &App, nav: Nav) {
        let ([column, row], span) = (self.cursor, key_at(self.cursor).1);
        self.cursor = match nav {
            Nav::Left => [stepped(span.start, -1, COLUMNS), row],
            Nav::Right => [span.end % COLUMNS, row],
            _ => [column, stepped(row, if nav == Nav::Up { -1 } else { 1 }, LETTERS.len() + 1)],
        };
        app.audio.play(Effect::MenuMove, 0.0);
    }
}

impl Screen for NameEntry {
    fn update(&mut self, app: &mut App) -> Flow {
        for letter in app.controls.typed.chars() {
            self.enter(app, letter);
            self.cursor = DONE;
        }
        let clicked =
            cursors().find(|&cursor| app.controls.clicked && place(cursor).contains(app.ui.pointer()));
        self.cursor = clicked.unwrap_or(self.cursor);
        match (app.controls.fixed_nav().or(clicked.and(Some(Nav::Confirm))), key_at(self.cursor).2) {
            (Some(Nav::Back), _) if app.controls.uses_pad => self.enter(app, '\x08'),
            (Some(Nav::Confirm), Some(letter)) => self.enter(app, letter),
            (Some(Nav::Confirm | Nav::Back), _) => {
                app.audio.play(Effect::MenuConfirm, 0.0);
                return Flow::replace(HighScores::showing(&self.score.board, self.place));
            }
            (Some(direction), _) => self.steer(app, direction),
            (None, _) => {}
        }
        Flow::Stay
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, [confirm, back]) = (&app.ui, app.controls.menu_labels());
        menu::draw_heading(app, "A high score");
        let hints: [Hint; 2] =
            [(&[confirm], "Choose"), (&[if app.controls.uses_pad { back } else { "Backspace" }], "Delete")];
        ui.hints(&hints, menu::HINTS);
        let summary = format!("Place {}  ·  {}", self.place + 1, grouped(self.score.points));
        ui.text(&summary, vec2(MIDDLE, 140.0), Style::LARGE.color(theme::GOLD).centred());
        menu::draw_footnote(app, "Type your name, or pick its letters.");
        menu::draw_sheet(app, WIDTH, 184.0, 606.0);
        let style =
            Style::HEADING.color(if self.name.is_some() { theme::TEXT } else { theme::MUTED }).centred();
        let width =
            ui.text_within(self.name.as_ref().unwrap_or(&self.score.name), vec2(MIDDLE, 240.0), 600.0, style);
        let blink = 0.6 + 0.4 * (app.now * 5.0).sin() as f32;
        ui.rect(
            Rect::new(MIDDLE + width / 2.0 + 5.0, 220.0, 2.0, 40.0),
            theme::thinned(theme::ACCENT, blink),
        );
        ui.rule(vec2(MIDDLE, 278.0), 520.0, theme::EDGE);
        menu::draw_highlight(app, inset(place(self.cursor), 2.0));
        for cursor in cursors().filter(|&cursor| key_at(cursor).1.start == cursor[0]) {
            let style = lit(Style::LARGE, place(cursor) == place(self.cursor)).centred();
            ui.text(key_at(cursor).0, place(cursor).center(), style);
        }
    }

    fn close(&mut self, app: &mut App) {
        if let Some(name) = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            app.saves.scores.change(|scores| self.signed.iter().for_each(|score| scores.rename(score, name)));
        }
    }
}

fn cursors() -> impl Iterator<Item = [usize; 2]> {
    (0..=LETTERS.len()).flat_map(|row| (0..COLUMNS).map(move |column| [column, row]))
}

/// Its label, the columns that it spans, and what it types.
fn key_at([column, row]: [usize; 2]) -> (&'static str, std::ops::Range<usize>, Option<char>) {
    match LETTERS.get(row) {
        Some(letters) => (&letters[column..=column], column..column + 1, letters.chars().nth(column)),
        None => COMMANDS.into_iter().find(|(_, span, _)| span.contains(&column)).expect("they span the row"),
    }
}

fn place(cursor: [usize; 2]) -> Rect {
    let span = key_at(cursor).1;
    let column = (span.start + span.end) as f32 / 2.0 - COLUMNS as f32 / 2.0;
    around(
        vec2(MIDDLE + column * 48.0, 322.0 + cursor[1] as f32 * 48.0),
        vec2(span.len() as f32 * 48.0, 48.0),
    )
}
