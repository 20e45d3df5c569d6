//! The colours and the art that a game may make its own. The window's thread has one theme at a time.

use std::cell::RefCell;
use std::rc::Rc;

use macroquad::color::{BLACK, Color, WHITE};

use crate::level::catalogue::{SpriteId, SpriteInfo};
use crate::level::sheet::Sheet;

/// A picture that stands back is multiplied by this. Any other is drawn in white, whatever colour the words have.
pub const SHADE: Color = Color::new(0.38, 0.4, 0.44, 1.0);

#[derive(Clone, Default)]
pub struct Theme {
    pub colors: Colors,
    /// Each takes the place of a built-in sprite, or with `None` leaves it out.
    pub sprites: Vec<(SpriteId, Option<(SpriteInfo, Sheet)>)>,
}

/// The colours that a game has chosen. The rest follow from these, or else are Seaglow's: cold light on deep water, and gold.
#[derive(Clone, Copy, Default)]
pub struct Colors {
    pub text: Option<Color>,
    pub dim: Option<Color>,
    pub accent: Option<Color>,
    pub reward: Option<Color>,
    pub warning: Option<Color>,
    pub panel: Option<Color>,
}

thread_local! {
    static CURRENT: RefCell<Rc<Theme>> = RefCell::default();
}

pub fn set(theme: Rc<Theme>) {
    CURRENT.set(theme);
}

pub fn current() -> Rc<Theme> {
    CURRENT.with_borrow(Rc::clone)
}

fn chosen() -> Colors {
    CURRENT.with_borrow(|theme| theme.colors)
}

pub fn text() -> Color {
    own_text().unwrap_or(Color::from_hex(0xeaf6fb))
}

/// A light panel needs dark words, whether or not the game has thought of that.
fn own_text() -> Option<Color> {
    let light_panel = chosen().panel.filter(|&panel| lightness(panel) > 0.5);
    chosen().text.or(light_panel.map(|panel| mix(panel, BLACK, 0.88)))
}

fn lightness(color: Color) -> f32 {
    0.21 * color.r + 0.72 * color.g + 0.07 * color.b
}

/// Labels and explanations have this colour.
pub fn dim() -> Color {
    let derived = || own_text().map(|text| mix(text, deep(), 0.3));
    chosen().dim.or_else(derived).unwrap_or(Color::from_hex(0x93b1c6))
}

/// What cannot be chosen has this colour.
pub fn faint() -> Color {
    mix(dim(), deep(), 0.43)
}

/// What is chosen or live has this colour, and so has a bomb.
pub fn accent() -> Color {
    chosen().accent.unwrap_or(Color::from_hex(0x62e6e0))
}

/// Scores and rewards have this colour, and so has a Flare.
pub fn reward() -> Color {
    let derived = || chosen().accent.map(|accent| mix(accent, text(), 0.3));
    chosen().reward.or_else(derived).unwrap_or(Color::from_hex(0xffd58a))
}

/// Errors and danger have this colour.
pub fn warning() -> Color {
    chosen().warning.unwrap_or(Color::from_hex(0xff8598))
}

pub fn panel() -> Color {
    with_opacity(chosen().panel.unwrap_or(Color::from_hex(0x071426)), 0.88)
}

/// Shadows, veils and the plates behind words have this colour. It is even further from the text's than a panel is.
pub fn deep() -> Color {
    mix(Color { a: 1.0, ..panel() }, if lightness(text()) > lightness(panel()) { BLACK } else { WHITE }, 0.55)
}

/// Outlines, rules and the empty part of a bar have this colour.
pub fn edge() -> Color {
    with_opacity(dim(), 0.25)
}

/// Returns the tints of a Flare and of a bomb, if the game has chosen either.
pub fn own_tints() -> Option<[Color; 2]> {
    chosen().accent.or(chosen().reward).map(|_| [reward(), accent()])
}

/// Multiplies the opacity of a colour.
pub const fn with_opacity(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}

/// Goes from `from` at 0 to `to` at 1.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), share.clamp(0.0, 1.0)))
}
