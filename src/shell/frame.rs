//! What a screen has to draw with.

use macroquad::color::WHITE;

use super::controls::{Action, Control, Device};
use super::{Background, Settings, Skin};
use crate::level::media;
use crate::render::ui::Ui;
use crate::render::{Backdrop, Camera, Scenery};
use crate::sim::Game;
use crate::words::say;

/// It has no presses, clicks or sound, so drawing cannot act on input.
pub struct Frame<'a> {
    pub ui: &'a Ui,
    pub settings: &'a Settings,
    /// The one that was used last, whose controls the hints name.
    pub device: Device,
    /// When this frame began, in seconds.
    pub now: f64,
    /// Seconds since the last frame began.
    pub elapsed: f64,
    pub skin: &'a Skin,
    pub(super) backdrop: &'a mut Backdrop,
}

impl Frame<'_> {
    /// Fills the window. `menace` and `dimming` are from 0 to 1.
    pub fn draw_background(&mut self, background: &Background, menace: f32, dimming: f32) {
        self.draw_scenery(background, Scenery { seconds: self.now, menace, dimming, ..Scenery::default() });
    }

    /// What lies round a field: its zone, or the menus' background if it has pictures in place of one.
    pub fn background_round(&self, of_field: &media::Background) -> Background {
        match of_field.layers.is_empty() {
            true => Background::Sea(of_field.zone),
            false => self.skin.background.clone(),
        }
    }

    /// Fills the window with that, dim and still, which draws no eye and is painted only once.
    pub fn draw_surroundings(&mut self, game: &Game) {
        let background =
            self.background_round(&game.level().program().backgrounds[game.view().setting().background]);
        // A picture was not painted to lie behind figures, as the sea was.
        let dimming = if matches!(background, Background::Sea(_)) { 0.45 } else { 0.82 };
        self.draw_scenery(&background, Scenery { dimming, ..Scenery::default() });
    }

    fn draw_scenery(&mut self, background: &Background, scenery: Scenery) {
        match background {
            &Background::Sea(zone) => {
                let camera = Camera::filling(640.0, self.ui.on_screen(self.ui.window()));
                self.backdrop.draw(&camera, Scenery { zone, ..scenery }, None);
            }
            Background::Picture(image) => {
                self.ui.darken(1.0);
                self.ui.faded(1.0 - scenery.dimming, || self.ui.cover(image, WHITE));
            }
        }
    }

    /// The name of the first control for `action` on the device that is in use.
    pub fn label(&self, action: Action) -> String {
        use Action::*;
        let key = || self.settings.keys.of(action).first().map(|key| key.label().to_owned());
        let label = match (self.device, action) {
            (Device::Keyboard, _) | (Device::Mouse, Retry | Rewind | Pause) => key(),
            (Device::Pad, _) => self.settings.pad.of(action).first().map(|button| button.label().into()),
            (Device::Touch | Device::Mouse, Up | Down | Left | Right) => Some(say!("control-drag")),
            (Device::Touch, Fire) => Some(say!("control-touch")),
            (Device::Touch, Focus) => Some(say!("control-second-finger")),
            (Device::Touch, Retry) => Some(say!(Pause.message())),
            (Device::Touch, _) => Some(say!(action.message())),
            (Device::Mouse, Fire) => Some(say!("control-left-button")),
            (Device::Mouse, Focus) => Some(say!("control-slow-drag")),
            (Device::Mouse, Bomb) => Some(say!("control-right-button")),
            (Device::Mouse, Flare) => Some(say!("control-wheel")),
            (Device::Mouse, Special) => Some(say!("control-middle-button")),
        };
        label.unwrap_or_else(|| say!("control-none"))
    }

    /// The names of the controls that confirm and go back, for hints, of which a finger gets none.
    pub fn menu_labels(&self) -> [&'static str; 2] {
        match self.device {
            Device::Keyboard | Device::Mouse | Device::Touch => ["Enter", "Esc"],
            Device::Pad => ["A", "B"],
        }
    }
}
