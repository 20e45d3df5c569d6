//! What a screen has to draw with.

use super::Settings;
use super::controls::{Action, Control, Device};
use crate::level::Zone;
use crate::render::ui::Ui;
use crate::render::{Backdrop, Camera, Scenery};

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
    pub(super) backdrop: &'a mut Backdrop,
}

impl Frame<'_> {
    /// Fills the window with the sea. `menace` and `dimming` are from 0 to 1.
    pub fn draw_background(&mut self, zone: Zone, menace: f32, dimming: f32) {
        self.draw_scenery(Scenery { zone, seconds: self.now, menace, dimming, ..Scenery::default() });
    }

    /// Fills the window with a dim sea that does not move, which draws no eye and is painted only once.
    pub fn draw_still_background(&mut self, zone: Zone) {
        self.draw_scenery(Scenery { zone, dimming: 0.45, ..Scenery::default() });
    }

    fn draw_scenery(&mut self, scenery: Scenery) {
        self.backdrop.draw(&Camera::filling(640.0, self.ui.on_screen(self.ui.window())), scenery);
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
                Action::Pause | Action::Retry => "Pause",
            }),
        };
        label.unwrap_or("not set")
    }

    /// The names of the controls that confirm and go back, on the device that is in use.
    pub fn menu_labels(&self) -> [&'static str; 2] {
        match self.device {
            Device::Keyboard => ["Enter", "Esc"],
            Device::Pad => ["A", "B"],
            Device::Touch => ["Tap", "Left"],
        }
    }
}
