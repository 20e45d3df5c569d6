//! The pixels that a field is drawn on.

use glam::{UVec2, Vec2};

/// Where a field's sprites land, in physical pixels.
#[derive(Clone, Copy, Debug)]
pub struct Raster {
    /// The viewport has this size.
    pub size: UVec2,
    /// The centre of the field is here, from the viewport's top left.
    pub origin: Vec2,
    pub pixels_per_unit: Vec2,
    /// The longer side of every sprite takes this many pixels.
    pub sprite_size: Option<f32>,
}
