//! The state of all the controls in one frame.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::TouchPhase;

use super::presses::Presses;
use super::touches::{Gesture, Touches};
use super::{Action, Bindings, Key, Nav, Press, ShipIntent, TouchButton};
use crate::platform::gamepad::{PadButton, PadState};
use crate::platform::host;

/// A mouse counts as a part of the keyboard, until it flies the ship.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
    Touch,
}

/// Each frame calls [`Self::begin_frame`], hands over the window's events, and calls [`Self::update`].
#[derive(Default)]
pub struct Controls {
    pub(super) presses: Presses,
    pad: PadState,
    /// What the press of this frame is bound to.
    action: Option<Action>,
    held: Vec<Action>,
    /// Pressed since a tick last asked, so that the shortest tap counts.
    pub(super) latched: Vec<Action>,
    /// What was typed in this frame. Backspace is `'\x08'`.
    pub typed: String,
    /// Whether a key that was held already has gone down again in this frame.
    pub(super) has_key_repeated: bool,
    pub is_unfocused: bool,
    /// Whether the level that is being played uses the Special button.
    pub has_special: bool,
    /// Whether a ship is being flown, and no menu is open.
    pub is_in_flight: bool,
    pub(super) holds_middle_button: bool,
    /// The one that was used last.
    pub device: Device,
    pub touches: Touches,
    /// Those of this frame, in physical pixels.
    pub(super) touch_events: Vec<(TouchPhase, u64, Vec2)>,
    /// The one that was pressed in this frame.
    pub touch_button: Option<TouchButton>,
    /// In this frame. A tap counts as a click.
    pub pointer_moved: bool,
    pub clicked: bool,
    /// Notches of the wheel in this frame, downwards.
    pub wheel: isize,
    /// How far a finger has moved a list up in this frame, in units.
    pub swiped: f32,
    /// Where a finger came down that has begun to move sideways in this frame.
    pub slide_start: Option<Vec2>,
    /// Whether the button that clicks is down, or a finger is.
    pub is_dragging: bool,
    /// Whether this frame has shown that the window has the keyboard.
    pub has_keyboard: bool,
}

impl Controls {
    pub fn begin_frame(&mut self) {
        self.typed.clear();
        self.has_key_repeated = false;
        (self.pointer_moved, self.clicked, self.swiped, self.slide_start) = (false, false, 0.0, None);
        (self.touch_button, self.wheel, self.has_keyboard) = (None, 0, false);
    }

    pub fn set_key(&mut self, code: KeyCode, is_held: bool) {
        self.presses.set(Press::Key(code), is_held);
    }

    /// Turns this frame's click into a press of the key that a hint names.
    pub fn click_key(&mut self, label: &str) {
        self.clicked = false;
        let code = Key::try_from(label.to_owned()).map(|key| key.code);
        code.iter()
            .for_each(|&code| [true, false].into_iter().for_each(|is_held| self.set_key(code, is_held)));
        match label {
            "Backspace" => self.typed.push('\x08'),
            _ if label.chars().count() == 1 => self.typed.push_str(label),
            _ => {}
        }
    }

    /// Lets go of everything, since the window will not hear of its release.
    pub(super) fn lose_focus(&mut self) {
        *self = Self {
            is_unfocused: true,
            device: self.device,
            has_special: self.has_special,
            ..Self::default()
        };
    }

    /// Call it before [`Self::update`]. `to_units` takes a physical pixel to the units of `buttons`.
    pub fn follow_touches(&mut self, buttons: &[(TouchButton, Rect)], to_units: impl Fn(Vec2) -> Vec2) {
        self.is_in_flight = buttons.iter().any(|&(button, _)| button == TouchButton::Bomb);
        for (phase, id, pixel) in self.touch_events.drain(..) {
            // macroquad passes each touch off as the mouse too, which would make a click of every swipe.
            (self.device, self.pointer_moved, self.clicked) = (Device::Touch, false, false);
            self.is_dragging &= phase != TouchPhase::Cancelled;
            match self.touches.follow((phase, id, to_units(pixel)), buttons) {
                Some(Gesture::Tap) => self.clicked = true,
                Some(Gesture::Swipe(up)) => self.swiped += up,
                Some(Gesture::Slide(start)) => self.slide_start = Some(start),
                Some(Gesture::Button(TouchButton::Back)) => self.presses.tap(Press::Key(KeyCode::Escape)),
                Some(Gesture::Button(TouchButton::Bomb)) => self.latched.push(Action::Bomb),
                Some(Gesture::Button(TouchButton::Flare(_))) => self.latched.push(Action::Flare),
                Some(Gesture::Button(TouchButton::Special)) => self.latched.push(Action::Special),
                Some(Gesture::Button(button)) => self.touch_button = Some(button),
                None => {}
            }
        }
    }

