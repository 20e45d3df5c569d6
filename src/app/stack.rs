//! The open screens. Only the top one runs.

use macroquad::math::Rect;

use super::App;
use super::controls::TouchButton;
use crate::audio::Track;
use crate::level::format::Zone;
use crate::platform::host;
use crate::render::ui::DESIGN;

const FADE_IN_SECONDS: f64 = 0.18;

pub trait Screen {
    fn update(&mut self, app: &mut App) -> Flow;

    /// Covers the window.
    fn draw_scene(&mut self, app: &mut App) {
        app.draw_water(Zone::Twilight, 0.0, 0.35);
    }

    /// What lies over the scene. It fades in when the screen comes to the top.
    fn draw(&mut self, app: &App);

    /// The part of the design that fills an upright window, such as a phone's.
    fn core(&self) -> Rect {
        DESIGN
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        &[TouchButton::Back]
    }

    /// Whether it wants every frame that a fast display can show.
    fn is_live(&self) -> bool {
        false
    }

    /// The music while it is on top. With none, whatever is playing goes on.
    fn music(&self) -> Option<Track> {
        Some(Track::Title)
    }

    /// Whether that music is dull, as in a pause.
    fn is_muffled(&self) -> bool {
        false
    }

    /// It is on top again, since the screen over it has closed.
    fn resume(&mut self, _app: &mut App) {}

    /// The last chance to save. It is also called when the window is closed.
    fn close(&mut self, _app: &mut App) {}
}

pub enum Flow {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// From the only screen, this quits, where the game can.
    Back,
    Quit,
}

impl Flow {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

pub(super) struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// When the top screen came to the top.
    changed: f64,
}

impl Stack {
    pub fn new(first: Box<dyn Screen>, now: f64) -> Self {
        Self { screens: vec![first], changed: now }
    }

    pub fn is_empty(&self) -> bool {
        self.screens.is_empty()
    }

    pub fn is_live(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_live())
    }

    pub fn core(&self) -> Rect {
        self.screens.last().map_or(DESIGN, |top| top.core())
    }

    pub fn touch_buttons(&self) -> &'static [TouchButton] {
        self.screens.last().map_or(&[], |top| top.touch_buttons())
    }

    pub fn update(&mut self, app: &mut App) {
        if let Some(top) = self.screens.last_mut() {
            let flow = top.update(app);
            self.follow(flow, app);
        }
        if let Some(top) = self.screens.last() {
            top.music().into_iter().for_each(|track| app.audio.play_music(Some(track)));
            app.audio.set_muffled(top.is_muffled());
        }
    }

    pub fn follow(&mut self, flow: Flow, app: &mut App) {
        let (closed, opened) = match flow {
            Flow::Stay => return,
            Flow::Back if self.screens.len() == 1 && !host::CAN_QUIT => return,
            Flow::Open(screen) => (0, Some(screen)),
            Flow::Replace(screen) => (1, Some(screen)),
            Flow::Back => (1, None),
            Flow::Quit => (self.screens.len(), None),
        };
        self.screens.drain(self.screens.len() - closed..).rev().for_each(|mut screen| screen.close(app));
        match opened {
            Some(screen) => self.screens.push(screen),
            None => self.screens.last_mut().into_iter().for_each(|top| top.resume(app)),
        }
        self.changed = app.now;
        app.controls.drop_latched();
    }

    pub fn draw(&mut self, app: &mut App) {
        if let Some(top) = self.screens.last_mut() {
            top.draw_scene(app);
            let opacity = 0.2 + (app.now - self.changed) / FADE_IN_SECONDS;
            app.ui.faded(opacity as f32, || top.draw(app));
        }
    }

    /// Menus stay a little above 60, so that the limit never competes with the vsync of a common display.
    pub fn most_frames_per_second(&self, app: &App) -> f64 {
        match self.screens.last() {
            Some(top) if top.is_live() => 370.0,
            _ if app.controls.is_unfocused => 20.0,
            _ => 75.0,
        }
    }
}
