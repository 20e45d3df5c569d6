//! The best runs on each difficulty, of the whole game and of whatever else has any.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::difficulty_tabs::DifficultyTabs;
use crate::audio::Effect;
use crate::game::date;
use crate::game::profile::{Board, PLACES, Profile, Score, marks};
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, grouped, theme};
use crate::shell::controls::{Device, Nav, Press};
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};
use crate::sim::Difficulty;

const WIDTH: f32 = 1040.0;
/// A click or a tap on the heading goes to the next board.
const HEADING: Rect = Rect { x: 240.0, y: 20.0, w: 800.0, h: 80.0 };

pub struct HighScores {
    menu: Menu,
    /// Its difficulty means nothing, since the tabs choose that.
    board: Board,
}

impl Default for HighScores {
    fn default() -> Self {
        Self::showing(&Board::new(None, Difficulty::default()), 0)
    }
}

impl HighScores {
    pub fn showing(board: &Board, place: usize) -> Self {
        Self { menu: Menu::at(place), board: board.on_difficulty(Difficulty::default()) }
    }

    fn scores<'a>(&self, profile: &'a Profile) -> Vec<&'a Score> {
        profile.scores.on(&self.board.on_difficulty(profile.difficulty()))
    }

    fn heading(&self, profile: &Profile) -> String {
        match &self.board {
            Board { level: Some(level), .. } => format!("High scores: {level}"),
            Board { day: Some(day), .. } => format!("{}: {day}", profile.campaign.daily_name()),
            Board { is_boss_rush: true, .. } => "High scores: boss rush".into(),
            _ => "High scores".into(),
        }
    }
}

/// The whole game's, then each other that has a score. The daily ones come last, from the latest.
fn boards(profile: &Profile) -> Vec<Board> {
    let scored = profile.scores.all().iter().map(|score| score.board.on_difficulty(Difficulty::default()));
    let mut boards = Vec::from_iter(BTreeSet::from_iter(scored.chain([HighScores::default().board])));
    boards.sort_by_key(|board| {
        (board.day.is_some(), Reverse(board.day.clone()), board.level.clone(), !board.has_present_scoring)
    });
    boards
}

impl Screen<Profile> for HighScores {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let is_tapped = shell.is_clicked(HEADING);
        if is_tapped
            || matches!(
                shell.controls.press(),
                Some(Press::Key(KeyCode::Tab) | Press::Button(PadButton::North))
            )
        {
            let mut boards = boards(profile);
            let shown = boards.iter().position(|board| *board == self.board).unwrap_or(0);
            self.board = boards.swap_remove(wrap_index(shown, 1, boards.len()));
            shell.audio.play(Effect::MenuMove, 0.0);
        }
        let nav = self.menu.navigate(shell, self.scores(profile).len().min(PLACES));
        DifficultyTabs::navigate(shell, profile, nav);
        let replay = self.scores(profile).get(self.menu.chosen).and_then(|score| score.replay.as_ref());
        match (nav, replay.map(|name| profile.replays_folder.join(name))) {
            (Some(Nav::Back), _) => Transition::Back,
            (Some(Nav::Confirm), Some(path)) => Transition::Request(Request::WatchReplay(path)),
            _ => Transition::Stay,
        }
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, scores) = (&frame.ui, self.menu.chosen, self.scores(profile));
        let watch: Hint = (&[frame.menu_labels()[0]], "Watch");
        let next: Hint = (
            &[match frame.device {
                Device::Keyboard => "Tab",
                Device::Pad => "Y",
                Device::Touch => "Tap the heading",
            }],
            "Other boards",
        );
        let hints = [
            Some(DifficultyTabs::HINT),
            scores.first().and(Some(watch)),
            boards(profile).get(1).and(Some(next)),
        ];
        page::draw_page(frame, &self.heading(profile), &Vec::from_iter(hints.into_iter().flatten()));
        if !self.board.has_present_scoring {
            let style = Style::LABEL.color(theme::ALERT).centred();
            ui.text("FROM THE EARLIER SCORING, WITHOUT FLARES", vec2(page::MIDDLE, 656.0), style);
        }
        DifficultyTabs::draw(frame, profile);
        let area = page::draw_panel(frame, WIDTH, 158.0, 636.0);
        if scores.is_empty() {
            ui.text("No scores yet", area.center(), Style::LARGE.color(theme::MUTED).centred());
        }
        self.menu.draw(frame, area, 45.0, scores.len().min(PLACES), |place, row| {
            ui.text(&(place + 1).to_string(), in_row(row, 40.0), Style::BODY.color(theme::MUTED).right());
            ui.text_within(
                &scores[place].name,
                in_row(row, 62.0),
                200.0,
                row_style(Style::LARGE, place == chosen),
            );
            draw_score(ui, row, scores[place]);
        });
    }
}

fn draw_score(ui: &Ui, row: Rect, score: &Score) {
    let muted = Style::BODY.color(theme::MUTED);
    ui.text(&grouped(score.points), in_row(row, 460.0), Style::LARGE.color(theme::GOLD).right());
    let (reached, style) =
        if score.cleared { ("Cleared", muted.color(theme::ACCENT)) } else { (&*score.stage, muted) };
    ui.text_within(reached, in_row(row, 490.0), 196.0, style);
    ui.text_within(
        &marks(score.continues, score.speed),
        in_row(row, 700.0),
        200.0,
        Style::SMALL.color(theme::ALERT),
    );
    ui.text(&date::day(score.time), in_row(row, -18.0), Style::SMALL.color(theme::MUTED).right());
}
