//! `settings.toml`: what the options screens set.

use serde::{Deserialize, Serialize};

use super::controls::{Bindings, Key};
use super::save_file::SaveFile;
use crate::platform::gamepad::PadButton;
use crate::render::screen::Turn;
use crate::render::{Options, Palette};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whatever was read, what is written has the keys of the newest.
    #[serde(serialize_with = "newest_format")]
    format: u32,
    /// The code of a language. Without one, the system's is spoken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub music_volume: Percent<0>,
    pub effects_volume: Percent<0>,
    pub color_blind: bool,
    pub background_dimming: Percent<0>,
    pub flashes: bool,
    pub shake: bool,
    pub always_show_hitbox: bool,
    pub auto_fire: bool,
    pub game_speed: Percent<50>,
    pub full_screen: bool,
    pub turn: Turn,
    pub keys: Bindings<Key>,
    pub(crate) pad: Bindings<PadButton>,
}

impl SaveFile for Settings {
    const FILE_NAME: &str = "settings.toml";
    const NEWEST_FORMAT: u32 = 3;
    const IS_TOML: bool = true;

    /// One window that goes to the full screen must not take another with it.
    fn keep_own(&mut self, own: &Self) {
        self.full_screen = own.full_screen;
    }
}

fn newest_format<S: serde::Serializer>(_: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(Settings::NEWEST_FORMAT)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::NEWEST_FORMAT,
            language: None,
            music_volume: Percent(80),
            effects_volume: Percent(80),
            color_blind: false,
            background_dimming: Percent(0),
            flashes: true,
            shake: true,
            always_show_hitbox: false,
            auto_fire: false,
            game_speed: Percent(100),
            full_screen: false,
            turn: Turn::None,
            keys: Bindings::default(),
            pad: Bindings::default(),
        }
    }
}

impl Settings {
    /// How the player wants a field shown.
    pub fn visuals(&self) -> Options {
        Options {
            palette: if self.color_blind { Palette::ColorBlind } else { Palette::Normal },
            dimming: self.background_dimming.share(),
            flashes: self.flashes,
            shake: self.shake,
            hitbox_always: self.always_show_hitbox,
            ..Options::default()
        }
    }
}

/// A whole number from `LEAST` to 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percent<const LEAST: u32>(u32);

impl<const LEAST: u32> Percent<LEAST> {
    pub fn get(self) -> u32 {
        self.0
    }

    pub fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }

    /// To the nearest 5%.
    pub fn set_share(&mut self, share: f32) {
        self.0 = ((share * 20.0).round() as u32 * 5).clamp(LEAST, 100);
    }

    pub fn add(&mut self, points: i32) {
        self.0 = self.0.saturating_add_signed(points).clamp(LEAST, 100);
    }
}

impl<const LEAST: u32> TryFrom<f64> for Percent<LEAST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match (f64::from(LEAST)..=100.0).contains(&number) {
            true => Ok(Self(number.round() as u32)),
            false => Err(format!("expected a number from {LEAST} to 100")),
        }
    }
}
