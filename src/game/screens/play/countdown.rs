//! The count before a game goes on from the middle, with the field in view.

use macroquad::math::{Rect, vec2};

use crate::audio::Effect;
use crate::render::ui::{Style, theme};
use crate::shell::{Frame, Shell};

const BEATS: f64 = 3.0;
const BEAT_SECONDS: f64 = 0.6;

#[derive(Default)]
pub struct Countdown {
    beats_gone: f64,
}

impl Countdown {
    /// Returns whether it is over.
    pub fn advance(&mut self, shell: &Shell) -> bool {
        let before = self.beats_gone.ceil();
        self.beats_gone += shell.elapsed.min(0.1) / BEAT_SECONDS;
        if self.beats_gone.ceil() > before {
            shell.audio.play(Effect::TimerTick, 0.0);
        }
        self.beats_gone >= BEATS
    }

    pub fn draw(&self, frame: &Frame, field: Rect) {
        let (number, style) =
            ((BEATS - self.beats_gone).ceil(), Style::LOGO.color(theme::reward()).centred().shadowed());
        frame.ui.faded(1.0 - 0.7 * self.beats_gone.fract() as f32, || {
            frame.ui.text(&number.to_string(), field.center() - vec2(0.0, 0.12 * field.h), style);
        });
    }
}
