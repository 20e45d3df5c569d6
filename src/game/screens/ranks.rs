//! A score attack's ranks, in words.

use crate::campaign::ScoreAttack;
use crate::game::profile::{Board, Profile};
use crate::words::{self, number, say, translated};

/// Says what a score has earned, and what the next rank takes.
pub fn verdict(attack: &ScoreAttack, score: u64) -> String {
    let earned = attack.rank(score).map(|rank| say!("rank", rank = translated(rank)));
    words::list(earned.into_iter().chain(attack.next_rank(score).map(threshold)))
}

pub fn list(attack: &ScoreAttack) -> String {
    words::list(attack.ranks().into_iter().map(threshold))
}

/// It stays on one line.
fn threshold((rank, points): (&str, u64)) -> String {
    say!("rank-takes", rank = translated(rank), points = number(points)).replace(' ', "\u{a0}")
}

/// Writes a score on a board, after its rank if it has one.
pub fn with_rank(profile: &Profile, board: &Board, score: u64) -> String {
    let attack = profile.campaign.file.score_attack.as_ref().filter(|_| board.is_score_attack());
    words::list(
        attack.and_then(|attack| attack.rank(score)).map(translated).into_iter().chain([number(score)]),
    )
}

/// Writes the best on a board in the same way, if there is one.
pub fn best(profile: &Profile, board: &Board) -> Option<String> {
    Some(profile.scores.best(board)).filter(|&best| best > 0).map(|best| with_rank(profile, board, best))
}
