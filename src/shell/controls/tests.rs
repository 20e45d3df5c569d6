use macroquad::input::KeyCode;
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::*;
use crate::platform::gamepad::{PadButton, PadState};

/// Default bindings, at 60 frames a second.
#[derive(Default)]
struct Fixture {
    controls: Controls,
    pad: PadState,
    frames: u32,
}

impl Fixture {
    fn frame(&mut self, down: &[KeyCode], up: &[KeyCode]) -> &mut Controls {
        self.controls.begin_frame();
        down.iter().for_each(|&code| self.controls.key_down_event(code, KeyMods::default(), false));
        up.iter().for_each(|&code| self.controls.key_up_event(code, KeyMods::default()));
        self.frames += 1;
        self.controls.update(
            self.pad,
            &Bindings::default(),
            &Bindings::default(),
            f64::from(self.frames) / 60.0,
        );
        &mut self.controls
    }

    fn navs(&mut self, frames: usize) -> Vec<Nav> {
        (0..frames).filter_map(|_| self.frame(&[], &[]).nav()).collect()
    }
}

#[test]
fn a_tap_within_one_frame_waits_for_one_tick() {
    let mut fixture = Fixture::default();
    let tap = [KeyCode::Left, KeyCode::Z, KeyCode::X];
    fixture.frame(&tap, &tap);
    let controls = fixture.frame(&[], &[]);
    assert_eq!(
        controls.intent(),
        ShipIntent {
            direction: Vec2::NEG_X,
            fire: true,
            fire_began: true,
            focus: false,
            bomb: true,
            flare: false,
            special: false
        }
    );
    assert_eq!(controls.intent(), ShipIntent::default());
}

#[test]
fn of_two_opposite_keys_the_later_wins_until_it_is_let_go() {
    use KeyCode::{Down, Left, Right, Up};
    for (first, second, way) in [(Left, Right, Vec2::X), (Right, Left, Vec2::NEG_X), (Down, Up, Vec2::NEG_Y)]
    {
        let mut fixture = Fixture::default();
        assert_eq!(fixture.frame(&[first], &[]).intent().direction, -way);
        assert_eq!(fixture.frame(&[second], &[]).intent().direction, way);
        assert_eq!(fixture.frame(&[], &[]).intent().direction, way);
        assert_eq!(fixture.frame(&[], &[second]).intent().direction, -way);
    }
}

#[test]
fn a_held_bomb_key_bombs_once_though_the_system_repeats_it() {
    let mut fixture = Fixture::default();
    assert_eq!([0; 3].map(|_| fixture.frame(&[KeyCode::X], &[]).intent().bomb), [true, false, false]);
}

#[test]
fn diagonals_are_as_fast_as_straight_lines_and_a_stick_keeps_its_angle() {
    let mut fixture = Fixture::default();
    fixture.pad.stick = [0.3, -0.4];
    assert_eq!(fixture.frame(&[], &[]).intent().direction, vec2(0.3, -0.4));
    let diagonal = fixture.frame(&[KeyCode::S, KeyCode::Right], &[]).intent().direction;
    assert!(diagonal.abs_diff_eq(Vec2::ONE / 2f32.sqrt(), 1e-6));
}

#[test]
fn losing_the_focus_lets_go_of_keys_and_ignores_the_pad_until_it_is_back() {
    let mut fixture = Fixture::default();
    fixture.pad.buttons = [PadButton::South].into_iter().collect();
    fixture.frame(&[KeyCode::Left], &[]).window_minimized_event();
    assert!(fixture.controls.is_unfocused);
    assert_eq!(fixture.frame(&[], &[]).intent(), ShipIntent::default());
    fixture.controls.window_restored_event();
    let intent = fixture.frame(&[], &[]).intent();
    assert_eq!((intent.direction, intent.fire), (Vec2::ZERO, true));
}

#[test]
fn presses_in_one_frame_reach_a_menu_in_order() {
    let mut fixture = Fixture::default();
    let keys = [KeyCode::S, KeyCode::Right, KeyCode::Z, KeyCode::Escape];
    assert_eq!(fixture.frame(&keys, &keys).nav(), Some(Nav::Down));
    assert_eq!(fixture.navs(60), [Nav::Right, Nav::Confirm, Nav::Back]);
}

#[test]
fn directions_repeat_on_every_device_and_confirming_does_not() {
    let mut keys = Fixture::default();
    keys.frame(&[KeyCode::Down], &[]);
    let mut stick = Fixture::default();
    stick.pad.stick = [0.2, 0.9];
    assert_eq!(stick.frame(&[], &[]).nav(), Some(Nav::Down));
    for mut fixture in [keys, stick] {
        assert_eq!(fixture.navs(19), []);
        assert_eq!(fixture.navs(20), [Nav::Down; 4]);
        fixture.pad.buttons = [PadButton::South].into_iter().collect();
        assert_eq!(fixture.navs(60), [Nav::Confirm]);
        assert_eq!(fixture.controls.device, Device::Pad);
    }
}

#[test]
fn a_held_key_types_its_letter_once() {
    let mut controls = Controls::default();
    let typed = [(); 3].map(|()| {
        controls.begin_frame();
        controls.key_down_event(KeyCode::Z, Default::default(), false);
        controls.char_event('z', Default::default(), false);
        controls.update(PadState::default(), &Default::default(), &Default::default(), 0.0);
        controls.typed.clone()
    });
    assert_eq!(typed, ["z", "", ""]);
}

#[test]
fn special_takes_over_a_shared_button_only_in_a_game_that_uses_it() {
    let pad = Bindings::<PadButton>::default();
    let actions = [false, true].map(|has_special| pad.action(PadButton::RightShoulder, has_special));
    assert_eq!(actions, [Some(Action::Bomb), Some(Action::Special)]);
}
