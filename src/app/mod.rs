//! The game as a program: the window's loop, the controls, the screens and what is saved.

pub mod clock;
pub mod controls;
mod date;
mod deck;
mod menu;
mod notices;
mod open;
mod play;
pub mod preview;
mod saves;
mod screens;
mod stack;
mod viewer;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, get_dropped_files, is_quit_requested, prevent_quit, show_mouse};
use macroquad::math::Rect;
use macroquad::miniquad::window::set_fullscreen;
use macroquad::window::next_frame;

pub use play::{Plan, Play, Scene};
pub use preview::{Files, Preview};
pub use saves::{Progress, Scores, Settings, saved_again};
pub use screens::Title;
pub use stack::{Flow, Screen};
pub use viewer::Viewer;

use self::clock::Throttle;
use self::controls::{Action, Controls, Press, TouchButton};
use self::notices::Notices;
use self::saves::Saves;
use self::stack::Stack;
use crate::audio::Audio;
use crate::level::format::Zone;
use crate::platform::gamepad::Gamepads;
use crate::platform::storage::Folders;
use crate::platform::{host, time, window};
use crate::render::ui::Ui;
use crate::render::{Backdrop, Camera, Scenery};
use crate::sim::Difficulty;

/// What every screen shares.
pub struct App {
    pub ui: Ui,
    pub audio: Audio,
    pub controls: Controls,
    pub saves: Saves,
    pub notices: Notices,
    /// The one last chosen, which every screen starts from.
    pub difficulty: Difficulty,
    /// When this frame began, in seconds.
    pub now: f64,
    /// Seconds since the last frame began.
    pub elapsed: f64,
    water: Backdrop,
    pads: Gamepads,
    /// macroquad's number for our queue of window events.
    events: usize,
    is_full_screen: bool,
    has_failed: bool,
}

/// Opens the window with the player's settings, and runs screens from `first` until the last one closes.
/// Returns whether a bad level or replay was reported on the way.
pub fn run(first: impl FnOnce(&mut App) -> Box<dyn Screen> + 'static) -> bool {
    let saves = Saves::open(&Folders::of_user());
    let config = window::Config { fullscreen: saves.settings.full_screen, ..window::Config::default() };
    window::run(config, async {
        let mut app = App::new(saves);
        let mut stack = Stack::new(first(&mut app), app.now);
        let mut throttle = Throttle::default();
        prevent_quit();
        while !is_quit_requested() && !stack.is_empty() {
            app.begin_frame(stack.core(), stack.touch_buttons());
            for file in get_dropped_files() {
                let screen = open::dropped(&mut app, file);
                stack.follow(Flow::Open(screen), &mut app);
            }
            stack.update(&mut app);
            stack.draw(&mut app);
            app.draw_touch_buttons(stack.touch_buttons());
            host::set_busy(stack.is_live());
            app.notices.draw(&app.ui, app.now);
            time::rest(throttle.rest(app.elapsed, stack.most_frames_per_second(&app)));
            next_frame().await;
        }
        stack.follow(Flow::Quit, &mut app);
        app.has_failed
    })
    .unwrap_or(false)
}

impl App {
    fn new(saves: Saves) -> Self {
        Self {
            ui: Ui::new(),
            audio: Audio::start(),
            controls: Controls::default(),
            notices: Notices::default(),
            difficulty: Difficulty::default(),
            now: time::now(),
            elapsed: 0.0,
            water: Backdrop::default(),
            pads: Gamepads::open(),
            events: register_input_subscriber(),
            is_full_screen: saves.settings.full_screen,
            has_failed: false,
            saves,
        }
    }

    /// All time and input come in here.
    fn begin_frame(&mut self, core: Rect, buttons: &[TouchButton]) {
        let now = time::now();
        (self.elapsed, self.now) = (now - self.now, now);
        self.ui.begin_around(core);
        self.controls.begin_frame();
        repeat_all_miniquad_input(&mut self.controls, self.events);
        let buttons = TouchButton::placed(buttons, self.ui.window());
        self.controls.follow_fingers(&buttons, |pixel| self.ui.point_at(pixel));
        self.controls.update(self.pads.poll(), &self.saves.settings, now);
        if self.controls.press() == Some(Press::Key(KeyCode::F11)) {
            self.saves.settings.change(|settings| settings.full_screen ^= true);
        }
        if host::has_left_full_screen() && self.saves.settings.full_screen {
            self.saves.settings.change(|settings| settings.full_screen = false);
        }
        self.follow_settings();
        self.saves.take_complaints().for_each(|complaint| self.notices.add(complaint));
    }

    fn follow_settings(&mut self) {
        let settings = &self.saves.settings;
        self.audio.set_volumes(settings.music_volume.share(), settings.effects_volume.share());
        if std::mem::replace(&mut self.is_full_screen, settings.full_screen) != settings.full_screen {
            set_fullscreen(settings.full_screen);
        }
        if self.controls.pointer_moved || self.controls.press().is_some() {
            show_mouse(self.controls.pointer_moved);
        }
    }

    fn draw_touch_buttons(&self, buttons: &[TouchButton]) {
        if self.controls.uses_touch {
            for (button, place) in TouchButton::placed(buttons, self.ui.window()) {
                button.draw(&self.ui, place);
            }
        }
    }

    /// Fills the window with the sea. `menace` and `dimming` are from 0 to 1.
    pub fn draw_water(&mut self, zone: Zone, menace: f32, dimming: f32) {
        self.draw_sea(Scenery { zone, seconds: self.now, menace, dimming, ..Scenery::default() });
    }

    /// Fills the window with a dim sea that does not move, which draws no eye and is painted only once.
    pub fn draw_still_water(&mut self, zone: Zone) {
        self.draw_sea(Scenery { zone, dimming: 0.45, ..Scenery::default() });
    }

    fn draw_sea(&mut self, scenery: Scenery) {
        self.water.draw(&Camera::filling(640.0, self.ui.on_screen(self.ui.window())), scenery);
    }

    /// The name of the first control for `action` on the device that is in use.
    pub fn label(&self, action: Action) -> &'static str {
        self.controls.label(action, &self.saves.settings)
    }
}
