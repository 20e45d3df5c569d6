//! The window's events, as they come in.

use macroquad::input::KeyCode;
use macroquad::math::vec2;
use macroquad::miniquad::{EventHandler, KeyMods, MouseButton, TouchPhase};

use super::{Action, Controls, Device, Press};

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    /// miniquad's own mark of a repeat is wrong for a key that was let go in another window.
    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        // Not every system says when the focus is back.
        (self.is_unfocused, self.has_keyboard) = (false, true);
        self.has_key_repeated |= self.holds_key(code);
        // A key that the layout gives no code is heard of by its place instead.
        self.set_key(code, code != KeyCode::Unknown);
        if code == KeyCode::Backspace {
            self.typed.push('\x08');
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.set_key(code, false);
    }

    fn char_event(&mut self, letter: char, _: KeyMods, is_repeat: bool) {
        // macOS types its arrow keys as characters of the private use area.
        if !is_repeat && !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.typed.push(letter);
        }
    }

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.pointer_moved = true;
    }

    /// Systems differ in how far a notch goes.
    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        self.wheel += isize::from(up < 0.0) - isize::from(up > 0.0);
        if self.flies_by_mouse() && up != 0.0 {
            self.latched.push(Action::Flare);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.is_dragging &= button != MouseButton::Left;
        self.holds_middle_button &= button != MouseButton::Middle;
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.is_unfocused = false;
        // Someone who only clicks on menus is still told of the keys.
        let begins_to_fly = self.is_in_flight && button == MouseButton::Left;
        self.device =
            if begins_to_fly || self.device == Device::Mouse { Device::Mouse } else { Device::Keyboard };
        match button {
            MouseButton::Right if self.flies_by_mouse() => self.latched.push(Action::Bomb),
            MouseButton::Right => self.presses.tap(Press::Key(KeyCode::Escape)),
            MouseButton::Left => (self.clicked, self.is_dragging) = (true, true),
            _ => self.holds_middle_button = true,
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.touch_events.push((phase, id, vec2(x, y)));
    }

    /// This is how miniquad reports the loss of focus.
    fn window_minimized_event(&mut self) {
        self.lose_focus();
    }

    fn window_restored_event(&mut self) {
        (self.is_unfocused, self.has_keyboard) = (false, true);
    }
}
