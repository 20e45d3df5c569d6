//! The best runs on each difficulty, of the whole game and of whatever else has any.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use macroquad::input::KeyCode;
use macroquad::math::Rect;

use super::difficulty_tabs::DifficultyTabs;
use super::ranks;
use crate::audio::Effect;
use crate::game::date;
use crate::game::profile::{Board, PLACES, Profile, Score, marks};
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Hint, Style, Ui, theme};
use crate::shell::controls::{Device, Nav, Press};
use crate::shell::menu::{Entry, Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};
use crate::sim::Difficulty;

const WIDTH: f32 = 1140.0;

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
        let attack = profile.campaign.file.score_attack.as_ref();
        let (first, second) = match &self.board {
            board if board.is_score_attack() => (attack.map_or("Score attack", |attack| &attack.name), None),
            Board { level: Some(level), .. } => ("High scores", Some(level.as_str())),
            Board { day: Some(day), .. } => (profile.campaign.daily_name(), Some(day.as_str())),
            Board { is_boss_rush: true, .. } => ("High scores", Some("boss rush")),
            _ => ("High scores", None),
        };
        let ship = ship_name(profile, &self.board);
        match Vec::from_iter(second.into_iter().chain(ship.as_deref())) {
            parts if parts.is_empty() => first.into(),
            parts => format!("{first}: {}", parts.join(", ")),
        }
    }
}

/// A game with one ship has no need to name it.
fn ship_name(profile: &Profile, board: &Board) -> Option<String> {
    let id = board.ship.as_ref().filter(|_| profile.campaign.ships.len() > 1)?;
    Some(profile.campaign.find_ship(id).map_or(id.clone(), |ship| ship.name()))
}

/// The whole game's, then each other that has a score, with each ship's after it. The daily ones, which have one ship, come
/// last, from the latest.
fn boards(profile: &Profile) -> Vec<Board> {
    let scored = profile.scores.all().iter().map(|score| score.board.on_difficulty(Difficulty::default()));
    let of_ships = scored.clone().filter(|board| board.day.is_none() && ship_name(profile, board).is_some());
    let all = scored.map(|board| board.of_every_ship()).chain(of_ships).chain([HighScores::default().board]);
    let mut boards = Vec::from_iter(BTreeSet::from_iter(all));
    boards.sort_by_key(|board| {
        let age = board.earlier_scoring().map(Reverse);
        (board.day.is_some(), Reverse(board.day.clone()), board.level.clone(), board.is_boss_rush, age)
    });
    boards
}

impl Screen<Profile> for HighScores {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let is_tapped = shell.is_clicked(page::heading_area(&shell.ui));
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

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, scores) = (&frame.ui, self.menu.chosen, self.scores(profile));
        let watch: Hint = (&[frame.menu_labels()[0]], "Watch");
        let next: Hint = (&[if frame.device == Device::Pad { "Y" } else { "Tab" }], "Other ships and boards");
        let has_others = boards(profile).len() > 1;
        let hints = [Some(DifficultyTabs::HINT), scores.first().and(Some(watch)), has_others.then_some(next)];
        let mut room =
            page::draw_page(frame, &self.heading(profile), &Vec::from_iter(hints.into_iter().flatten()));
        let notes = [
            self.board.earlier_scoring().map(|number| match number {
                1 => "From the first scoring, without Flares.",
                _ => "From the second scoring, in which every Flare raised the multiplier.",
            }),
            (has_others && !ui.shows_hints).then_some("Tap the heading for other ships and boards."),
        ];
        page::draw_footnote(frame, &mut room, &Vec::from_iter(notes.into_iter().flatten()).join(" "));
        DifficultyTabs::draw(frame, &mut room, profile);
        let area = page::draw_panel(frame, room, WIDTH);
        if scores.is_empty() {
            ui.text("No scores yet", area.center(), Style::LARGE.color(theme::MUTED).centred());
        }
        let height = if ui.is_compact() { Entry::HEIGHT } else { (area.h / PLACES as f32).floor() };
        self.menu.draw(frame, area, height, scores.len().min(PLACES), |place, row| {
            draw_score(ui, profile, row, place + 1, scores[place], place == chosen)
        });
    }
}

fn draw_score(ui: &Ui, profile: &Profile, row: Rect, place: usize, score: &Score, is_chosen: bool) {
    let (muted, figure) =
        (Style::BODY.color(theme::MUTED), &ranks::with_rank(profile, &score.board, score.points));
    let (reached, style) =
        if score.cleared { ("Cleared", muted.color(theme::ACCENT)) } else { (&*score.stage, muted) };
    let (eased, day) = (marks(score.continues, score.speed), date::day(score.time));
    let ship = &ship_name(profile, &score.board).unwrap_or_default();
    if ui.is_compact() {
        let (title, style) = (&format!("{place}. {}", score.name), row_style(Style::BODY, is_chosen));
        return Entry { title, style, figure, details: &[ship, &eased, reached, &day] }.draw(ui, row);
    }
    ui.text(&place.to_string(), in_row(row, 40.0), muted.right());
    ui.text_within(&score.name, in_row(row, 62.0), 200.0, row_style(Style::LARGE, is_chosen));
    ui.text(figure, in_row(row, 460.0), Style::LARGE.color(theme::GOLD).right());
    ui.text_within(ship, in_row(row, 486.0), 100.0, muted.color(theme::TEXT));
    ui.text_within(reached, in_row(row, 596.0), 196.0, style);
    ui.text_within(&eased, in_row(row, 800.0), 200.0, Style::SMALL.color(theme::ALERT));
    ui.text(&day, in_row(row, -18.0), Style::SMALL.color(theme::MUTED).right());
}
