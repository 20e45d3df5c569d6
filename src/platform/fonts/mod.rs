//! Draws the letters that none of the program's fonts has, where only the platform can: a page may not read the browser's fonts.

#[cfg(target_arch = "wasm32")]
mod browser;

#[cfg(target_arch = "wasm32")]
pub use browser::{rasterize, width};

/// A picture of some white text.
#[derive(Default)]
pub struct Raster {
    /// From the pen to the top left corner, in pixels.
    pub offset: [i32; 2],
    pub width: usize,
    /// RGBA, row by row. It is not premultiplied.
    pub pixels: Vec<[u8; 4]>,
}

/// On a desktop the shaper has read the system's fonts itself, so there is nothing more to try.
#[cfg(not(target_arch = "wasm32"))]
pub fn width(_: &str) -> Option<f32> {
    None
}

#[cfg(not(target_arch = "wasm32"))]
pub fn rasterize(_: &str, _: u16) -> Raster {
    Raster::default()
}
