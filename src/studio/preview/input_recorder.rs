//! The author's own moves, which are kept as the run's inputs.

use macroquad::input::KeyCode;

use crate::math::Point;
use crate::replay::Seeker;
use crate::shell::controls::{Controls, ShipIntent};
use crate::sim::Input;

/// The kept inputs play until the author first steers. From then on, what they do takes the place of those.
#[derive(Default)]
pub struct InputRecorder {
    pub is_recording: bool,
}

impl InputRecorder {
    /// Call it before each tick that is played. `dragged` is where the mouse holds the ship.
    pub fn steer(&mut self, seeker: &mut Seeker, controls: &mut Controls, dragged: Option<Point>) {
        let intent = controls.intent();
        // Space is for pausing here.
        let intent = ShipIntent { fire: intent.fire && !controls.holds_key(KeyCode::Space), ..intent };
        let (input, tick) = (Input::from(intent), seeker.game().tick());
        self.is_recording |= dragged.is_some() || input != Input::new(0, 0, input.buttons & Input::FOCUS);
        if self.is_recording {
            seeker.rewrite(|track| {
                track.cut(tick);
                track.inputs.push(input);
                track.placements.extend(dragged.map(|position| (tick, position)));
            });
        }
    }
}
