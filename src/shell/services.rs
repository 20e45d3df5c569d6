//! What every screen shares, and where each frame's time and input come in.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, show_mouse};
use macroquad::math::Rect;
use macroquad::miniquad::window::set_fullscreen;

use super::controls::{Controls, Device, Press, TouchButton};
use super::notices::Notices;
use super::saved::Saved;
use super::{Frame, Settings, Skin};
use crate::audio::Audio;
use crate::platform::gamepad::Gamepads;
use crate::platform::keyboard::PlacedKeys;
use crate::platform::{host, time};
use crate::render::Backdrop;
use crate::render::ui::Ui;

pub struct Shell {
    pub audio: Audio,
    pub controls: Controls,
    pub settings: Saved<Settings>,
    pub notices: Notices,
    /// While input is handled, it only says where the pointer is and how the window is laid out.
    pub ui: Ui,
    /// When this frame began, in seconds.
    pub now: f64,
    /// Seconds since the last frame began.
    pub elapsed: f64,
    /// Whether a bad level or replay has been reported, which the exit status then shows.
    pub has_failed: bool,
    pub(super) skin: Skin,
    backdrop: Backdrop,
    pads: Gamepads,
    placed_keys: PlacedKeys,
    /// macroquad's number for our queue of window events.
    events: usize,
    is_full_screen: bool,
}

impl Shell {
    pub(super) fn new(settings: Saved<Settings>, skin: Skin) -> Self {
        let mut shell = Self {
            skin: skin.clone(),
            ui: Ui::new(),
            audio: Audio::start(),
            controls: Controls::default(),
            notices: Notices::default(),
            now: time::now(),
            elapsed: 0.0,
            has_failed: false,
            backdrop: Backdrop::default(),
            pads: Gamepads::open(),
            placed_keys: PlacedKeys::open(),
            events: register_input_subscriber(),
            is_full_screen: settings.full_screen,
            settings,
        };
        shell.set_skin(skin);
        shell
    }

    pub(super) fn set_skin(&mut self, skin: Skin) {
        host::set_title(&skin.title);
        self.ui.set_typeface(skin.typeface.clone());
        self.skin = skin;
    }

    /// Whether `area` was clicked or tapped in this frame.
    pub fn is_clicked(&self, area: Rect) -> bool {
        self.controls.clicked && area.contains(self.ui.pointer())
    }

    pub(super) fn begin_frame(&mut self, portrait_area: Rect, buttons: &[TouchButton]) {
        let now = time::now();
        (self.elapsed, self.now) = (now - self.now, now);
        let (hint, hints_name_keys) =
            (self.ui.hint_under_pointer(), self.controls.device == Device::Keyboard);
        self.ui.begin_around(portrait_area);
        self.controls.begin_frame();
        repeat_all_miniquad_input(&mut self.controls, self.events);
        for (code, is_held) in self.placed_keys.poll(self.controls.has_keyboard) {
            self.controls.set_key(code, is_held && !self.controls.is_unfocused);
        }
        let buttons = TouchButton::placed(buttons, self.ui.window());
        self.controls.follow_touches(&buttons, |pixel| self.ui.point_at(pixel));
        if let Some(label) = hint.filter(|_| self.controls.clicked && hints_name_keys) {
            self.controls.click_key(&label);
        }
        self.controls.update(self.pads.poll(), &self.settings.keys, &self.settings.pad, now);
        if self.controls.press() == Some(Press::Key(KeyCode::F11)) {
            self.settings.change(|settings| settings.full_screen ^= true);
        }
        if host::has_left_full_screen() && self.settings.full_screen {
            self.settings.change(|settings| settings.full_screen = false);
        }
        self.apply_settings();
    }

    fn apply_settings(&mut self) {
        let settings = &self.settings;
        self.audio.set_volumes(settings.music_volume.share(), settings.effects_volume.share());
        if std::mem::replace(&mut self.is_full_screen, settings.full_screen) != settings.full_screen {
            set_fullscreen(settings.full_screen);
        }
        if self.controls.pointer_moved || self.controls.press().is_some() {
            show_mouse(self.controls.pointer_moved);
        }
    }

    pub(super) fn frame(&mut self) -> Frame<'_> {
        let Self { ui, settings, controls, now, elapsed, skin, backdrop, .. } = self;
        Frame { ui, settings, device: controls.device, now: *now, elapsed: *elapsed, skin, backdrop }
    }
}
