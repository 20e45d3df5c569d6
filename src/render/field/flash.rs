//! Full-screen flashes, which must never come fast enough to harm.

use macroquad::color::Color;

use crate::math::Tick;

/// More than a third of a second, so that no second holds more than three.
const LEAST_GAP_SECONDS: f64 = 0.35;
const TICKS: f32 = 18.0;

#[derive(Default)]
pub struct Flashes {
    /// The latest that was asked for, until a frame has taken or refused it.
    asked: Option<(Tick, Color)>,
    showing: Option<(Tick, Color)>,
    /// On the viewer's clock.
    next_allowed: f64,
}

impl Flashes {
    /// The colour's alpha is its strength.
    pub fn ask(&mut self, tick: Tick, color: Color) {
        self.asked = Some((tick, color));
    }

    /// After a seek. The limit holds across it.
    pub fn cancel(&mut self) {
        (self.asked, self.showing) = (None, None);
    }

    /// The light to add to a frame of tick `now`.
    ///
    /// The limit is kept in the viewer's `seconds`, since a replay can be watched at many times its speed.
    pub fn light(&mut self, now: f32, seconds: f64, is_enabled: bool) -> [f32; 3] {
        if let Some(asked) = self.asked.take().filter(|_| seconds >= self.next_allowed) {
            (self.showing, self.next_allowed) = (Some(asked), seconds + LEAST_GAP_SECONDS);
        }
        self.showing.filter(|_| is_enabled).map_or([0.0; 3], |(began, color)| {
            let left = (1.0 - (now - began as f32) / TICKS).clamp(0.0, 1.0);
            [color.r, color.g, color.b].map(|channel| channel * color.a * left * left)
        })
    }
}

#[cfg(test)]
mod tests {
    use macroquad::color::WHITE;

    use super::*;

    /// The frames, of 600 at 60 a second, in which the screen gets brighter while every tick asks for a flash.
    fn rises(ticks_a_frame: Tick, is_enabled: bool) -> Vec<Tick> {
        let (mut flashes, mut before) = (Flashes::default(), 0.0);
        let is_rise = |frame: &Tick| {
            let tick = frame * ticks_a_frame;
            flashes.ask(tick, WHITE);
            let [light, ..] = flashes.light(tick as f32, f64::from(*frame) / 60.0, is_enabled);
            light > std::mem::replace(&mut before, light)
        };
        (0..600).filter(is_rise).collect()
    }

    #[test]
    fn no_second_holds_more_than_three_flashes_at_any_speed() {
        for ticks_a_frame in [1, 2, 16] {
            let rises = rises(ticks_a_frame, true);
            assert!(rises.len() > 20);
            assert!(rises.windows(4).all(|four| four[3] - four[0] > 60), "{rises:?}");
        }
    }

    #[test]
    fn there_are_none_when_they_are_off() {
        assert!(rises(1, false).is_empty());
    }
}
