//! The level's state, as both forms of `sim` print it.

use serde_json::{Map, Value};

use crate::sim::Game;

/// A whole number is written without a point.
pub fn to_json(game: &Game) -> Map<String, Value> {
    let number = |value: f64| if value.fract() == 0.0 { Value::from(value as i64) } else { value.into() };
    game.state().map(|(name, value)| (name.into(), number(value))).collect()
}
