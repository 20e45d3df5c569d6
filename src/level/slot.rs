//! Where each name's value lies in a [`Scope`].

use super::limits::{OWN_NAMES, WITH_NAMES};

/// The values of all names at one moment.
pub type Scope = [f64; OWN + OWN_NAMES];

pub const EMPTY_SCOPE: Scope = [0.0; _];

pub const LOOP: usize = 0;
pub const N: usize = 1;
pub const J: usize = 2;
pub const I: usize = 3;
pub const COUNT: usize = 4;
pub const T: usize = 5;
pub const TIME: usize = 6;
pub const X: usize = 7;
pub const Y: usize = 8;
pub const HEADING: usize = 9;
pub const AIM: usize = 10;
pub const PLAYER_X: usize = 11;
pub const PLAYER_Y: usize = 12;
pub const ANGLE: usize = 13;
pub const SPEED: usize = 14;
pub const SIDE: usize = 15;
pub const DISTANCE: usize = 16;
pub const HEALTH: usize = 17;
pub const U: usize = 18;
pub const V: usize = 19;
pub const DENSITY: usize = 20;

/// The names of the slots above, in order.
pub const BUILT_IN: [&str; 21] = [
    "loop", "n", "j", "i", "count", "t", "time", "x", "y", "heading", "aim", "player_x", "player_y", "angle",
    "speed", "side", "distance", "health", "u", "v", "density",
];

/// Whether a name is built in for every level. `density` came later, and gives way to a level's own.
pub fn is_reserved(name: &str) -> bool {
    BUILT_IN[..DENSITY].contains(&name)
}

/// The first of the names that a `with` table handed in.
pub const RECEIVED: usize = BUILT_IN.len();
/// The first of the names of a `with` table that is being evaluated, to be handed on.
pub const HANDED: usize = RECEIVED + WITH_NAMES;
/// The first of an emitter's `vars` and `each`.
pub const OWN: usize = HANDED + WITH_NAMES;

/// A set of slots, with a bit for each.
pub const fn set(slots: &[usize]) -> u128 {
    match slots {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

/// The names that say where things are now, in every scope.
pub const PRESENT: u128 = set(&[TIME, X, Y, HEADING, AIM, DISTANCE, PLAYER_X, PLAYER_Y]);
/// The names that depend on where the ship is.
pub const PLAYER: u128 = set(&[AIM, DISTANCE, PLAYER_X, PLAYER_Y]);
/// The slots of a set, in order.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(lowest as usize)
    })
}

pub const ALL_HANDED: u128 = ((1 << WITH_NAMES) - 1) << HANDED;
