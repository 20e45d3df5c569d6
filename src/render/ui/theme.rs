//! The colours of the interface: cold light on deep water, with the lantern's gold for what matters.

use macroquad::color::Color;

const fn rgb(hex: u32) -> Color {
    Color::from_hex(hex)
}

pub const TEXT: Color = rgb(0xeaf6fb);
/// Labels and explanations.
pub const MUTED: Color = rgb(0x93b1c6);
/// What cannot be chosen.
pub const FAINT: Color = rgb(0x526a80);
/// What is chosen or live.
pub const ACCENT: Color = rgb(0x62e6e0);
/// Scores and rewards.
pub const GOLD: Color = rgb(0xffd58a);
/// Errors and danger.
pub const ALERT: Color = rgb(0xff8598);
/// The darkest water: shadows, veils and letterboxing.
pub const DEEP: Color = rgb(0x030812);
pub const PANEL: Color = with_opacity(rgb(0x071426), 0.88);
/// Outlines, rules and the empty part of a bar.
pub const EDGE: Color = with_opacity(rgb(0x7fc4e8), 0.22);

/// `color` with its opacity multiplied.
pub const fn with_opacity(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}

/// From `from` at 0 to `to` at 1.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share.clamp(0.0, 1.0)))
}
