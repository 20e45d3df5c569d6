//! What every screen shares, and where each frame's time and input come in.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, show_mouse};
use macroquad::math::{Rect, Vec2};

use super::controls::{Controls, Device, Press, TouchButton};
use super::notices::Notices;
use super::saved::Saved;
use super::window_size::WindowSize;
use super::{Frame, Settings, Skin};
use crate::audio::Audio;
use crate::platform::gamepad::{Gamepads, PadState};
use crate::platform::native_window::NativeWindow;
use crate::platform::{host, time};
use crate::render::ui::{JAPANESE, Ui};
use crate::render::{Backdrop, theme};
use crate::words;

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
    /// This is the setting for which the language was last chosen.
    language: Option<String>,
    backdrop: Backdrop,
    pads: Gamepads,
    pub(super) native: NativeWindow,
    /// macroquad's number for our queue of window events.
    events: usize,
    size: WindowSize,
}

impl Shell {
    pub fn new(settings: Saved<Settings>, skin: Skin) -> Self {
        let native = NativeWindow::open();
        let mut shell = Self {
            skin: skin.clone(),
            ui: Ui::new(),
            audio: Audio::start(),
            controls: Controls::default(),
            notices: Notices::default(),
            now: time::now(),
            elapsed: 0.0,
            has_failed: false,
            language: None,
            backdrop: Backdrop::default(),
            pads: Gamepads::open(),
            events: register_input_subscriber(),
            size: WindowSize::new(settings.full_screen, native.desktop_size()),
            native,
            settings,
        };
        shell.set_skin(skin);
        if host::is_for_fingers() {
            shell.expect_fingers();
        }
        shell
    }

    /// Lays screens out for fingers from now on, and names no key until one is pressed.
    pub fn expect_fingers(&mut self) {
        (self.ui.is_for_fingers, self.controls.device) = (true, Device::Touch);
    }

    pub fn set_skin(&mut self, skin: Skin) {
        theme::set(skin.theme.clone());
        self.ui.set_typeface(skin.typeface.clone());
        self.audio.replace_effects(skin.sounds.clone());
        self.skin = skin;
        self.choose_language();
    }

    fn choose_language(&mut self) {
        self.language = self.settings.language.clone();
        words::choose(&self.skin.translations, &[self.language.as_slice(), &host::languages()].concat());
        host::dress_page(|| self.skin.for_page(), JAPANESE);
    }

    /// Whether `area` was clicked or tapped in this frame.
    pub fn is_clicked(&self, area: Rect) -> bool {
        self.ui.is_pointed_at(area) && self.controls.clicked
    }

    /// The same, or whether a finger has begun to slide sideways from `area`.
    pub fn is_grabbed(&self, area: Rect) -> bool {
        self.is_clicked(area) || self.controls.slide_start.is_some_and(|start| area.contains(start))
    }

    pub fn begin_frame(&mut self, least_rooms: &[Vec2], buttons: &[TouchButton]) {
        let now = time::now();
        (self.elapsed, self.now) = (now - self.now, now);
        let (hint, hints_name_keys) =
            (self.ui.hint_under_pointer(), matches!(self.controls.device, Device::Keyboard | Device::Mouse));
        self.ui.begin(least_rooms);
        self.controls.begin_frame();
        repeat_all_miniquad_input(&mut self.controls, self.events);
        for (code, is_held) in self.native.poll_keys(self.controls.has_keyboard) {
            self.controls.set_key(code, is_held && !self.controls.is_unfocused);
        }
        let buttons = TouchButton::placed(buttons, self.ui.window());
        self.controls.follow_touches(&buttons, |pixel| self.ui.point_at(pixel));
        if let Some(label) = hint.filter(|_| self.controls.clicked && hints_name_keys) {
            self.controls.click_key(&label);
        }
        let pad = self.pads.poll();
        // Systems do not count a pad as use, and would blank the screen.
        if pad != PadState::default() {
            self.native.keep_awake();
        }
        self.controls.update(pad, &self.settings.keys, &self.settings.pad, now);
        self.ui.shows_hints = self.controls.device != Device::Touch;
        if self.controls.press() == Some(Press::Key(KeyCode::F11)) {
            self.settings.change(|settings| settings.full_screen ^= true);
        }
        if host::has_left_full_screen() && self.settings.full_screen {
            self.settings.change(|settings| settings.full_screen = false);
        }
        self.apply_settings();
    }

    fn apply_settings(&mut self) {
        if self.language != self.settings.language {
            self.choose_language();
        }
        let settings = &self.settings;
        self.audio.set_volumes(settings.music_volume.share(), settings.effects_volume.share());
        self.size.set_full_screen(settings.full_screen);
        // The pointer would hide the ship that follows it.
        if self.controls.pointer_moved || self.controls.press().is_some() {
            show_mouse(self.controls.pointer_moved && !self.controls.flies_by_mouse());
        }
    }

    /// They show only while a finger is in use.
    pub fn draw_touch_buttons(&self, buttons: &[TouchButton]) {
        if self.controls.device == Device::Touch {
            for (button, place) in TouchButton::placed(buttons, self.ui.window()) {
                button.draw(&self.ui, place);
            }
        }
    }

    pub fn frame(&mut self) -> Frame<'_> {
        let Self { ui, settings, controls, now, elapsed, skin, backdrop, .. } = self;
        Frame { ui, settings, device: controls.device, now: *now, elapsed: *elapsed, skin, backdrop }
    }
}
