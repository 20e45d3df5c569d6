//! What a screen has to draw with.

use macroquad::color::{BLACK, Color};

use super::controls::{Action, Control, Device};
use super::{Background, Settings, Skin};
use crate::level::media;
use crate::render::ui::Ui;
use crate::render::{Backdrop, Camera, Scenery};
use crate::sim::Game;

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
                let light = 1.0 - scenery.dimming;
                self.ui.rect(self.ui.window(), BLACK);
                self.ui.cover(image, Color::new(light, light, light, 1.0));
            }
        }
    }

    /// The name of the first control for `action` on the device that is in use.
    pub fn label(&self, action: Action) -> &'static str {
        let label = match self.device {
            Device::Keyboard => self.settings.keys.of(action).first().map(|key| key.label()),
            Device::Pad => self.settings.pad.of(action).first().map(|button| button.label()),
            Device::Touch => Some(match action {
                Action::Up | Action::Down | Action::Left | Action::Right => "Drag",
                Action::Fire => "Touch",
                Action::Focus => "2nd finger",
                Action::Bomb => "Bomb",
                Action::Flare => "Flare",
                Action::Rewind => "Rewind",
                Action::Special => "Special",
                Action::Pause | Action::Retry => "Pause",
            }),
        };
        label.unwrap_or("not set")
    }

    /// The names of the controls that confirm and go back, for hints, of which a finger gets none.
    pub fn menu_labels(&self) -> [&'static str; 2] {
        match self.device {
            Device::Keyboard | Device::Touch => ["Enter", "Esc"],
            Device::Pad => ["A", "B"],
        }
    }
}
