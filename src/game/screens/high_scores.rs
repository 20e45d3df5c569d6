//! The best runs on each difficulty, of the dive and of each level that has any.

use std::collections::BTreeSet;

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use super::difficulty_tabs::DifficultyTabs;
use crate::audio::Effect;
use crate::game::date;
use crate::game::profile::{Board, PLACES, Profile, Score, marks};
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, grouped, theme};
use crate::shell::controls::{Device, Nav, Press};
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};

const WIDTH: f32 = 1040.0;

#[derive(Default)]
pub struct HighScores {
    menu: Menu,
    /// As in a [`Board`].
    level: Option<String>,
}

impl HighScores {
    pub fn showing(board: &Board, place: usize) -> Self {
        Self { menu: Menu::at(place), level: board.level.clone() }
    }

    fn scores<'a>(&self, profile: &'a Profile) -> Vec<&'a Score> {
        profile.scores.on(&Board::new(self.level.clone(), profile.difficulty()))
    }
}

/// The dive, then each level with a score.
fn levels(profile: &Profile) -> Vec<Option<String>> {
    let scored = profile.scores.all().iter().map(|score| score.board.level.clone());
    Vec::from_iter(BTreeSet::from_iter(scored.chain([None])))
}

impl Screen<Profile> for HighScores {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        if let Some(Press::Key(KeyCode::Tab) | Press::Button(PadButton::North)) = shell.controls.press() {
            let mut levels = levels(profile);
            let shown = levels.iter().position(|level| *level == self.level).unwrap_or(0);
            self.level = levels.swap_remove(wrap_index(shown, 1, levels.len()));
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
        let next: Hint = (&[if frame.device == Device::Pad { "Y" } else { "Tab" }], "Other levels");
        let hints = [
            Some(DifficultyTabs::HINT),
            scores.first().and(Some(watch)),
            levels(profile).get(1).and(Some(next)),
        ];
        let heading =
            self.level.as_ref().map_or("High scores".into(), |level| format!("High scores: {level}"));
        page::draw_page(frame, &heading, &Vec::from_iter(hints.into_iter().flatten()));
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
