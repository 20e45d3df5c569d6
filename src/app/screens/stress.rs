//! The stress mode, opened from the title.

use macroquad::math::Rect;

use crate::app::clock::Clock;
use crate::app::controls::{Nav, Press, TouchButton};
use crate::app::{App, Flow, Screen, menu};
use crate::audio::Track;
use crate::platform::gamepad::PadButton;
use crate::stress::{self, Mode, Options};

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
        let button = match app.controls.press() {
            Some(Press::Button(PadButton::West)) => Some(TouchButton::Scene),
            Some(Press::Button(PadButton::RightShoulder)) => Some(TouchButton::More),
            Some(Press::Button(PadButton::LeftShoulder)) => Some(TouchButton::Fewer),
            _ => app.controls.touch_button,
        };
        match button {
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

    fn draw(&mut self, app: &App) {
        if app.controls.uses_pad {
            stress::draw_hints(&app.ui, &[(&["LB", "RB"], "Count"), (&["X"], "Scene"), (&["B"], "Leave")]);
        }
    }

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
