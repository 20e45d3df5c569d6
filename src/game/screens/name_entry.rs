//! Signing a high score, by typing or from a grid of letters.

use macroquad::math::Rect;

use super::high_scores::HighScores;
use super::letter_grid::{LetterGrid, Stroke};
use crate::audio::Effect;
use crate::game::profile::{Profile, Score};
use crate::platform::storage;
use crate::render::ui::{Style, column, rule, text, theme};
use crate::replay;
use crate::shell::controls::{Device, Nav};
use crate::shell::{Frame, Page, Screen, Shell, Transition};
use crate::words::{number, say, translated};

const LONGEST_NAME: usize = 12;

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
        let heading = say!("new-score", place = self.place + 1, points = number(self.score.points));
        let delete = if frame.device == Device::Pad { frame.menu_labels()[1] } else { "Backspace" };
        let name = self.name.clone().unwrap_or_else(|| translated(&self.offered));
        let style =
            Style::HEADING.color(if self.name.is_some() { theme::text() } else { theme::dim() }).centred();
        let width = frame.ui.width(&name, frame.ui.sized(style));
        let line =
            text(name, style).lines(1).least(0.0, frame.ui.sized(style).line_height()).over(|ui, line| {
                let blink = 0.6 + 0.4 * (frame.now * 5.0).sin() as f32;
                let caret =
                    Rect::new(line.center().x + width / 2.0 + 5.0, line.y + 0.15 * line.h, 2.0, 0.7 * line.h);
                ui.rect(caret, theme::with_opacity(theme::accent(), blink));
            });
        let note = if frame.ui.shows_hints { say!("name-advice") } else { String::new() };
        let page =
            Page::new(frame, heading, 700.0).one_way().confirm("choose").hint(&[delete], "delete").note(note);
        page.show(column(2.0, [line, rule(theme::edge()), self.letters.block(frame.ui)]));
    }
}
