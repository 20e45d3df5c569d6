//! The stress mode, opened from the title.

use macroquad::math::Rect;

use crate::app::clock::Clock;
use crate::app::controls::{Nav, TouchButton};
use crate::app::{App, Flow, Screen, menu};
use crate::audio::Track;
use crate::stress::{Mode, Options};

pub struct Stress {
    mode: Mode,
    clock: Clock,
}

impl Stress {
    pub fn new() -> Self {
        // The mode reads macroquad's queue of letters, which still holds all that was typed before.
        macroquad::input::clear_input_queue();
        Self { mode: Mode::new(Options::default()), clock: Clock::default() }
    }
}

impl Screen for Stress {
    fn update(&mut self, app: &mut App) -> Flow {
        match app.controls.touch_button {
            Some(TouchButton::Scene) => self.mode.next_scene(),
            Some(TouchButton::More) => self.mode.raise_count(),
            Some(TouchButton::Fewer) => self.mode.lower_count(),
            _ => {}
        }
        match menu::sounded(app, app.controls.fixed_nav().filter(|&nav| nav == Nav::Back)) {
            Some(_) => Flow::Back,
            None => Flow::Stay,
        }
    }

    fn draw_scene(&mut self, app: &mut App) {
        self.mode.frame(&app.ui, self.clock.advance(app.elapsed, 100).ticks > 0);
    }

    fn draw(&mut self, _: &App) {}

    fn core(&self) -> Rect {
        menu::column(700.0)
    }

    fn touch_buttons(&self) -> &'static [TouchButton] {
        &[TouchButton::Back, TouchButton::Scene, TouchButton::More, TouchButton::Fewer]
    }

    fn is_live(&self) -> bool {
        true
    }

    fn music(&self) -> Option<Track> {
        Some(Track::Abyss)
    }
}
