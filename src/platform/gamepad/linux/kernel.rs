//! What the codes of a pad that nobody has mapped are likely to mean, by the kernel's conventions.

use evdev::{AbsoluteAxisCode as Axis, KeyCode as Key};

use crate::platform::gamepad::PadButton::{self, *};
use crate::platform::gamepad::mapping::{Binding, Description, Source, Target, WHOLE, stick_and_hat};

/// Sony and Nintendo, whose drivers name the upper and left face buttons by place. Other pads name them
/// by their Xbox letters, and the kernel's X has the code of its north.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];

/// What most pads that only number their buttons have after the four on their face.
const NUMBERED: [PadButton; 8] =
    [LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, Select, Start, LeftStick, RightStick];

pub fn bindings(pad: &Description) -> Vec<Binding> {
    let has = |axis| pad.range(axis).is_some();
    let mut axes = vec![(Axis::ABS_BRAKE, LeftTrigger), (Axis::ABS_GAS, RightTrigger)];
    // A pad with no driver of its own has its buttons numbered straight through the codes, and no Z axis for a trigger.
    // Android's pads do too, but skip the numbers that they have no button for, and have pedals for triggers.
    let keys = if !pad.keys.contains(&Key::BTN_SOUTH) {
        numbered(Key::BTN_TRIGGER, [North, East, South, West])
    } else if pad.keys.contains(&Key::BTN_C) && !has(Axis::ABS_GAS) {
        numbered(Key::BTN_SOUTH, [West, South, East, North])
    } else {
        // A pad with no `ABS_RX` has its right stick on the two Z axes.
        let z_is_trigger = has(Axis::ABS_Z) && has(Axis::ABS_RX);
        if z_is_trigger {
            axes.extend([(Axis::ABS_Z, LeftTrigger), (Axis::ABS_RZ, RightTrigger)]);
        }
        named(pad, z_is_trigger || has(Axis::ABS_GAS))
    };
    let mut bindings = stick_and_hat([Axis::ABS_X, Axis::ABS_Y], [Axis::ABS_HAT0X, Axis::ABS_HAT0Y]);
    bindings.extend(keys.into_iter().map(|(key, button)| (Source::Key(key), Target::Button(button))));
    bindings
        .extend(axes.into_iter().map(|(axis, button)| (Source::Axis(axis, WHOLE), Target::Button(button))));
    bindings
}

fn numbered(first: Key, face: [PadButton; 4]) -> Vec<(Key, PadButton)> {
    (first.0..).map(Key).zip(face.into_iter().chain(NUMBERED)).collect()
}

fn named(pad: &Description, has_trigger_axes: bool) -> Vec<(Key, PadButton)> {
    let [north, west] = if VENDORS_BY_PLACE.contains(&pad.id.vendor) { [North, West] } else { [West, North] };
    let mut keys = vec![
        (Key::BTN_DPAD_UP, Up),
        (Key::BTN_DPAD_DOWN, Down),
        (Key::BTN_DPAD_LEFT, Left),
        (Key::BTN_DPAD_RIGHT, Right),
        (Key::BTN_SOUTH, South),
        (Key::BTN_EAST, East),
        (Key::BTN_NORTH, north),
        (Key::BTN_WEST, west),
        (Key::BTN_TL, LeftShoulder),
        (Key::BTN_TR, RightShoulder),
        (Key::BTN_THUMBL, LeftStick),
        (Key::BTN_THUMBR, RightStick),
        (Key::BTN_SELECT, Select),
        (Key::BTN_START, Start),
    ];
    // Some pads send these beside the axes, at a lighter pull, and the two would disagree.
    if !has_trigger_axes {
        keys.extend([(Key::BTN_TL2, LeftTrigger), (Key::BTN_TR2, RightTrigger)]);
    }
    keys
}
