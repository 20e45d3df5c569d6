//! Keys, pads and fingers, as the ship and the menus want them.

mod bindings;
mod events;
mod fingers;
mod key;
mod presses;
#[cfg(test)]
mod tests;
mod touch_button;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};
use macroquad::miniquad::TouchPhase;

pub use bindings::{Action, Bindings, Control};
pub use key::Key;
pub use presses::{Nav, Press};
pub use touch_button::TouchButton;

use self::fingers::{Fingers, Gesture};
use self::presses::Presses;
use super::saves::Settings;
use crate::platform::gamepad::{PadButton, PadState};
use crate::platform::host;
use crate::sim::Input;

/// What the player asks of the ship in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// Right and down, as a share of full speed.
    pub direction: Vec2,
    pub fire: bool,
    pub fire_began: bool,
    pub focus: bool,
    /// Only for the first tick after the press, so that a held key does not spend the next bomb too.
    pub bomb: bool,
}

impl From<Steering> for Input {
    fn from(Steering { direction, fire, focus, bomb, .. }: Steering) -> Self {
        let buttons = [(fire, Self::FIRE), (focus, Self::FOCUS), (bomb, Self::BOMB)];
        let [dx, dy] = (direction * f32::from(Self::FULL)).round().to_array().map(|share| share as i8);
        Self::new(dx, dy, buttons.into_iter().filter_map(|(is_on, button)| is_on.then_some(button)).sum())
    }
}

/// Each frame calls [`Self::begin_frame`], hands over the window's events, and calls [`Self::update`].
#[derive(Default)]
pub struct Controls {
    presses: Presses,
    pad: PadState,
    /// What the press of this frame is bound to.
    action: Option<Action>,
    held: Vec<Action>,
    /// Pressed since a tick last asked, so that the shortest tap counts.
    latched: Vec<Action>,
    /// What was typed in this frame. Backspace is `'\x08'`.
    pub typed: String,
    pub is_unfocused: bool,
    /// Whether a pad was touched more recently than the keyboard.
    pub uses_pad: bool,
    /// Whether the screen was touched more recently than anything else.
    pub uses_touch: bool,
    pub fingers: Fingers,
    /// Those of this frame, in physical pixels.
    touches: Vec<(TouchPhase, u64, Vec2)>,
    /// The one that was pressed in this frame.
    pub touch_button: Option<TouchButton>,
    /// In this frame. A tap counts as a click.
    pub pointer_moved: bool,
    pub clicked: bool,
}

impl Controls {
    pub fn begin_frame(&mut self) {
        self.typed.clear();
        (self.pointer_moved, self.clicked) = (false, false);
        self.touch_button = None;
    }

    /// Call it before [`Self::update`]. `to_units` takes a physical pixel to the units of `buttons`.
    pub fn follow_fingers(&mut self, buttons: &[(TouchButton, Rect)], to_units: impl Fn(Vec2) -> Vec2) {
        for (phase, id, pixel) in self.touches.drain(..) {
            // macroquad passes each touch off as the mouse too, which would make a click of every swipe.
            (self.uses_touch, self.uses_pad, self.pointer_moved, self.clicked) = (true, false, false, false);
            match self.fingers.follow((phase, id, to_units(pixel)), buttons) {
                Some(Gesture::Tap) => self.clicked = true,
                Some(Gesture::Swipe(nav)) => self.presses.tap(Press::Lean(nav)),
                Some(Gesture::Button(TouchButton::Back)) => self.presses.tap(Press::Key(KeyCode::Escape)),
                Some(Gesture::Button(TouchButton::Bomb)) => self.latched.push(Action::Bomb),
                Some(Gesture::Button(button)) => self.touch_button = Some(button),
                None => {}
            }
        }
    }

    /// `now` is in seconds.
    pub fn update(&mut self, pad: PadState, settings: &Settings, now: f64) {
        // A pad reports to every program, whichever has the focus.
        self.pad = if self.is_unfocused && host::TELLS_OF_REGAINED_FOCUS { PadState::default() } else { pad };
        self.presses.follow_pad(self.pad);
        let action = |press| match press {
            Press::Key(code) => settings.keys.action(Key::new(code)?),
            Press::Button(button) => settings.pad.action(button),
            Press::Lean(_) => None,
        };
        for press in self.presses.take_fresh() {
            (self.uses_pad, self.uses_touch) = (!matches!(press, Press::Key(_)), false);
            self.is_unfocused &= !self.uses_pad || host::TELLS_OF_REGAINED_FOCUS;
            self.latched.extend(action(press).filter(|action| !self.latched.contains(action)));
        }
        self.held = self.presses.held().filter_map(action).collect();
        self.presses.advance(now);
        self.action = self.press_or_repeat().and_then(action);
    }

    /// Takes the latched presses.
    pub fn steering(&mut self) -> Steering {
        let latched = std::mem::take(&mut self.latched);
        let on = |action| self.holds(action) || latched.contains(&action);
        let axis = |less, more| f32::from(on(more)) - f32::from(on(less));
        let keys = vec2(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down));
        Steering {
            direction: keys.try_normalize().unwrap_or(self.pad.stick.into()),
            fire: on(Action::Fire),
            fire_began: latched.contains(&Action::Fire),
            focus: on(Action::Focus),
            bomb: latched.contains(&Action::Bomb),
        }
    }

    /// So that the key that closes a menu does not also act on the ship.
    pub fn drop_latched(&mut self) {
        self.latched.clear();
        self.fingers.drop_latched();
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

    /// The name of the first control for `action` on the device that is in use.
    pub fn label(&self, action: Action, settings: &Settings) -> &'static str {
        let label = match self.uses_pad {
            _ if self.uses_touch => Some(touch_label(action)),
            true => settings.pad.of(action).first().map(|button| button.label()),
            false => settings.keys.of(action).first().map(|key| key.label()),
        };
        label.unwrap_or("not set")
    }

    /// The names of the controls that confirm and go back, on the device that is in use.
    pub fn menu_labels(&self) -> [&'static str; 2] {
        match self.uses_pad {
            _ if self.uses_touch => ["Tap", "Left"],
            true => ["A", "B"],
            false => ["Enter", "Esc"],
        }
    }
}

fn touch_label(action: Action) -> &'static str {
    match action {
        Action::Up | Action::Down | Action::Left | Action::Right => "Drag",
        Action::Fire => "Touch",
        Action::Focus => "2nd finger",
        Action::Bomb => "Bomb",
        Action::Pause | Action::Retry => "Pause",
    }
}
