//! A keyboard on the screen, for a gamepad or a finger.

use crate::audio::Effect;
use crate::render::ui::{Block, Style, TARGET, Ui, grid_cell, inset, picture, split_top, text};
use crate::shell::controls::Nav;
use crate::shell::menu::{draw_highlight, row_style, wrap_index};
use crate::shell::{Hotspots, Shell};
use crate::words::say;

/// They fill rows of 7 and rows of 14.
const LETTERS: &[u8; 42] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.!?'_";
/// They share the last row. Each has the id of a message.
const COMMANDS: [(&str, Stroke); 4] = [
    ("letter-case", Stroke::Case),
    ("space", Stroke::Type(' ')),
    ("delete", Stroke::Type('\x08')),
    ("done", Stroke::Done),
];
const DONE: usize = LETTERS.len() + COMMANDS.len() - 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    /// Backspace is `'\x08'`.
    Type(char),
    Case,
    Done,
}

pub struct LetterGrid {
    /// It counts through the letters, and then the commands.
    cursor: usize,
    is_lower_case: bool,
    keys: Hotspots<usize>,
}

impl Default for LetterGrid {
    fn default() -> Self {
        Self { cursor: DONE, is_lower_case: false, keys: Hotspots::default() }
    }
}

impl LetterGrid {
    pub fn go_to_done(&mut self) {
        self.cursor = DONE;
    }

    /// Returns the key that has been chosen in this frame, if any.
    pub fn update(&mut self, shell: &Shell) -> Option<Stroke> {
        let clicked = self.keys.take_click(shell);
        self.cursor = clicked.unwrap_or(self.cursor);
        match shell.controls.fixed_nav().or(clicked.and(Some(Nav::Confirm)))? {
            Nav::Confirm => {
                let stroke = self.key(self.cursor).1;
                self.is_lower_case ^= stroke == Stroke::Case;
                Some(stroke)
            }
            Nav::Back => None,
            direction => {
                self.cursor = beside(self.cursor, direction, columns(&shell.ui));
                shell.audio.play(Effect::MenuMove, 0.0);
                None
            }
        }
    }

    pub fn block(&self, ui: &Ui) -> Block<'_> {
        let rows = LETTERS.len() / columns(ui);
        picture(0.0, (rows + 1) as f32 * (ui.page().h / 12.0).max(TARGET + 4.0), move |ui, area| {
            let (letters, commands) = split_top(area, area.h - area.h / (rows + 1) as f32);
            for number in 0..=DONE {
                let (place, style) = match number.checked_sub(LETTERS.len()) {
                    Some(command) => (grid_cell(commands, [COMMANDS.len(), 1], command), Style::BODY),
                    None => (grid_cell(letters, [columns(ui), rows], number), Style::LARGE),
                };
                if number == self.cursor {
                    draw_highlight(ui, inset(place, 2.0));
                }
                text(self.key(number).0, row_style(style, number == self.cursor).centred())
                    .lines(1)
                    .draw(ui, place);
                self.keys.add(place, number);
            }
        })
    }

    /// With its label.
    fn key(&self, number: usize) -> (String, Stroke) {
        let Some(&letter) = LETTERS.get(number) else {
            let (label, stroke) = COMMANDS[number - LETTERS.len()];
            return (say!(label), stroke);
        };
        let letter = char::from(if self.is_lower_case { letter.to_ascii_lowercase() } else { letter });
        (letter.into(), Stroke::Type(letter))
    }
}

fn columns(ui: &Ui) -> usize {
    if ui.is_narrow() { 7 } else { 14 }
}

/// The next key in a direction. The grid wraps round.
fn beside(key: usize, direction: Nav, columns: usize) -> usize {
    let rows = LETTERS.len() / columns + 1;
    let width = |row| if row + 1 == rows { COMMANDS.len() } else { columns };
    let (row, column) = (key / columns, key % columns);
    let by = if matches!(direction, Nav::Left | Nav::Up) { -1 } else { 1 };
    if matches!(direction, Nav::Left | Nav::Right) {
        return row * columns + wrap_index(column, by, width(row));
    }
    let next = wrap_index(row, by, rows);
    next * columns + (2 * column + 1) * width(next) / (2 * width(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_wraps_round_and_keeps_its_side_between_letters_and_commands() {
        let around =
            |key, columns| [Nav::Up, Nav::Down, Nav::Left, Nav::Right].map(|way| beside(key, way, columns));
        assert_eq!(around(0, 14), [42, 14, 13, 1]);
        assert_eq!(around(DONE, 14), [40, 12, 44, 42]);
        assert_eq!(around(41, 7), [34, DONE, 40, 35]);
    }
}
