//! The mouse, for scenes that follow it.

use macroquad::input::mouse_position;
use macroquad::math::Vec2;

/// It is nowhere until it moves, so that a timed run does not depend on where it was left.
pub struct Pointer {
    resting_place: Option<Vec2>,
}

impl Pointer {
    pub fn new() -> Self {
        Self { resting_place: Some(mouse_position().into()) }
    }

    /// In logical pixels from the top left.
    pub fn on_screen(&mut self) -> Option<Vec2> {
        let place = Vec2::from(mouse_position());
        self.resting_place.take_if(|resting_place| *resting_place != place);
        self.resting_place.is_none().then_some(place)
    }
}