    /// `now` is in seconds.
    pub fn update(&mut self, pad: PadState, keys: &Bindings<Key>, buttons: &Bindings<PadButton>, now: f64) {
        // A pad reports to every program, whichever has the focus.
        self.pad = if self.is_unfocused && host::TELLS_OF_REGAINED_FOCUS { PadState::default() } else { pad };
        self.presses.follow_pad(self.pad);
        let has_special = self.has_special;
        let action = |press| match press {
            Press::Key(code) => keys.action(Key::new(code)?, has_special),
            Press::Button(button) => buttons.action(button, has_special),
            Press::Stick(_) => None,
        };
        let fresh = self.presses.take_fresh();
        // Not every platform marks the letters that a held key types.
        if self.has_key_repeated && fresh.is_empty() {
            self.typed.retain(|letter| letter == '\x08');
        }
        for press in fresh {
            self.device = if matches!(press, Press::Key(_)) { Device::Keyboard } else { Device::Pad };
            self.is_unfocused &= self.device != Device::Pad || host::TELLS_OF_REGAINED_FOCUS;
            self.latched.extend(action(press).filter(|action| !self.latched.contains(action)));
        }
        self.held = self.presses.held().filter_map(action).collect();
        self.presses.advance(now);
        self.action = self.press_or_repeat().and_then(action);
    }

    /// Takes the latched presses.
    pub fn intent(&mut self) -> ShipIntent {
        let latched = std::mem::take(&mut self.latched);
        let on = |action| self.holds(action) || latched.contains(&action);
        // Both lists are in the order of pressing, and of two opposite directions the later wins.
        let axis = |less: Action, more: Action| {
            let latest = self.held.iter().chain(&latched).rfind(|action| [less, more].contains(action));
            latest.map_or(0.0, |&action| if action == more { 1.0 } else { -1.0 })
        };
        let keys = vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        ShipIntent {
            direction: keys.try_normalize().unwrap_or(self.pad.stick.into()),
            fire: on(Action::Fire),
            fire_began: latched.contains(&Action::Fire),
            focus: on(Action::Focus),
            bomb: latched.contains(&Action::Bomb),
            flare: latched.contains(&Action::Flare),
            special: on(Action::Special) || self.touches.holds_special() || self.holds_middle_button,
        }
    }

    /// So that the key that closes a menu does not also act on the ship.
    pub fn drop_latched(&mut self) {
        self.latched.clear();
        self.touches.drop_latched();
    }

    pub fn flies_by_mouse(&self) -> bool {
        self.is_in_flight && self.is_dragging && self.device != Device::Touch
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.contains(&action)
    }

    pub fn holds_key(&self, code: KeyCode) -> bool {
        self.presses.held().any(|press| press == Press::Key(code))
    }

    /// This frame's press. Those that come together are handed out in order, one a frame.
    pub fn press(&self) -> Option<Press> {
        self.presses.current.filter(|_| !self.presses.is_repeat)
    }

    /// As [`Self::press`], and again and again while the latest one is held.
    pub fn press_or_repeat(&self) -> Option<Press> {
        self.presses.current
    }

    /// Whether this frame's press is bound to `action`. Esc and Start pause unless they are bound to something else.
    pub fn pressed(&self, action: Action) -> bool {
        let pauses =
            matches!(self.press(), Some(Press::Key(KeyCode::Escape) | Press::Button(PadButton::Start)));
        let fallback = pauses.then_some(Action::Pause);
        self.press().is_some() && self.action.or(fallback) == Some(action)
    }

    /// What this frame's press means in a menu. Only directions repeat.
    pub fn nav(&self) -> Option<Nav> {
        self.fixed_nav().or_else(|| self.unless_repeated(Nav::of_action(self.action?)?))
    }

    /// As [`Self::nav`] without the player's bindings, which leaves letters free for typing.
    pub fn fixed_nav(&self) -> Option<Nav> {
        self.unless_repeated(Nav::of_press(self.presses.current?)?)
    }

    fn unless_repeated(&self, nav: Nav) -> Option<Nav> {
        (!self.presses.is_repeat || !matches!(nav, Nav::Confirm | Nav::Back)).then_some(nav)
    }
}
