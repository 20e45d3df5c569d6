//! The best runs on each difficulty, of the whole game and of whatever else has any.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use macroquad::input::KeyCode;

use super::difficulty_tabs::DifficultyTabs;
use super::ranks;
use crate::audio::Effect;
use crate::game::date;
use crate::game::profile::{Board, PLACES, Profile, Score, marks};
use crate::platform::gamepad::PadButton;
use crate::render::ui::{Style, row, text, theme};
use crate::shell::controls::{Device, Nav, Press};
use crate::shell::menu::{Menu, stepper, wrap_index};
use crate::shell::{Entry, Frame, Hotspots, List, Request, Screen, Shell, Transition};
use crate::sim::Difficulty;
use crate::words::{self, say, translated};

pub struct HighScores {
    menu: Menu,
    tabs: DifficultyTabs,
    arrows: Hotspots<isize>,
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
        let (tabs, arrows) = Default::default();
        Self { tabs, arrows, menu: Menu::at(place), board: board.on_difficulty(Difficulty::default()) }
    }

    fn scores<'a>(&self, profile: &'a Profile) -> Vec<&'a Score> {
        profile.scores.on(&self.board.on_difficulty(profile.difficulty()))
    }

    fn board_name(&self, profile: &Profile) -> String {
        let (board, campaign) = (&self.board, &profile.campaign);
        let kind = match (board, &campaign.file.score_attack) {
            (_, Some(attack)) if board.is_score_attack() => translated(&attack.name),
            _ if board.is_extra_stage() => say!("extra-stage"),
            (Board { level: Some(file), .. }, _) => {
                let scored = profile.scores.all().iter().rfind(|score| score.board.level == board.level);
                scored.map_or(file.clone(), |score| {
                    say!("level-board", name = translated(&score.stage), file = file.clone())
                })
            }
            (Board { day: Some(day), .. }, _) => words::list([campaign.daily_name(), day.clone()]),
            (Board { is_boss_rush: true, .. }, _) => say!("boss-rush"),
            _ => campaign.start_name(),
        };
        words::list(
            [Some(kind), ship_name(profile, board), board.earlier_scoring().map(|_| say!("earlier-scoring"))]
                .into_iter()
                .flatten(),
        )
    }
}

/// A game with one ship has no need to name it.
fn ship_name(profile: &Profile, board: &Board) -> Option<String> {
    let id = board.ship.as_ref().filter(|_| profile.campaign.ships.len() > 1)?;
    Some(profile.campaign.find_ship(id).map_or(id.clone(), |ship| translated(&ship.name())))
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
        let is_pressed = matches!(
            shell.controls.press(),
            Some(Press::Key(KeyCode::Tab) | Press::Button(PadButton::North))
        );
        if let Some(step) = self.arrows.take_click(shell).or(is_pressed.then_some(1)) {
            let mut boards = boards(profile);
            let shown = boards.iter().position(|board| *board == self.board).unwrap_or(0);
            self.board = boards.swap_remove(wrap_index(shown, step, boards.len()));
            shell.audio.play(Effect::MenuMove, 0.0);
        }
        let nav = self.menu.navigate(shell, self.scores(profile).len().min(PLACES));
        self.tabs.navigate(shell, profile, nav);
        let replay = self.scores(profile).get(self.menu.chosen).and_then(|score| score.replay.as_ref());
        match (nav, replay.map(|name| profile.replays_folder.join(name))) {
            (Some(Nav::Back), _) => Transition::Back,
            (Some(Nav::Confirm), Some(path)) => Transition::Request(Request::WatchReplay(path)),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (scores, boards) = (self.scores(profile), boards(profile));
        let mut page = self.tabs.page(frame, say!("high-scores"), 1040.0, profile);
        if scores.get(self.menu.chosen).is_some_and(|score| score.replay.is_some()) {
            page = page.confirm("watch").tap("tap-to-watch");
        }
        if boards.len() > 1 {
            let number = boards.iter().position(|board| *board == self.board).unwrap_or(0) + 1;
            let name = say!("board", name = self.board_name(profile), number = number, count = boards.len());
            let chooser = stepper(frame.ui, text(name, Style::BODY.centred()), &self.arrows);
            let key = if frame.device == Device::Pad { "Y" } else { "Tab" };
            page =
                page.above(row(0.0, [chooser.least(520.0, 0.0)]).anchored(0.5)).hint(&[key], "other-boards");
        }
        let note = self
            .board
            .earlier_scoring()
            .map(|number| say!(if number == 1 { "first-scoring" } else { "second-scoring" }));
        let mut list = List::new(scores.len().min(PLACES), |place| entry(profile, place, scores[place]));
        list.if_empty = say!(if profile.scores.all().is_empty() { "no-scores" } else { "no-scores-here" });
        page.note(note.unwrap_or_default()).list(&mut self.menu, list);
    }
}

fn entry<'a>(profile: &Profile, place: usize, score: &Score) -> Entry<'a> {
    let small = |words, color| text(words, Style::SMALL.color(color)).lines(1);
    Entry {
        icon: text((place + 1).to_string(), Style::BODY.dim().right()).least(24.0, 0.0),
        details: vec![
            small(ship_name(profile, &score.board).unwrap_or_default(), theme::text()),
            if score.cleared {
                small(say!("cleared"), theme::accent())
            } else {
                small(translated(&score.stage), theme::dim())
            },
            small(marks(score.continues, score.speed), theme::warning()),
            small(date::day(score.time), theme::dim()),
        ],
        value: text(
            ranks::with_rank(profile, &score.board, score.points),
            Style::LARGE.color(theme::reward()),
        ),
        ..Entry::new(translated(&score.name), Style::LARGE)
    }
}
