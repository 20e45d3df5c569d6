//! The choices that change how a field is shown.

use crate::math::Tick;
use crate::render::{Detail, Palette};

/// When the bullets that others hide are left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Culling {
    Never,
    /// This depends on the machine's speed, as no picture in a file should.
    WhileItPays,
    Always,
}

/// How a viewer likes the field shown. None of it changes the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub palette: Palette,
    /// Of the background: from 0, as painted, to 1, black.
    pub dimming: f32,
    pub flashes: bool,
    pub shake: bool,
    /// Shows the ship's core even when it is not focused.
    pub hitbox_always: bool,
    /// Outlines every true hitbox.
    pub hitboxes: bool,
    pub shows_ship: bool,
    /// Stops the background at this tick and leaves it unlit, which makes a GIF many times smaller.
    pub still_background: Option<Tick>,
    /// Draws the longer side of every sprite at this many physical pixels.
    pub sprite_size: Option<f32>,
    pub detail: Detail,
    pub culling: Culling,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            palette: Palette::Normal,
            dimming: 0.0,
            flashes: true,
            shake: true,
            hitbox_always: false,
            hitboxes: false,
            shows_ship: true,
            still_background: None,
            sprite_size: None,
            detail: Detail::Full,
            culling: Culling::WhileItPays,
        }
    }
}
