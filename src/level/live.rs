//! The names that have one value for the whole level in each tick: those of the player, and the level's `[state]`.

use super::limits::STATE_NAMES;

/// The values of all such names.
pub type Values = [f64; STATE + STATE_NAMES];

pub const FOCUSED: usize = 0;
pub const FIRING: usize = 1;
pub const SPECIAL: usize = 2;
pub const POWER: usize = 3;
pub const LIVES: usize = 4;
pub const BOMBS: usize = 5;
pub const SCORE: usize = 6;
pub const HITS: usize = 7;
pub const ENEMY_X: usize = 8;
pub const ENEMY_Y: usize = 9;

/// The names of the values above, in order.
pub const BUILT_IN: [&str; 10] = [
    "player_focused",
    "player_firing",
    "player_special",
    "player_power",
    "player_lives",
    "player_bombs",
    "player_score",
    "player_hits",
    "enemy_x",
    "enemy_y",
];

/// The names of `[state]` follow from here, in alphabetical order.
pub const STATE: usize = BUILT_IN.len();
