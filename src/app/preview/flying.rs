//! The author's own moves, which are kept as the run's inputs.

use macroquad::input::KeyCode;

use crate::app::controls::{Controls, Steering};
use crate::math::Point;
use crate::replay::Seeker;
use crate::sim::Input;

/// The kept inputs play until the author first steers. From then on, what they do takes the place of those.
#[derive(Default)]
pub struct Flying {
    pub is_recording: bool,
}

impl Flying {
    /// Call it before each tick that is played. `dragged` is where the mouse holds the ship.
    pub fn steer(&mut self, seeker: &mut Seeker, controls: &mut Controls, dragged: Option<Point>) {
        let steering = controls.steering();
        // Space is for pausing here.
        let steering = Steering { fire: steering.fire && !controls.holds_key(KeyCode::Space), ..steering };
        let (input, tick) = (Input::from(steering), seeker.game().tick());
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
