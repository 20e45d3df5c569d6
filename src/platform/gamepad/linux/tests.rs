//! The pads here are written from what the kernel's drivers declare and send. None was recorded from a device.

use evdev::{
    AbsoluteAxisCode as Axis, AbsoluteAxisEvent, BusType, InputEvent, InputId, KeyCode as Key, KeyEvent,
};

use super::*;
use crate::platform::gamepad::PadButton::{self, *};

const WORD: [i32; 2] = [-32768, 32767];
const BYTE: [i32; 2] = [0, 255];
const HAT: [(Axis, [i32; 2]); 2] = [(Axis::ABS_HAT0X, [-1, 1]), (Axis::ABS_HAT0Y, [-1, 1])];
/// No pad in the database has it.
const UNKNOWN_PRODUCT: u16 = 0xfedc;

/// `axes` are counted from `ABS_X`: X, Y, Z, RX, RY and RZ.
fn usb_pad([vendor, product, version]: [u16; 3], keys: &[u16], axes: [Option<[i32; 2]>; 6]) -> Description {
    let axes = (0..).map(Axis).zip(axes).filter_map(|(axis, range)| Some((axis, range?)));
    let id = InputId::new(BusType::BUS_USB, vendor, product, version);
    describe(id, keys.iter().copied().map(Key).collect(), axes.chain(HAT).collect())
}

/// The pad as it is, and as one like it that nobody has mapped. The drivers' pads must work both ways.
fn both_ways(pad: Description) -> [MappedPad; 2] {
    assert!(community::bindings(&pad).is_some());
    let id = DeviceId { product: UNKNOWN_PRODUCT, ..pad.id };
    let (known, unknown) = (map(&pad), Description { id, ..pad });
    assert!(community::bindings(&unknown).is_none());
    [known, map(&unknown)]
}

fn axis(axis: Axis, value: i32) -> InputEvent {
    AbsoluteAxisEvent::new(axis, value).into()
}

fn key(key: Key, value: i32) -> InputEvent {
    KeyEvent::new(key, value).into()
}

/// Each event comes with the buttons that are held after it.
#[track_caller]
fn follow(pad: &mut MappedPad, stream: &[(InputEvent, &[PadButton])]) {
    for (event, held) in stream {
        pad.apply(report_of(*event).unwrap());
        assert_eq!(pad.state().buttons.iter().collect::<Vec<_>>(), *held, "after {event:?}");
    }
}

#[track_caller]
fn tap_each(pad: &mut MappedPad, keys: impl IntoIterator<Item = Key>, buttons: &[PadButton]) {
    for (code, &button) in keys.into_iter().zip(buttons) {
        follow(pad, &[(key(code, 1), &[button]), (key(code, 0), &[])]);
    }
}

#[track_caller]
fn check_stick_and_hat(pad: &mut MappedPad, [least, most]: [i32; 2]) {
    assert_eq!(pad.state().stick, [0.0; 2]);
    follow(pad, &[(axis(Axis::ABS_X, most), &[]), (axis(Axis::ABS_Y, least), &[])]);
    assert_eq!(pad.state().stick, [1.0, -1.0]);
    let (x, y) = (|value| axis(Axis::ABS_HAT0X, value), |value| axis(Axis::ABS_HAT0Y, value));
    follow(
        pad,
        &[
            (x(-1), &[Left]),
            (y(-1), &[Up, Left]),
            (x(1), &[Up, Right]),
            (x(0), &[Up]),
            (y(1), &[Down]),
            (y(0), &[]),
        ],
    );
}

const FACE: [Key; 4] = [Key::BTN_SOUTH, Key::BTN_EAST, Key::BTN_NORTH, Key::BTN_WEST];
const OTHERS: [Key; 6] =
    [Key::BTN_TL, Key::BTN_TR, Key::BTN_SELECT, Key::BTN_START, Key::BTN_THUMBL, Key::BTN_THUMBR];
const OTHER_BUTTONS: [PadButton; 6] = [LeftShoulder, RightShoulder, Select, Start, LeftStick, RightStick];

#[test]
fn an_xbox_360_pad() {
    let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    let axes = [WORD, WORD, BYTE, WORD, WORD, BYTE].map(Some);
    for pad in &mut both_ways(usb_pad([0x045e, 0x028e, 0x0114], &keys, axes)) {
        check_stick_and_hat(pad, WORD);
        tap_each(pad, FACE, &[South, East, West, North]);
        tap_each(pad, OTHERS, &OTHER_BUTTONS);
        // A trigger does not chatter, and neither the guide button nor the right stick does anything.
        let pull = |value| axis(Axis::ABS_Z, value);
        follow(
            pad,
            &[(pull(80), &[]), (pull(100), &[LeftTrigger]), (pull(80), &[LeftTrigger]), (pull(50), &[])],
        );
        follow(pad, &[(key(Key::BTN_MODE, 1), &[]), (axis(Axis::ABS_RX, 32767), &[])]);
    }
}

