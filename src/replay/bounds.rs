//! What a replay may hold. Replays come from strangers, and the simulation trusts its rules.
//!
//! A bound may be widened in a later release, but never narrowed.

use std::ops::RangeInclusive;

use toml::Value;

use crate::level::{Rules, limits};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::Stock;

pub const FILE_BYTES: usize = 32 << 20;
/// Of all stages' levels and rules together.
pub const UNPACKED_BYTES: usize = 32 << 20;
pub const STAGES: usize = 16;
pub const HOURS: Tick = 12;
pub const TICKS: Tick = HOURS * 3600 * TICKS_PER_SECOND;

/// Lives or bombs that a stage may start with.
const IN_STOCK: u32 = 100_000;
/// Numbers in one list.
const LIST: usize = 100;

/// Every number in the rules is checked, so that a new rule has a bound before anyone thinks of one.
pub fn check_rules(rules: &Rules) -> Result<(), String> {
    let tables = Value::try_from(rules).map_err(|error| format!("the rules are out of range: {error}"))?;
    let most = Value::try_from(Rules::default().limits).expect("limits are a table of numbers");
    check("", &tables, &most)
}

fn check(path: &str, value: &Value, most: &Value) -> Result<(), String> {
    match value {
        Value::Table(table) => table
            .iter()
            .try_for_each(|(key, value)| check(format!("{path}.{key}").trim_start_matches('.'), value, most)),
        Value::Array(list) if list.len() > LIST => {
            Err(format!("the rule `{path}` has more than {LIST} entries"))
        }
        Value::Array(list) => list.iter().try_for_each(|value| check(path, value, most)),
        Value::Boolean(_) => Ok(()),
        _ => match range(path, most) {
            range if range.contains(&number(value)) => Ok(()),
            range => Err(format!(
                "the rule `{}` is {value}, but must be from {} to {}",
                path.escape_debug(),
                range.start(),
                range.end()
            )),
        },
    }
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap_or(f64::NAN)
}

fn range(path: &str, most: &Value) -> RangeInclusive<f64> {
    match path.split_once('.').unwrap_or_default() {
        ("limits", key) => 0.0..=number(&most[key]),
        ("hitboxes", _) => 0.0..=limits::HITBOX,
        ("ship", "start") => -limits::POSITION..=limits::POSITION,
        // The ship must have somewhere to be in the smallest field.
        ("ship", "edge_gap") => 0.0..=limits::FIELD_SIDE.start() / 2.0,
        // Slower shots would pile up.
        ("shots", "speed") => 4.0..=limits::SPEED,
        ("shots", "every") => 1.0..=1_000.0,
        (_, "drag" | "ramming_share" | "pull_all_share") => 0.0..=1.0,
        ("scoring", "extra_lives") => 0.0..=1e18,
        ("scoring", _) => 0.0..=1e9,
        (_, key) if key.contains("ticks") => 0.0..=100_000.0,
        _ => 0.0..=1_000.0,
    }
}

pub fn check_stock(stock: &Stock, rules: &Rules) -> Result<(), String> {
    let bounded = [
        ("lives", stock.lives, IN_STOCK),
        ("bombs", stock.bombs, IN_STOCK),
        ("power", stock.power, rules.shots.max_power),
    ];
    match bounded.into_iter().find(|(_, count, most)| count > most) {
        Some((name, count, most)) => {
            Err(format!("the ship starts with {count} {name}, past the limit of {most}"))
        }
        None => Ok(()),
    }
}
