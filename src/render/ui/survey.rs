//! What a frame has shown and what could be pressed in it, for tests of layout.

use macroquad::math::Rect;

/// All of it is in units.
#[derive(Default)]
pub struct Survey {
    /// Each line with its size and the place of its capitals. Those that a panel has covered are left out.
    pub texts: Vec<(String, f32, Rect)>,
    /// These texts have lost their ends.
    pub cut: Vec<String>,
    pub targets: Vec<Rect>,
    /// The names of the keys that were drawn as keys.
    pub keys: Vec<String>,
}
