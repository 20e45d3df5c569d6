//! What each tint looks like.

use macroquad::color::Color;

/// The tint of the ship's own light. Levels cannot name it.
pub const GOLD: u32 = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Normal,
    /// Its colours differ in lightness and from blue to yellow, not only from red to green.
    ColorBlind,
}

impl Palette {
    /// `tint` is a level's colour as a number, or [`GOLD`]. Any other is white.
    pub fn color(self, tint: u32) -> Color {
        // Pink, red, orange, yellow, green, cyan, blue, violet, white, gold.
        let colors: [u32; 10] = match self {
            Self::Normal => [
                0xff4fa8, 0xff3340, 0xff8c26, 0xffe03d, 0x45e86b, 0x2ee0f5, 0x4080ff, 0xad5cff, 0xccd6eb,
                0xffc15e,
            ],
            Self::ColorBlind => [
                0xf58cc8, 0xe0500a, 0xffa81a, 0xfff566, 0x00b890, 0x8ce0ff, 0x1a8cf0, 0x8a5cff, 0xf0f0f0,
                0xffc15e,
            ],
        };
        Color::from_hex(colors.get(tint as usize).copied().unwrap_or(0xffffff))
    }
}
