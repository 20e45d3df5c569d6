//! The stress mode in a window: its keys, its scene and its overlay.

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::input::SceneInput;
use super::overlay::Overlay;
use super::scene::{Counts, SceneFrame, WindowScene};
use super::timing::Timing;
use super::{MOST, Options, Renderer, Scene, scenes};
use crate::level::Error;
use crate::platform::time;
use crate::platform::time::timed;
use crate::render::ui::Ui;

/// Of a frame, while the scene is being filled.
const FILLING_SECONDS: f64 = 0.1;

pub struct StressMode {
    options: Options,
    /// An error stays on the screen until another scene is chosen.
    scene: Result<Box<dyn WindowScene>, Error>,
    overlay: Overlay,
    input: SceneInput,
    is_filled: bool,
    is_paused: bool,
    /// Whether the options have been found not to fit.
    is_refused: bool,
    ticks: u32,
}

impl StressMode {
    /// It needs the window.
    pub fn new(options: Options) -> Self {
        Self {
            scene: scenes::in_window(&options),
            options,
            input: SceneInput::default(),
            overlay: Overlay::default(),
            is_filled: false,
            is_paused: false,
            is_refused: false,
            ticks: 0,
        }
    }

    /// Draws a frame, while the workers run the next tick.
    ///
    /// A frame has at most one tick, so a scene that is too heavy slows down instead of falling further behind.
    pub fn draw(&mut self, ui: &Ui, is_tick_due: bool) {
        if let Err(refusal) = self.options.check_fits() {
            self.is_refused = true;
            return self.overlay.draw_error(ui, &refusal);
        } else if self.is_refused {
            // The scene may still hold more sprites than it has since been asked for.
            self.restart(self.options.clone());
        }
        let has_tick = is_tick_due && !self.is_paused;
        let drawn =
            self.fill(ui).and_then(|is_filled| is_filled.then(|| self.timed_frame(ui, has_tick)).transpose());
        if let Err(error) = drawn {
            self.overlay.draw_error(ui, &error);
            self.scene = Err(error);
        }
    }

    /// Fills the scene for a part of a frame. Returns whether it is full, and otherwise shows how far it has come.
    pub(super) fn fill(&mut self, ui: &Ui) -> Result<bool, Error> {
        let (scene, deadline) =
            (self.scene.as_mut().map_err(|error| error.clone())?, time::now() + FILLING_SECONDS);
        while !self.is_filled && time::now() < deadline {
            self.is_filled = scene.fill()?;
        }
        if !self.is_filled {
            self.overlay.draw_filling(ui, &self.options, scene.counts().live);
        }
        Ok(self.is_filled)
    }

    pub(super) fn timed_frame(&mut self, ui: &Ui, has_tick: bool) -> Result<Timing, Error> {
        let scene = self.scene.as_mut().map_err(|error| error.clone())?;
        self.overlay.sample_counts(|| scene.counts());
        let (options, hints, counters) = (&self.options, scene.hints(), scene.counters());
        let draw_overlay = &|| self.overlay.draw(ui, options, hints, &counters, self.is_paused);
        let frame = SceneFrame { ui, options, has_tick, ticks: self.ticks, input: &self.input, draw_overlay };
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

    /// Takes this frame's keys, and reads the mouse. Leaving is up to the caller.
    pub fn handle_input(&mut self, pressed: Option<KeyCode>, typed: &str, is_held: impl Fn(KeyCode) -> bool) {
        self.input.update(is_held);
        self.input.click.into_iter().for_each(|place| self.overlay.click(place));
        self.is_paused ^= pressed == Some(KeyCode::Space);
        self.overlay.is_hidden ^= pressed == Some(KeyCode::H);
        if pressed == Some(KeyCode::Tab) {
            self.next_scene();
        }
        // By letter and not by key, since layouts put digits and signs in different places.
        for letter in typed.chars() {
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
        self.restart(Options { scene: next, count: None, level: None, ..self.options });
    }

    fn restart(&mut self, options: Options) {
        // The old scene goes first, so that the memory of two is never needed.
        self.scene = Err(Error::plain("no scene"));
        *self = Self::new(options);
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
