//! What is held, and the presses in order, with the repeat that menus want.

use std::collections::VecDeque;

use macroquad::input::KeyCode;
use strum::VariantArray;

use super::Action;
use crate::platform::gamepad::{PadButton, PadState};

/// Seconds before a held control repeats, and between repeats.
const REPEAT_DELAY: f64 = 0.35;
const REPEAT_EVERY: f64 = 0.08;
/// How far the stick leans when it comes to count as a direction, and when it no longer does.
const LEAN_ON: f32 = 0.72;
const LEAN_OFF: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Key(KeyCode),
    Button(PadButton),
    Stick(Nav),
}

/// A move in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Nav {
    /// These cannot be rebound, so no binding can lock the player out of the options.
    pub(super) fn of_press(press: Press) -> Option<Self> {
        use {KeyCode as K, PadButton as B, Press::*};
        match press {
            Key(K::Up) | Button(B::Up) => Some(Self::Up),
            Key(K::Down) | Button(B::Down) => Some(Self::Down),
            Key(K::Left) | Button(B::Left) => Some(Self::Left),
            Key(K::Right) | Button(B::Right) => Some(Self::Right),
            Key(K::Enter | K::KpEnter) | Button(B::South) => Some(Self::Confirm),
            Key(K::Escape) | Button(B::East) => Some(Self::Back),
            Stick(direction) => Some(direction),
            _ => None,
        }
    }

    pub(super) fn of_action(action: Action) -> Option<Self> {
        match action {
            Action::Up => Some(Self::Up),
            Action::Down => Some(Self::Down),
            Action::Left => Some(Self::Left),
            Action::Right => Some(Self::Right),
            Action::Fire => Some(Self::Confirm),
            Action::Bomb => Some(Self::Back),
            Action::Focus
            | Action::Flare
            | Action::Pause
            | Action::Retry
            | Action::Rewind
            | Action::Special => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Presses {
    held: Vec<Press>,
    fresh: Vec<Press>,
    waiting: VecDeque<Press>,
    /// The latest press, and when it next repeats.
    repeating: Option<(Press, f64)>,
    pub current: Option<Press>,
    pub is_repeat: bool,
}

impl Presses {
    pub fn set(&mut self, press: Press, is_held: bool) {
        if !is_held {
            self.held.retain(|&held| held != press);
        } else if !self.held.contains(&press) {
            self.held.push(press);
            self.fresh.push(press);
            self.waiting.push_back(press);
        }
    }

    pub fn tap(&mut self, press: Press) {
        self.waiting.push_back(press);
    }

    pub fn follow_pad(&mut self, pad: PadState) {
        for &button in PadButton::VARIANTS {
            self.set(Press::Button(button), pad.buttons.contains(button));
        }
        let [x, y] = pad.stick;
        for (direction, lean) in [(Nav::Up, -y), (Nav::Down, y), (Nav::Left, -x), (Nav::Right, x)] {
            let press = Press::Stick(direction);
            self.set(press, lean > if self.held.contains(&press) { LEAN_OFF } else { LEAN_ON });
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Press> {
        self.held.iter().copied()
    }

    /// Every press since the last call, whether or not it has been `current` yet.
    pub fn take_fresh(&mut self) -> Vec<Press> {
        std::mem::take(&mut self.fresh)
    }

    /// Chooses `current` for the frame at `now` seconds.
    pub fn advance(&mut self, now: f64) {
        self.current = self.waiting.pop_front();
        self.is_repeat = self.current.is_none();
        match (self.current, self.repeating) {
            (Some(press), _) => self.repeating = Some((press, now + REPEAT_DELAY)),
            (None, Some((press, due))) if now >= due && self.held.contains(&press) => {
                (self.current, self.repeating) = (Some(press), Some((press, now + REPEAT_EVERY)));
            }
            (None, _) => {}
        }
    }
}
