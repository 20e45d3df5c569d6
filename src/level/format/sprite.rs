//! The keys of `[sprite.NAME]`.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::values::exactly;
use super::{At, Name, Pair};
use crate::level::catalogue::Facing;

/// A sprite cut from a PNG file, or only a name with a hitbox.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of sprite keys")]
#[schemars(rename = "Sprite")]
pub struct SheetTable {
    /// The PNG file, with its frames side by side or in a `grid`. Default: a plain disc of the `hitbox`'s size.
    pub file: Option<Name>,
    /// Take only this part of the file: [x, y, width, height], in pixels. Default: all of it.
    pub rect: Option<At<Rect>>,
    /// How many pictures the part holds for an emitter's `pick` to choose from, 1 to 256. Default: 1.
    pub variants: Option<At<f64>>,
    /// How many frames each has, 1 to 32. Default: 1, but without `variants` all of the `grid`.
    pub frames: Option<At<f64>>,
    /// The columns and rows in which the frames lie, row by row. Default: one row.
    pub grid: Option<At<Pair<f64>>>,
    /// The ticks that each frame is shown for, 1 to 120. Default: a loop takes 32, but no frame less than 4.
    pub frame_ticks: Option<At<f64>>,
    /// The width of one frame in field units. Default: a unit for each pixel.
    pub width: Option<At<f64>>,
    /// The radius that hits. Default: a quarter of the shorter side.
    pub hitbox: Option<At<f64>>,
    /// How the sprite is turned. Default: upright.
    pub facing: Option<Facing>,
    /// Where the picture's nose is, for `facing = "heading"`. Default: up.
    pub points: Option<At<Nose>>,
    /// The sprite is drawn in red, white and black, and its red becomes the bullet's `color`.
    pub tinted: Option<bool>,
    /// The sprite only adds light to what is behind it.
    pub glow: Option<bool>,
}

/// A side of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Nose {
    Up,
    Right,
    Down,
    Left,
}

/// A part of a picture, as `[x, y, width, height]`.
#[derive(Debug, JsonSchema)]
#[schemars(inline)]
pub struct Rect(pub [f64; 4]);

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        exactly(deserializer, "four values, [x, y, width, height]").map(Self)
    }
}
