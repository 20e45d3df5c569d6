//! `scores.json`: the best runs of the dive and of single levels.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::level::ShipKind;
use crate::shell::save_file::SaveFile;
use crate::sim::Difficulty;
use crate::words::{self, say};

/// How many scores a board keeps.
pub const PLACES: usize = 10;
/// This goes up whenever a release changes what a run earns. The first two had no such number.
const PRESENT_SCORING: u32 = 3;
const SCORE_ATTACK: &str = "score attack";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    format: u32,
    /// Oldest first.
    scores: Vec<Score>,
}

impl SaveFile for Scores {
    const FILE_NAME: &str = "scores.json";
    const NEWEST_FORMAT: u32 = 3;
}

impl Default for Scores {
    fn default() -> Self {
        Self { format: Self::NEWEST_FORMAT, scores: Vec::new() }
    }
}

/// The runs that compete with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// The name of the level's file, or none for a run of several stages.
    pub level: Option<String>,
    pub difficulty: String,
    /// This and the next two are new in format 2. It tells the boards of the second scoring from those of the first.
    #[serde(rename = "has_present_scoring", default, skip_serializing_if = "std::ops::Not::not")]
    pub has_second_scoring: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_boss_rush: bool,
    /// Of a daily run, as `2026-12-25`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// This and the next are new in format 3. A board with no ship also shows the scores of every ship's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ship: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scoring: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub board: Board,
    pub name: String,
    pub points: u64,
    /// The name of the stage in which the run ended.
    pub stage: String,
    pub cleared: bool,
    pub continues: u32,
    /// The lowest game speed that was used, in percent.
    pub speed: u32,
    /// Seconds since 1970.
    pub time: u64,
    /// The name of a file in the replays folder.
    pub replay: Option<String>,
}

impl Score {
    pub fn is_whole_clear(&self) -> bool {
        self.cleared && self.board.is_whole_game()
    }

    /// Less is better. No number of points makes up for a continue.
    fn rank(&self) -> (u32, Reverse<u64>) {
        (self.continues, Reverse(self.points))
    }
}

impl Board {
    pub fn new(level: Option<String>, difficulty: Difficulty) -> Self {
        Self {
            level,
            difficulty: difficulty.name().into(),
            scoring: Some(PRESENT_SCORING),
            ..Self::default()
        }
    }

    /// No level's file has this name, since it has no extension.
    pub fn of_extra_stage(difficulty: Difficulty) -> Self {
        Self::new(Some("extra stage".into()), difficulty)
    }

    pub fn is_extra_stage(&self) -> bool {
        self.level == Self::of_extra_stage(Difficulty::default()).level
    }

    pub fn of_score_attack(difficulty: Difficulty) -> Self {
        Self::new(Some(SCORE_ATTACK.into()), difficulty)
    }

    pub fn is_score_attack(&self) -> bool {
        self.level.as_deref() == Some(SCORE_ATTACK)
    }

    pub fn of_ship(self, ship: &ShipKind) -> Self {
        Self { ship: Some(ship.id().into()), ..self }
    }

    pub fn of_every_ship(&self) -> Self {
        Self { ship: None, ..self.clone() }
    }

    /// Returns the number of its scoring, from 1, unless that is the present one.
    pub fn earlier_scoring(&self) -> Option<u32> {
        Some(self.scoring.unwrap_or(1 + u32::from(self.has_second_scoring)))
            .filter(|&number| number < PRESENT_SCORING)
    }

    fn shows(&self, other: &Self) -> bool {
        self == other || self.ship.is_none() && *self == other.of_every_ship()
    }

    pub fn on_difficulty(&self, difficulty: Difficulty) -> Self {
        Self { difficulty: difficulty.name().into(), ..self.clone() }
    }

    /// Whether it is for all of a game's stages in order.
    pub fn is_whole_game(&self) -> bool {
        self.level.is_none() && self.day.is_none() && !self.is_boss_rush
    }
}

/// What made a run easier, in words.
pub fn marks(continues: u32, speed: u32) -> String {
    let continues = (continues > 0).then(|| say!("continues", count = continues));
    words::list(continues.into_iter().chain((speed < 100).then(|| say!("slowed", percent = speed))))
}

impl Scores {
    pub fn all(&self) -> &[Score] {
        &self.scores
    }

    /// Best first. Of equal scores the earlier is better.
    pub fn on(&self, board: &Board) -> Vec<&Score> {
        let mut scores: Vec<_> = self.scores.iter().filter(|score| board.shows(&score.board)).collect();
        scores.sort_by_key(|score| score.rank());
        scores.truncate(PLACES);
        scores
    }

    pub fn best(&self, board: &Board) -> u64 {
        self.on(board).first().map_or(0, |score| score.points)
    }

    /// Adds `score` if it earns a place, and returns that place, from 0.
    pub fn enter(&mut self, score: Score) -> Option<usize> {
        let board = score.board.clone();
        let place = self.enter_for_now(score)?;
        let mut kept = Vec::from_iter(self.on(&board).into_iter().cloned());
        self.scores.retain(|score| {
            let index = kept.iter().position(|kept| kept == score);
            score.board != board || index.map(|index| kept.swap_remove(index)).is_some()
        });
        Some(place)
    }

    /// As [`Self::enter`], for a run that goes on. The score that it pushes off the board is back once it is withdrawn.
    pub fn enter_for_now(&mut self, score: Score) -> Option<usize> {
        let place = self.on(&score.board).partition_point(|rival| rival.rank() <= score.rank());
        if place >= PLACES || score.points == 0 {
            return None;
        }
        self.scores.push(score);
        self.format = Self::NEWEST_FORMAT;
        Some(place)
    }

    pub fn withdraw(&mut self, score: &Score) {
        if let Some(index) = self.scores.iter().rposition(|entered| entered == score) {
            self.scores.remove(index);
        }
    }

    /// The one that was signed with last.
    pub fn latest_name<'a>(&'a self, unsigned: &'a str) -> &'a str {
        self.scores
            .iter()
            .map(|score| score.name.as_str())
            .rfind(|&name| name != unsigned)
            .unwrap_or(unsigned)
    }

    pub fn rename(&mut self, score: &Score, name: &str) {
        if let Some(entered) = self.scores.iter_mut().rfind(|entered| *entered == score) {
            entered.name = name.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_keeps_its_best_ten_and_leaves_the_others_alone() {
        let hard = Board::new(None, Difficulty::Hard);
        let mut scores = Scores::default();
        scores.enter(Score { board: hard.clone(), points: 1, ..Score::default() });
        let mut enter = |points| scores.enter(Score { points, ..Score::default() });
        assert_eq!(enter(0), None);
        (1..=10).for_each(|points| assert_eq!(enter(points * 10), Some(0)));
        assert_eq!([10, 100, 25].map(enter), [None, Some(1), Some(9)]);
        let kept: Vec<_> = scores.on(&Board::default()).iter().map(|score| score.points).collect();
        assert_eq!(kept, [100, 100, 90, 80, 70, 60, 50, 40, 30, 25]);
        assert_eq!(scores.best(&hard), 1);
    }

    #[test]
    fn a_continued_run_ranks_below_every_clean_one() {
        let mut scores = Scores::default();
        let places = [(900, 1), (5, 0), (1_000, 2), (950, 1)]
            .map(|(points, continues)| scores.enter(Score { points, continues, ..Score::default() }));
        assert_eq!((places, scores.best(&Board::default())), ([0, 0, 2, 1].map(Some), 5));
    }
}
