//! What a replay may hold. Replays come from strangers. The rules and the ship have bounds of their own.
//!
//! A bound may be widened in a later release, but never narrowed.

use crate::level::Rules;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::Stock;

pub const FILE_BYTES: usize = 32 << 20;
/// Of all stages' levels and rules together.
pub const UNPACKED_BYTES: usize = 32 << 20;
pub const STAGES: usize = 16;
pub const HOURS: Tick = 12;
pub const TICKS: Tick = HOURS * 3600 * TICKS_PER_SECOND;

/// Lives or bombs that a stage may start with.
pub const IN_STOCK: u32 = 100_000;

pub fn check_stock(stock: &Stock, rules: &Rules) -> Result<(), String> {
    let bounded = [
        ("lives", stock.lives, IN_STOCK),
        ("bombs", stock.bombs, IN_STOCK),
        ("power", stock.power, rules.player.max_power),
        ("Glow", stock.glow, rules.glow.full),
        ("Flares in a chain", stock.chain, rules.glow.most_multiplier.saturating_sub(1)),
    ];
    match bounded.into_iter().find(|(_, count, most)| count > most) {
        Some((name, count, most)) => {
            Err(format!("the ship starts with {count} {name}, past the limit of {most}"))
        }
        None => Ok(()),
    }
}
