//! The rules of the game, one fixed tick at a time.

mod sprite;

pub use sprite::{Grid, Instance, Sprite};
