//! The stress mode in a window: its keys, its scene and its overlay.

use macroquad::input::{KeyCode, get_char_pressed, is_key_pressed};
use strum::VariantArray;

use super::input::SceneInput;
use super::overlay::Overlay;
use super::scene::{Counts, Frame, WindowScene};
use super::timing::{Timing, timed};
use super::{MOST, Options, Renderer, Scene, scenes};
use crate::level::Error;
use crate::render::ui::Ui;

pub struct StressMode {
    options: Options,
    /// An error stays on the screen until another scene is chosen.
    scene: Result<Box<dyn WindowScene>, Error>,
    overlay: Overlay,
    input: SceneInput,
    is_paused: bool,
    ticks: u32,
}

impl StressMode {
    /// Fills the scene first, which takes a moment. It needs the window.
    pub fn new(options: Options) -> Self {
        Self {
            scene: scenes::in_window(&options),
            options,
            input: SceneInput::default(),
            overlay: Overlay::default(),
            is_paused: false,
            ticks: 0,
        }
    }

    /// Draws a frame, while the workers run the next tick.
    ///
    /// A frame has at most one tick, so a scene that is too heavy slows down instead of falling further behind.
    pub fn draw(&mut self, ui: &Ui, is_tick_due: bool) {
        if let Err(error) = self.timed_frame(ui, is_tick_due && !self.is_paused) {
            self.overlay.draw_error(ui, &error);
            self.scene = Err(error);
        }
    }

    pub(super) fn timed_frame(&mut self, ui: &Ui, has_tick: bool) -> Result<Timing, Error> {
        let scene = self.scene.as_mut().map_err(|error| error.clone())?;
        self.overlay.sample_counts(|| scene.counts());
        let (options, hints, counters) = (&self.options, scene.hints(), scene.counters());
        let draw_overlay = &|| self.overlay.draw(ui, options, hints, &counters, self.is_paused);
        let frame = Frame { ui, options, has_tick, ticks: self.ticks, input: &self.input, draw_overlay };
        let (timing, seconds) = timed(|| scene.frame(&frame));
        let timing = Timing { frame: seconds, ..timing? };
        if has_tick {
            self.ticks += 1;
            self.overlay.note(timing);
        }
        Ok(timing)
    }

    pub(super) fn counts(&self) -> Counts {
        self.scene.as_ref().map(|scene| scene.counts()).unwrap_or_default()
    }

    /// Reads the keys and the mouse. Leaving is up to the caller.
    pub fn handle_input(&mut self) {
        self.input.update();
        self.is_paused ^= is_key_pressed(KeyCode::Space);
        self.overlay.is_hidden ^= is_key_pressed(KeyCode::H);
        if is_key_pressed(KeyCode::Tab) {
            self.next_scene();
        }
        // By letter and not by key, since layouts put digits and signs in different places.
        while let Some(letter) = get_char_pressed() {
            match letter {
                '1'..='4' => self.options.renderer = Renderer::VARIANTS[letter as usize - '1' as usize],
                '+' | '=' => self.raise_count(),
                '-' | '_' => self.lower_count(),
                _ => {}
            }
        }
    }

    pub fn next_scene(&mut self) {
        let next = Scene::VARIANTS[(self.options.scene as usize + 1) % Scene::VARIANTS.len()];
        // The old scene goes first, so that the memory of two is never needed.
        self.scene = Err(Error::plain("no scene"));
        *self = Self::new(Options { scene: next, count: None, level: None, ..self.options });
    }

    pub fn raise_count(&mut self) {
        self.set_count(round_counts().find(|&count| count > self.options.count()));
    }

    pub fn lower_count(&mut self) {
        self.set_count(round_counts().take_while(|&count| count < self.options.count()).last());
    }

    fn set_count(&mut self, count: Option<usize>) {
        if let (Some(count), Ok(scene)) = (count, &mut self.scene) {
            self.options.count = Some(count);
            scene.set_count(count);
        }
    }
}

/// 100, 200, 500, 1,000 and so on.
fn round_counts() -> impl Iterator<Item = usize> {
    (2..)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)))
        .take_while(|&count| count <= MOST)
}
