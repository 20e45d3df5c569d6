//! Translates the events of a Linux input device into a pad's state. It never touches a device.

use std::collections::HashMap;

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode as Key};

use super::hub::{TRIGGER_PRESS, TRIGGER_RELEASE};
use super::{PadButton, PadState};

/// Sony and Nintendo, whose drivers name the upper and left face buttons by place. Other pads name them
/// by their Xbox letters, and the kernel's X has the code of its north.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// Plain USB pads and arcade sticks only number their buttons, from `BTN_TRIGGER` up.
const NUMBERED: [PadButton; 12] = {
    use PadButton::*;
    [
        North,
        East,
        South,
        West,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftStick,
        RightStick,
    ]
};

/// One pad: what its codes mean, and what it has reported so far.
pub(super) struct Layout {
    vendor: u16,
    /// The least and the greatest value of each axis.
    ranges: HashMap<u16, (i32, i32)>,
    pub state: PadState,
}

impl Layout {
    pub fn new(vendor: u16, ranges: impl IntoIterator<Item = (Axis, (i32, i32))>) -> Self {
        let ranges = ranges.into_iter().filter(|(_, (least, most))| least < most);
        Self {
            vendor,
            ranges: ranges.map(|(axis, range)| (axis.0, range)).collect(),
            state: PadState::default(),
        }
    }

    pub fn apply(&mut self, event: InputEvent) {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                if let Some(button) = self.button(key) {
                    self.state.buttons.set(button, value != 0);
                }
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.move_axis(axis, value),
            _ => {}
        }
    }

    fn button(&self, key: Key) -> Option<PadButton> {
        let by_place = VENDORS_BY_PLACE.contains(&self.vendor);
        Some(match key {
            Key::BTN_DPAD_UP => PadButton::Up,
            Key::BTN_DPAD_DOWN => PadButton::Down,
            Key::BTN_DPAD_LEFT => PadButton::Left,
            Key::BTN_DPAD_RIGHT => PadButton::Right,
            Key::BTN_SOUTH => PadButton::South,
            Key::BTN_EAST => PadButton::East,
            Key::BTN_NORTH if by_place => PadButton::North,
            Key::BTN_WEST if by_place => PadButton::West,
            Key::BTN_NORTH => PadButton::West,
            Key::BTN_WEST => PadButton::North,
            Key::BTN_TL => PadButton::LeftShoulder,
            Key::BTN_TR => PadButton::RightShoulder,
            // Some pads send these beside the axes, at a lighter pull, and the two would disagree.
            Key::BTN_TL2 | Key::BTN_TR2 if self.z_is_trigger() || self.has(Axis::ABS_GAS) => return None,
            Key::BTN_TL2 => PadButton::LeftTrigger,
            Key::BTN_TR2 => PadButton::RightTrigger,
            Key::BTN_THUMBL => PadButton::LeftStick,
            Key::BTN_THUMBR => PadButton::RightStick,
            Key::BTN_SELECT => PadButton::Select,
            Key::BTN_START => PadButton::Start,
            _ => *NUMBERED.get(usize::from(key.0.checked_sub(Key::BTN_TRIGGER.0)?))?,
        })
    }

    fn move_axis(&mut self, axis: Axis, value: i32) {
        let Some(&(least, most)) = self.ranges.get(&axis.0) else { return };
        let travel = (value as f32 - least as f32) / (most as f32 - least as f32);
        let lean = 2.0 * travel - 1.0;
        match axis {
            Axis::ABS_X => self.state.stick[0] = lean,
            Axis::ABS_Y => self.state.stick[1] = lean,
            Axis::ABS_HAT0X => self.rock(PadButton::Left, PadButton::Right, lean),
            Axis::ABS_HAT0Y => self.rock(PadButton::Up, PadButton::Down, lean),
            Axis::ABS_BRAKE => self.pull(PadButton::LeftTrigger, travel),
            Axis::ABS_GAS => self.pull(PadButton::RightTrigger, travel),
            Axis::ABS_Z if self.z_is_trigger() => self.pull(PadButton::LeftTrigger, travel),
            Axis::ABS_RZ if self.z_is_trigger() => self.pull(PadButton::RightTrigger, travel),
            _ => {}
        }
    }

    fn has(&self, axis: Axis) -> bool {
        self.ranges.contains_key(&axis.0)
    }

    /// A pad with no `ABS_RX` has its right stick on the two Z axes.
    fn z_is_trigger(&self) -> bool {
        self.has(Axis::ABS_Z) && self.has(Axis::ABS_RX)
    }

    fn rock(&mut self, negative: PadButton, positive: PadButton, lean: f32) {
        self.state.buttons.set(negative, lean < -0.5);
        self.state.buttons.set(positive, lean > 0.5);
    }

    fn pull(&mut self, trigger: PadButton, travel: f32) {
        let threshold = if self.state.buttons.contains(trigger) { TRIGGER_RELEASE } else { TRIGGER_PRESS };
        self.state.buttons.set(trigger, travel > threshold);
    }
}

