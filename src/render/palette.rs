//! What each tint looks like.

use macroquad::color::Color;

use super::theme;
use crate::level::catalogue::Color::Cyan;
use crate::level::looks::{BUILT_IN_TINTS, Looks, Tint};

/// These are the tints of the ship's own light and of its bomb. They follow the theme, and levels cannot name them.
pub const GOLD: u32 = 9;
pub const ACCENT: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Normal,
    /// Its colours differ in lightness and from blue to yellow, not only from red to green.
    ColorBlind,
}

impl Palette {
    /// As [`Self::color`], for any tint of a level. The colour-blind palette has only the named colours.
    pub fn level_color(self, looks: &Looks, tint: Tint) -> Color {
        match looks.rgb(tint) {
            Some(rgb) if self == Self::Normal => Color::from_hex(rgb),
            _ => self.color(nearest_named(looks, tint)),
        }
    }

    /// `tint` is a level's colour as a number, [`GOLD`] or [`ACCENT`]. Any other is white.
    pub fn color(self, tint: u32) -> Color {
        if let (GOLD | ACCENT, Some(own)) = (tint, theme::own_tints()) {
            return own[(tint - GOLD) as usize];
        }
        let tint = if tint == ACCENT { Cyan as u32 } else { tint };
        let colors = match self {
            Self::Normal => BUILT_IN_TINTS,
            Self::ColorBlind => [
                0xf58cc8, 0xe0500a, 0xffa81a, 0xfff566, 0x00b890, 0x8ce0ff, 0x1a8cf0, 0x8a5cff, 0xf0f0f0,
                0xffc15e,
            ],
        };
        Color::from_hex(colors.get(tint as usize).copied().unwrap_or(0xffffff))
    }
}

/// The named colour that is most like one of a level's own, however dark that is. Any other tint is kept.
pub fn nearest_named(looks: &Looks, tint: Tint) -> Tint {
    let brightened = |color: Color| color.to_vec().truncate() / color.r.max(color.g).max(color.b).max(0.01);
    let Some(own) = looks.rgb(tint).map(Color::from_hex).map(brightened) else { return tint };
    let distance = |&named: &Tint| brightened(Palette::Normal.color(named)).distance(own);
    (0..GOLD).min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are named colours")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::catalogue::Color::{Blue, Orange};

    #[test]
    fn a_levels_own_colour_is_exact_and_the_colour_blind_palette_maps_it() {
        let mut looks = Looks::default();
        for (rgb, named) in [(0xff8800, Orange), (0x102860, Blue)] {
            let tint = looks.add_color(rgb);
            assert_eq!(Palette::Normal.level_color(&looks, tint), Color::from_hex(rgb));
            assert_eq!(
                Palette::ColorBlind.level_color(&looks, tint),
                Palette::ColorBlind.color(named as Tint)
            );
        }
    }
}
