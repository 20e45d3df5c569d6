//! Signing a high score, by typing or from a grid of letters.

use macroquad::math::{Rect, vec2};

use super::high_scores::HighScores;
use super::letter_grid::{LetterGrid, Stroke};
use crate::audio::Effect;
use crate::game::profile::{Profile, Score};
use crate::platform::storage;
use crate::render::ui::{Hint, Style, grouped, split_top, theme};
use crate::replay;
use crate::shell::controls::{Device, Nav};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Transition, page};

const WIDTH: f32 = 700.0;
const LONGEST_NAME: usize = 12;
const KEY_HEIGHT: f32 = 52.0;
/// Of the line that has the name, where there is room.
const NAME_HEIGHT: f32 = 84.0;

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
    letters: LetterGrid,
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
            letters: LetterGrid::default(),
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
            _ => self.letters.go_to_done(),
        }
        self.sign(profile);
        shell.audio.play(Effect::Talk, 0.0);
    }
}

impl Screen<Profile> for NameEntry {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        for letter in shell.controls.typed.chars() {
            self.enter(shell, profile, letter);
            self.letters.go_to_done();
        }
        match (self.letters.update(shell), shell.controls.fixed_nav()) {
            (_, Some(Nav::Back)) if shell.controls.device == Device::Pad => {
                self.enter(shell, profile, '\x08')
            }
            (Some(Stroke::Type(letter)), _) => self.enter(shell, profile, letter),
            (Some(Stroke::Done), _) | (_, Some(Nav::Back)) => {
                shell.audio.play(Effect::MenuConfirm, 0.0);
                self.sign(profile);
                let board = HighScores::showing(&self.score.board, self.place);
                return if self.shows_board { Transition::replace(board) } else { Transition::Back };
            }
            _ => {}
        }
        Transition::Stay
    }

    /// The replay takes the name too. It is whole without one, so a failure is passed over.
    fn close(&mut self, _: &mut Shell, profile: &mut Profile) {
        let Score { name, replay, .. } = &self.signed[0];
        if let Some(path) = replay
            .as_ref()
            .filter(|_| name != profile.unsigned())
            .map(|file| profile.replays_folder.join(file))
            && let Ok(Some(file)) = storage::read(&path, replay::MOST_BYTES)
        {
            replay::with_name(&file, name).and_then(|file| storage::write(&path, &file)).ok();
        }
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, [confirm, back]) = (frame.ui, frame.menu_labels());
        let summary = format!("Place {}  ·  {}", self.place + 1, grouped(self.score.points));
        let mut room = page::draw_heading(frame, if ui.is_compact() { &summary } else { "A high score" });
        if !ui.is_compact() {
            ui.text(&summary, vec2(MIDDLE, room.y + 16.0), Style::LARGE.color(theme::GOLD).centred());
            room = split_top(room, 60.0).1;
        }
        let hints: [Hint; 2] = [
            (&[confirm], "Choose"),
            (&[if frame.device == Device::Pad { back } else { "Backspace" }], "Delete"),
        ];
        ui.hints(&hints, page::foot(ui));
        if ui.shows_hints {
            page::draw_footnote(frame, &mut room, "Type your name, or pick its letters.");
        }
        let rows = LetterGrid::rows(ui) as f32;
        let panel = page::draw_short_panel(frame, room, WIDTH, NAME_HEIGHT + KEY_HEIGHT * rows);
        let (line, keys) = split_top(panel, (panel.h - KEY_HEIGHT * rows).max(36.0));
        let style = if line.h < 60.0 { Style::LARGE } else { Style::HEADING };
        let style = style.color(if self.name.is_some() { theme::TEXT } else { theme::MUTED }).centred();
        let width =
            ui.name_within(self.name.as_ref().unwrap_or(&self.offered), line.center(), line.w - 20.0, style);
        let blink = 0.6 + 0.4 * (frame.now * 5.0).sin() as f32;
        let caret = Rect::new(MIDDLE + width / 2.0 + 5.0, line.y + 0.25 * line.h, 2.0, 0.5 * line.h);
        ui.rect(caret, theme::with_opacity(theme::ACCENT, blink));
        ui.rule(vec2(MIDDLE, line.bottom() - 2.0), line.w, theme::EDGE);
        self.letters.draw(frame, keys);
    }
}
