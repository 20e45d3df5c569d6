//! Signing a high score, by typing or from a grid of letters.

use macroquad::math::{Rect, vec2};

use super::high_scores::HighScores;
use crate::audio::Effect;
use crate::game::profile::{Profile, Score};
use crate::render::ui::{Hint, Style, around, grouped, inset, theme};
use crate::shell::controls::{Device, Nav};
use crate::shell::menu::{row_style, wrap_index};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Transition, menu, page};

const WIDTH: f32 = 700.0;
const LONGEST_NAME: usize = 12;
const LETTERS: [&str; 5] =
    ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz", "0123456789-.!"];
const COLUMNS: usize = 13;
/// The last row, each with the columns that it spans and what it types.
const COMMANDS: [(&str, std::ops::Range<usize>, Option<char>); 3] =
    [("Space", 0..4, Some(' ')), ("Delete", 4..8, Some('\x08')), ("Done", 8..COLUMNS, None)];
const DONE: [usize; 2] = [COLUMNS - 1, LETTERS.len()];

/// The score is on its board already, and each letter is saved as it comes, so closing the window loses nothing.
pub struct NameEntry {
    /// The best of `signed`.
    score: Score,
    signed: Vec<Score>,
    place: usize,
    /// What has been entered. Until then the last name that was used is offered.
    name: Option<String>,
    offered: String,
    /// Whether it goes on to the high scores, or back to the game.
    shows_board: bool,
    /// Column and row.
    cursor: [usize; 2],
}

impl NameEntry {
    /// For all the scores of one run, unless none of them has a place.
    pub fn of(signed: Vec<Score>, profile: &Profile) -> Option<Self> {
        let board = profile.scores.on(&signed.first()?.board);
        let place = board.iter().position(|score| signed.contains(score))?;
        Some(Self {
            score: board[place].clone(),
            signed,
            place,
            name: None,
            offered: profile.scores.latest_name(profile.unsigned()).into(),
            shows_board: true,
            cursor: DONE,
        })
    }

    pub fn before_retry(self) -> Self {
        Self { shows_board: false, ..self }
    }

    fn sign(&mut self, profile: &mut Profile) {
        let name = Some(self.name.as_ref().unwrap_or(&self.offered).trim()).filter(|name| !name.is_empty());
        let name = &name.unwrap_or(profile.unsigned()).to_owned();
        profile.scores.change(|scores| self.signed.iter().for_each(|score| scores.rename(score, name)));
        self.signed.iter_mut().for_each(|score| score.name = name.into());
    }

    fn enter(&mut self, shell: &Shell, profile: &mut Profile, letter: char) {
        let name = self.name.get_or_insert_default();
        match letter {
            '\x08' => drop(name.pop()),
            _ if name.chars().count() < LONGEST_NAME => name.push(letter),
            _ => self.cursor = DONE,
        }
        self.sign(profile);
        shell.audio.play(Effect::Talk, 0.0);
    }

    fn steer(&mut self, shell: &Shell, nav: Nav) {
        let ([column, row], span) = (self.cursor, key_at(self.cursor).1);
        self.cursor = match nav {
            Nav::Left => [wrap_index(span.start, -1, COLUMNS), row],
            Nav::Right => [span.end % COLUMNS, row],
            _ => [column, wrap_index(row, if nav == Nav::Up { -1 } else { 1 }, LETTERS.len() + 1)],
        };
        shell.audio.play(Effect::MenuMove, 0.0);
    }
}

impl Screen<Profile> for NameEntry {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        for letter in shell.controls.typed.chars() {
            self.enter(shell, profile, letter);
            self.cursor = DONE;
        }
        let clicked = cursors().find(|&cursor| shell.is_clicked(place(cursor)));
        self.cursor = clicked.unwrap_or(self.cursor);
        match (shell.controls.fixed_nav().or(clicked.and(Some(Nav::Confirm))), key_at(self.cursor).2) {
            (Some(Nav::Back), _) if shell.controls.device == Device::Pad => {
                self.enter(shell, profile, '\x08')
            }
            (Some(Nav::Confirm), Some(letter)) => self.enter(shell, profile, letter),
            (Some(Nav::Confirm | Nav::Back), _) => {
                shell.audio.play(Effect::MenuConfirm, 0.0);
                self.sign(profile);
                let board = HighScores::showing(&self.score.board, self.place);
                return if self.shows_board { Transition::replace(board) } else { Transition::Back };
            }
            (Some(direction), _) => self.steer(shell, direction),
            (None, _) => {}
        }
        Transition::Stay
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, [confirm, back]) = (&frame.ui, frame.menu_labels());
        page::draw_heading(frame, "A high score");
        let hints: [Hint; 2] = [
            (&[confirm], "Choose"),
            (&[if frame.device == Device::Pad { back } else { "Backspace" }], "Delete"),
        ];
        ui.hints(&hints, page::HINTS);
        let summary = format!("Place {}  ·  {}", self.place + 1, grouped(self.score.points));
        ui.text(&summary, vec2(MIDDLE, 140.0), Style::LARGE.color(theme::GOLD).centred());
        page::draw_footnote(frame, "Type your name, or pick its letters.");
        page::draw_panel(frame, WIDTH, 184.0, 606.0);
        let style =
            Style::HEADING.color(if self.name.is_some() { theme::TEXT } else { theme::MUTED }).centred();
        let width =
            ui.text_within(self.name.as_ref().unwrap_or(&self.offered), vec2(MIDDLE, 240.0), 600.0, style);
        let blink = 0.6 + 0.4 * (frame.now * 5.0).sin() as f32;
        ui.rect(
            Rect::new(MIDDLE + width / 2.0 + 5.0, 220.0, 2.0, 40.0),
            theme::with_opacity(theme::ACCENT, blink),
        );
        ui.rule(vec2(MIDDLE, 278.0), 520.0, theme::EDGE);
        menu::draw_highlight(frame, inset(place(self.cursor), 2.0));
        for cursor in cursors().filter(|&cursor| key_at(cursor).1.start == cursor[0]) {
            let style = row_style(Style::LARGE, place(cursor) == place(self.cursor)).centred();
            ui.text(key_at(cursor).0, place(cursor).center(), style);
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
