//! The values that each rule may have. The simulation trusts its rules, and they may come from a stranger.
//!
//! A bound may be widened in a later release, but never narrowed.

use std::ops::RangeInclusive;

use toml::Value;

use crate::level::limits;

/// Numbers in one list.
pub const LIST: usize = 100;

/// `rules` holds all the tables.
pub fn check(rules: &Value) -> Result<(), String> {
    check_at("", rules)
}

fn check_at(path: &str, value: &Value) -> Result<(), String> {
    match value {
        Value::Table(table) => table
            .iter()
            .try_for_each(|(key, value)| check_at(format!("{path}.{key}").trim_start_matches('.'), value)),
        Value::Array(list) if list.len() > LIST => {
            Err(format!("the rule `{path}` has more than {LIST} entries"))
        }
        Value::Array(list) => list.iter().try_for_each(|value| check_at(path, value)),
        Value::Boolean(_) | Value::String(_) => Ok(()),
        _ => match range(path) {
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

/// `path` is a table's name and a key, with a dot between them.
pub fn range(path: &str) -> RangeInclusive<f64> {
    match path.split_once('.').unwrap_or_default() {
        ("limits", "bullets") => 0.0..=1e7,
        ("limits", "steered_bullets") => 0.0..=5e6,
        ("limits", "units") => 0.0..=1e5,
        ("limits", "items") => 0.0..=2e3,
        ("limits", "work") => 0.0..=5e7,
        ("hitboxes", _) => 0.0..=limits::HITBOX,
        ("player", "start") => -limits::POSITION..=limits::POSITION,
        // The ship must have somewhere to be in the smallest field.
        ("player", "edge_gap") => 0.0..=limits::FIELD_SIDE.start() / 2.0,
        (_, "drag" | "ramming_share" | "pull_all_share") => 0.0..=1.0,
        ("scoring", "extra_lives") => 0.0..=1e18,
        ("scoring", _) | ("glow", "points" | "catches") => 0.0..=1e9,
        (_, key) if key.contains("ticks") => 0.0..=100_000.0,
        _ => 0.0..=1_000.0,
    }
}
