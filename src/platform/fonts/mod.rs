//! Shapes and draws text with the fonts of the system or the browser, for letters that the game's typeface lacks.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod system;

pub use system::*;

/// The game's own.
pub const TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/text.ttf");

/// A picture of some white text.
#[derive(Default)]
pub struct Raster {
    /// From the pen to the top left corner, in pixels.
    pub offset: [i32; 2],
    pub width: usize,
    /// RGBA, row by row. It is not premultiplied.
    pub pixels: Vec<[u8; 4]>,
}
