//! The `background` key, of a level, a spawn or a phase.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{At, Name, NameOr, Scroll};

/// A zone's name, or pictures from back to front.
pub type BackgroundKey = At<NameOr<Vec<LayerTable>>>;

/// A picture that scrolls behind the field.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a picture, such as { file = \"sea.png\", speed = 0.5 }")]
#[schemars(rename = "Layer")]
pub struct LayerTable {
    /// The PNG file. It is made as wide as the field, and repeats both ways.
    pub file: Name,
    /// Units a tick: downwards, or [to the right, downwards]. Default: 0.
    pub speed: Option<At<Scroll>>,
}
