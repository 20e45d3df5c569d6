//! A score attack's ranks, in words.

use crate::campaign::ScoreAttack;
use crate::game::profile::{Board, Profile};
use crate::render::ui::grouped;

/// Says what a score has earned, and what the next rank takes.
pub fn verdict(attack: &ScoreAttack, score: u64) -> String {
    let next = attack.next_rank(score).map(|(rank, points)| format!("{rank} takes {}.", grouped(points)));
    match (attack.rank(score), next) {
        (Some(rank), Some(next)) => format!("Rank {rank}. {next}"),
        (Some(rank), None) => format!("Rank {rank}."),
        (None, next) => next.map(|next| format!("Rank {next}")).unwrap_or_default(),
    }
}

pub fn list(attack: &ScoreAttack) -> String {
    let ranks = attack
        .ranks()
        .into_iter()
        .map(|(rank, points)| format!("Rank\u{a0}{rank}:\u{a0}{}", grouped(points)));
    Vec::from_iter(ranks).join("  ·  ")
}

/// Writes a score on a board, after its rank if it has one.
pub fn with_rank(profile: &Profile, board: &Board, score: u64) -> String {
    let attack = profile.campaign.file.score_attack.as_ref().filter(|_| board.is_score_attack());
    match attack.and_then(|attack| attack.rank(score)) {
        Some(rank) => format!("{rank}  ·  {}", grouped(score)),
        None => grouped(score),
    }
}

/// Writes the best on a board in the same way, if there is one.
pub fn best(profile: &Profile, board: &Board) -> Option<String> {
    Some(profile.scores.best(board)).filter(|&best| best > 0).map(|best| with_rank(profile, board, best))
}