#[test]
fn a_dualshock_4_under_sonys_driver() {
    let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    // The second version is not in the database, and lies nearer to one of another driver than to the first.
    for version in [0x8111, 0x8000] {
        for pad in &mut both_ways(usb_pad([0x054c, 0x09cc, version], &keys, [Some(BYTE); 6])) {
            check_stick_and_hat(pad, BYTE);
            tap_each(pad, FACE, &[South, East, North, West]);
            tap_each(pad, OTHERS, &OTHER_BUTTONS);
            follow(pad, &[(key(Key::BTN_TR2, 1), &[]), (axis(Axis::ABS_RZ, 255), &[RightTrigger])]);
        }
    }
}

#[test]
fn a_switch_pro_controller_under_nintendos_driver() {
    let keys =
        [0x130, 0x131, 0x133, 0x134, 0x135, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    let axes = [Some(WORD), Some(WORD), None, Some(WORD), Some(WORD), None];
    for pad in &mut both_ways(usb_pad([0x057e, 0x2009, 0x8111], &keys, axes)) {
        check_stick_and_hat(pad, WORD);
        tap_each(pad, FACE, &[South, East, North, West]);
        tap_each(pad, OTHERS, &OTHER_BUTTONS);
        tap_each(pad, [Key::BTN_TL2, Key::BTN_TR2], &[LeftTrigger, RightTrigger]);
    }
}

const AFTER_FACE: [PadButton; 8] =
    [LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, Select, Start, LeftStick, RightStick];

#[test]
fn a_plain_hid_pad_numbers_its_buttons_through_c_and_z() {
    let (keys, axes) =
        (Vec::from_iter(0x130..=0x13d), [Some(BYTE), Some(BYTE), Some(BYTE), None, None, Some(BYTE)]);
    // HORI's pad for the Switch.
    for pad in &mut both_ways(usb_pad([0x0f0d, 0x00c1, 0x0111], &keys, axes)) {
        check_stick_and_hat(pad, BYTE);
        tap_each(pad, (0x130..).map(Key), &[&[West, South, East, North][..], &AFTER_FACE].concat());
    }
}

#[test]
fn a_dragonrise_pad_at_rest_holds_no_trigger() {
    let axes = [Some(BYTE), Some(BYTE), Some(BYTE), Some(BYTE), None, Some(BYTE)];
    for pad in &mut both_ways(usb_pad([0x0079, 0x0006, 0x0107], &Vec::from_iter(0x120..=0x12b), axes)) {
        follow(pad, &[Axis::ABS_Z, Axis::ABS_RX, Axis::ABS_RZ].map(|code| (axis(code, 128), &[][..])));
        check_stick_and_hat(pad, BYTE);
        tap_each(pad, (0x120..).map(Key), &[&[North, East, South, West][..], &AFTER_FACE].concat());
    }
}

#[test]
fn a_d_pad_may_be_the_halves_of_two_axes_and_an_axis_with_no_range_is_left_out() {
    let axes = [Some(BYTE), Some([0, 0]), None, None, None, None];
    let pad = &mut map(&usb_pad([0x0079, 0x0011, 0x0110], &Vec::from_iter(0x120..=0x129), axes));
    let x = |value| axis(Axis::ABS_X, value);
    follow(pad, &[(x(0), &[Left]), (x(127), &[]), (x(255), &[Right]), (axis(Axis::ABS_Y, 0), &[Right])]);
}

#[test]
fn every_field_of_each_database_that_the_game_uses_can_be_read() {
    let axes = Vec::from_iter((0..0x40).map(|code| (Axis(code), BYTE)));
    let everything =
        Description { hats: axes.clone(), axes, ..usb_pad([0; 3], &Vec::from_iter(0..0x300), [None; 6]) };
    let databases = [
        community::DATABASE,
        include_str!("../../../../assets/gamepads/macos.txt"),
        include_str!("../../../../assets/gamepads/windows.txt"),
    ];
    let fields = databases.iter().flat_map(|database| database.lines().skip(1)).flat_map(community::fields);
    let used = Vec::from_iter(fields.filter(|(name, _)| community::target(name).is_some()));
    assert!(used.len() > 10_000);
    for (name, input) in used {
        assert!(community::source(input, &everything).is_some(), "{name}:{input}");
    }
}

#[test]
fn only_event_devices_are_listed_and_a_missing_folder_has_none() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["event3", "js0", "mice"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let paths: Vec<_> = nodes(folder.path()).into_iter().map(|node| node.0).collect();
    assert_eq!(paths, [folder.path().join("event3")]);
    assert_eq!(nodes(&folder.path().join("missing")), []);
}
