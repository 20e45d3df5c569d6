//! The stress mode in a window: its keys, its scene and its overlay.

use macroquad::input::{KeyCode, get_char_pressed, is_key_pressed};
use macroquad::time::get_frame_time;

use super::overlay::Overlay;
use super::scene::{Census, Frame, Show, Timing, timed};
use super::{MOST, Options, Renderer, Scene};
use crate::level::Error;
use crate::render::ui::Ui;

pub struct Mode {
    options: Options,
    /// An error stays on the screen until another scene is chosen.
    show: Result<Box<dyn Show>, Error>,
    overlay: Overlay,
    is_paused: bool,
    ticks: u32,
}

impl Mode {
    /// Fills the scene first, which takes a moment. It needs the window.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            show: options.scene.show(&options),
            overlay: Overlay::default(),
            is_paused: false,
            ticks: 0,
        }
    }

    /// Obeys the keys and draws a frame. Leaving is up to the caller.
    ///
    /// A frame has at most one tick, so a scene that is too heavy slows down instead of falling further behind.
    pub fn frame(&mut self, ui: &Ui, is_tick_due: bool) {
        self.obey_keys();
        if let Err(error) = self.timed_frame(ui, is_tick_due && !self.is_paused) {
            self.overlay.draw_error(ui, &error);
            self.show = Err(error);
        }
    }

    pub(super) fn timed_frame(&mut self, ui: &Ui, has_tick: bool) -> Result<Timing, Error> {
        let show = self.show.as_mut().map_err(|error| error.clone())?;
        self.overlay.count_heads(|| show.census());
        let (options, hints, tallies) = (&self.options, show.hints(), show.tallies());
        let draw_overlay = &|| self.overlay.draw(ui, options, hints, &tallies, self.is_paused);
        let frame =
            Frame { ui, options, has_tick, ticks: self.ticks, seconds: get_frame_time(), draw_overlay };
        let (timing, seconds) = timed(|| show.frame(&frame));
        let timing = Timing { frame: seconds, ..timing? };
        if has_tick {
            self.ticks += 1;
            self.overlay.note(timing);
        }
        Ok(timing)
    }

    pub(super) fn census(&self) -> Census {
        self.show.as_ref().map(|show| show.census()).unwrap_or_default()
    }

    fn obey_keys(&mut self) {
        self.is_paused ^= is_key_pressed(KeyCode::Space);
        self.overlay.is_hidden ^= is_key_pressed(KeyCode::H);
        if is_key_pressed(KeyCode::Tab) {
            self.next_scene();
        }
        // By letter and not by key, since layouts put digits and signs in different places.
        while let Some(letter) = get_char_pressed() {
            match letter {
                '1'..='4' => self.options.renderer = Renderer::ALL[letter as usize - '1' as usize],
                '+' | '=' => self.raise_count(),
                '-' | '_' => self.lower_count(),
                _ => {}
            }
        }
    }

    pub fn next_scene(&mut self) {
        let scene = Scene::ALL[(self.options.scene as usize + 1) % Scene::ALL.len()];
        // The old scene goes first, so that the memory of two is never needed.
        self.show = Err(Error::plain("no scene"));
        *self = Self::new(Options { scene, count: None, ..self.options });
    }

    pub fn raise_count(&mut self) {
        self.set_count(round_counts().find(|&count| count > self.options.count()));
    }

    pub fn lower_count(&mut self) {
        self.set_count(round_counts().take_while(|&count| count < self.options.count()).last());
    }

    fn set_count(&mut self, count: Option<usize>) {
        if let (Some(count), Ok(show)) = (count, &mut self.show) {
            self.options.count = Some(count);
            show.set_count(count);
        }
    }
}

/// 100, 200, 500, 1,000 and so on.
fn round_counts() -> impl Iterator<Item = usize> {
    (2..)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)))
        .take_while(|&count| count <= MOST)
}
