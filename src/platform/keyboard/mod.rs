//! Keys by their place on the keyboard, for layouts that have no Latin letters.
//!
//! On Linux miniquad gives a key the code of the letter that it types, and so under a Russian or Greek layout gives
//! most keys none. On other systems its codes already go by place.

#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "linux")]
pub use x11::PlacedKeys;

#[cfg(not(target_os = "linux"))]
pub struct PlacedKeys;

#[cfg(not(target_os = "linux"))]
impl PlacedKeys {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, _has_keyboard: bool) -> Vec<(macroquad::input::KeyCode, bool)> {
        Vec::new()
    }
}