#[cfg(test)]
mod tests {
    use evdev::{AbsoluteAxisEvent, KeyEvent};

    use super::PadButton::*;
    use super::*;

    const STICK: (i32, i32) = (-32768, 32767);
    const BYTE: (i32, i32) = (0, 255);

    fn xbox() -> Layout {
        let sticks = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX].map(|axis| (axis, STICK));
        Layout::new(0x045e, sticks.into_iter().chain([(Axis::ABS_Z, BYTE), (Axis::ABS_HAT0X, (-1, 1))]))
    }

    fn axis(axis: Axis, value: i32) -> InputEvent {
        AbsoluteAxisEvent::new(axis, value).into()
    }

    fn key(key: Key, value: i32) -> InputEvent {
        KeyEvent::new(key, value).into()
    }

    #[track_caller]
    fn check(pad: &mut Layout, event: InputEvent, held: &[PadButton]) {
        pad.apply(event);
        assert_eq!(pad.state.buttons.iter().collect::<Vec<_>>(), held);
    }

    #[test]
    fn sticks_of_any_range_run_from_minus_one_to_one() {
        for (least, most) in [STICK, BYTE] {
            let mut pad = Layout::new(0, [Axis::ABS_X, Axis::ABS_Y].map(|axis| (axis, (least, most))));
            pad.apply(axis(Axis::ABS_X, most));
            pad.apply(axis(Axis::ABS_Y, least));
            assert_eq!(pad.state.stick, [1.0, -1.0]);
        }
        let mut broken = Layout::new(0, [(Axis::ABS_X, (0, 0))]);
        broken.apply(axis(Axis::ABS_X, 0));
        assert_eq!(broken.state.stick, [0.0; 2]);
    }

    #[test]
    fn face_buttons_are_found_by_place_whoever_made_the_pad() {
        check(&mut xbox(), key(Key::BTN_NORTH, 1), &[West]);
        check(&mut Layout::new(0x054c, []), key(Key::BTN_NORTH, 1), &[North]);
        let plain = &mut Layout::new(0x0079, []);
        check(plain, key(Key::BTN_THUMB2, 1), &[South]);
        check(plain, key(Key::BTN_THUMB2, 0), &[]);
        check(plain, key(Key::BTN_MODE, 1), &[]);
        check(plain, key(Key::KEY_A, 1), &[]);
    }

    #[test]
    fn a_hat_is_a_d_pad() {
        let pad = &mut xbox();
        check(pad, axis(Axis::ABS_HAT0X, -1), &[Left]);
        check(pad, axis(Axis::ABS_HAT0X, 1), &[Right]);
        check(pad, axis(Axis::ABS_HAT0X, 0), &[]);
    }

    #[test]
    fn a_trigger_does_not_chatter() {
        let pad = &mut xbox();
        check(pad, key(Key::BTN_TL2, 1), &[]);
        check(pad, axis(Axis::ABS_Z, 80), &[]);
        check(pad, axis(Axis::ABS_Z, 100), &[LeftTrigger]);
        check(pad, axis(Axis::ABS_Z, 80), &[LeftTrigger]);
        check(pad, axis(Axis::ABS_Z, 50), &[]);
    }

    #[test]
    fn a_right_stick_on_the_z_axes_is_not_a_trigger() {
        let pad = &mut Layout::new(0, [(Axis::ABS_Z, BYTE), (Axis::ABS_GAS, BYTE)]);
        check(pad, axis(Axis::ABS_Z, 128), &[]);
        check(pad, axis(Axis::ABS_GAS, 255), &[RightTrigger]);
    }
}
