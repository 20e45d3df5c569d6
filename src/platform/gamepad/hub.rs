//! Merges what each pad reports into the one state that the game reads.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::PadButtons;

/// A stick that leans less than this, in any direction, is at rest.
const DEAD_ZONE: f32 = 0.2;
/// A stick that leans this far is at full speed. Round gates and worn sticks stop short of 1.
const FULL_TILT: f32 = 0.85;
/// How far a trigger is pulled when it comes to count as held.
pub(super) const TRIGGER_PRESS: f32 = 0.35;
/// How far it is pulled when it no longer does. The gap keeps a resting finger from chattering.
pub(super) const TRIGGER_RELEASE: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PadState {
    /// The left stick, as right and down. From a poll it is past the dead zone and at most 1 long.
    pub(crate) stick: [f32; 2],
    pub(crate) buttons: PadButtons,
}

/// Where back ends leave the state of each pad. It is never locked during a system call.
#[derive(Default)]
pub(super) struct Hub(Mutex<Reports>);

#[derive(Default)]
struct Reports {
    pads: BTreeMap<usize, PadState>,
    /// What has gone down since the game last looked.
    pressed: PadButtons,
}

impl Hub {
    /// Records the state of a pad, with its stick as the device gives it.
    pub fn report(&self, pad: usize, state: PadState) {
        let mut reports = self.lock();
        let before = reports.pads.insert(pad, state).unwrap_or_default();
        reports.pressed = reports.pressed.with(state.buttons.without(before.buttons));
    }

    /// Lets go of all that a pad was holding.
    pub fn unplug(&self, pad: usize) {
        self.lock().pads.remove(&pad);
    }

    /// The buttons of every pad, and the stick that leans furthest.
    pub fn take(&self) -> PadState {
        let mut reports = self.lock();
        let pressed = std::mem::take(&mut reports.pressed);
        let sticks = reports.pads.values().map(|pad| pad.stick);
        PadState {
            stick: past_dead_zone(sticks.max_by(|a, b| tilt(*a).total_cmp(&tilt(*b))).unwrap_or_default()),
            buttons: reports.pads.values().fold(pressed, |held, pad| held.with(pad.buttons)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Reports> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn tilt([x, y]: [f32; 2]) -> f32 {
    x.hypot(y)
}

/// Keeps the direction, and scales the length to run from 0 at the dead zone to 1 at full tilt.
fn past_dead_zone(stick: [f32; 2]) -> [f32; 2] {
    let tilt = tilt(stick);
    let speed = (tilt - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE);
    if speed > 0.0 { stick.map(|axis| axis / tilt * speed.min(1.0)) } else { [0.0; 2] }
}

#[cfg(test)]
mod tests {
    use super::super::PadButton::{self, East, South};
    use super::*;

    fn state(stick: [f32; 2], buttons: &[PadButton]) -> PadState {
        PadState { stick, buttons: buttons.iter().copied().collect() }
    }

    #[test]
    fn the_dead_zone_is_round_and_every_direction_reaches_full_speed() {
        for degrees in 0..360 {
            let (y, x) = (degrees as f32).to_radians().sin_cos();
            for (lean, speed) in
                [(0.0, 0.0), (0.19, 0.0), (0.213, 0.02), (0.525, 0.5), (0.86, 1.0), (1.41, 1.0)]
            {
                let [right, down] = past_dead_zone([x * lean, y * lean]);
                assert!(tilt([right - x * speed, down - y * speed]) < 1e-4, "{lean} at {degrees}°");
            }
        }
    }

    #[test]
    fn pads_are_merged_and_an_unplugged_one_lets_go() {
        let hub = Hub::default();
        hub.report(0, state([0.0, 1.0], &[South]));
        hub.report(1, state([0.15, 0.0], &[East]));
        assert_eq!(hub.take(), state([0.0, 1.0], &[South, East]));
        hub.unplug(0);
        assert_eq!(hub.take(), state([0.0, 0.0], &[East]));
    }

    #[test]
    fn a_tap_between_two_polls_is_seen_once() {
        let hub = Hub::default();
        hub.report(0, state([0.0; 2], &[South]));
        hub.report(0, PadState::default());
        assert_eq!(hub.take(), state([0.0; 2], &[South]));
        assert_eq!(hub.take(), PadState::default());
    }
}
