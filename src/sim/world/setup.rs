//! What a run starts from, besides its level.

use std::sync::Arc;

use super::{Coverage, Stock};
use crate::level::program::OriginId;
use crate::math::Point;

/// How hard a level is. It chooses among the values of each `diff(...)` in the level, and sets `rank`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// For a first try.
    Easy,
    /// As a level is designed.
    #[default]
    Normal,
    /// For those who know the genre.
    Hard,
    /// The hardest.
    Lunatic,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Lunatic];

    #[cfg(feature = "app")]
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|difficulty| difficulty.name() == name)
    }

    /// In lower case, as on the command line.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "lunatic"][self as usize]
    }
}

/// The default is the game as it is played. Fields from `is_hosted` on are for tools.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub difficulty: Difficulty,
    pub seed: u64,
    /// What the last stage left. Without it the stock is new.
    pub carried: Option<Stock>,
    /// An index into the level's sections: the wave or phase to start from.
    pub section: Option<usize>,

    /// A host program has the field, with no game round it.
    pub is_hosted: bool,
    /// A touch is counted and changes nothing.
    pub is_ghost: bool,
    /// A section starts on an empty field, whatever began before it.
    pub skips_lead_in: bool,
    pub ship_position: Option<Point>,
    /// The value of `rank`, in place of the one that the difficulty gives.
    pub rank: Option<f64>,
    /// What every random draw gives.
    pub fixed_draw: Option<f64>,
    /// Bullets are not retired at the field's edge.
    pub keeps_offscreen: bool,
    /// Where a bare BulletML pattern's root starts.
    pub origin: Option<Point>,
    /// A bare BulletML pattern does not start again when it ends.
    pub runs_once: bool,
    /// The emitter whose bullets keep the values of their names, which makes them slower.
    pub labelled: Option<OriginId>,
    /// This says for each origin whether its volleys are left out.
    pub muted: Option<Arc<[bool]>>,
    /// A run that is being checked notes here what has run.
    pub coverage: Option<Arc<Coverage>>,
    /// Straight bullets to make room for at once, which saves the slack and the copying of growing by steps.
    pub expected_bullets: usize,
}
