//! Follows one bullet from tick to tick. Bullets have no names, but each move leads exactly to the place before it.

use super::Seeker;
use crate::math::{Point, Tick};
use crate::sim::{BulletView, Culprit, Game, Touch};

/// How far back the path of a hit goes.
const TRACED_TICKS: Tick = 180;
/// Of the culprit's kin, this many are kept for each tick: those nearest to its straight line.
const CANDIDATES: usize = 2_000;

/// A position, and the move that led there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub position: Point,
    pub velocity: Point,
}

impl From<BulletView> for Move {
    fn from(BulletView { position, velocity, .. }: BulletView) -> Self {
        Self { position, velocity }
    }
}

impl Move {
    /// How unlike the same thing a tick later `next` is, if it can be that at all.
    pub fn mismatch(self, next: Self) -> Option<i32> {
        // The bullets of a ring all start from one place, and differ only in their velocity.
        let turn = next.velocity - self.velocity;
        (next.position - next.velocity == self.position)
            .then(|| turn.x.abs().0.saturating_add(turn.y.abs().0))
    }
}

/// Where the culprit of `touch` was in each tick, up to and including that of the touch.
pub fn path_to(seeker: &Seeker, touch: Touch) -> Vec<Point> {
    let mut history = Vec::new();
    seeker.visit(touch.tick.saturating_sub(TRACED_TICKS)..touch.tick, |game| {
        history.push(candidates(game, touch))
    });
    let mut later = Move { position: touch.position, velocity: touch.velocity };
    let earlier = history.iter().rev().map_while(|moves| {
        let matches = moves.iter().filter_map(|&earlier| Some((earlier.mismatch(later)?, earlier)));
        later = matches.min_by_key(|&(mismatch, _)| mismatch)?.1;
        Some(later.position)
    });
    let mut path: Vec<_> = [touch.position].into_iter().chain(earlier).collect();
    path.reverse();
    path
}

fn candidates(game: &Game, touch: Touch) -> Vec<Move> {
    let mut moves: Vec<_> = match touch.culprit {
        Culprit::Bullet(origin) => {
            game.view().bullets().filter(|bullet| bullet.origin == origin).map(Move::from).collect()
        }
        Culprit::Unit(_) => game
            .view()
            .units()
            .iter()
            .map(|unit| Move { position: unit.position, velocity: unit.velocity })
            .collect(),
    };
    if moves.len() > CANDIDATES {
        let guess = touch.position - touch.velocity.scaled((touch.tick - game.tick()).into());
        moves
            .select_nth_unstable_by_key(CANDIDATES, |candidate| (candidate.position - guess).length() as u32);
        moves.truncate(CANDIDATES);
        moves.shrink_to_fit();
    }
    moves
}
