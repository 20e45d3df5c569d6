//! What the player can do, and which keys and buttons do it.

use std::collections::BTreeMap;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Key;
use crate::platform::gamepad::PadButton;

/// Settings files hold these names in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Up,

    Down,

    Left,

    Right,
    Fire,
    Focus,
    Bomb,
    Flare,
    Pause,

    Retry,

    Rewind,
    /// Only some games have it. A pad has no button to spare, so it may share one with another action, and then takes that
    /// over in those games.
    Special,
}

impl Action {
    /// Returns the id of the message that names it.
    pub fn message(self) -> &'static str {
        match self {
            Self::Up => "move-up",
            Self::Down => "move-down",
            Self::Left => "move-left",
            Self::Right => "move-right",
            Self::Fire => "fire",
            Self::Focus => "focus",
            Self::Bomb => "bomb",
            Self::Flare => "flare",
            Self::Pause => "pause",
            Self::Retry => "retry-at-once",
            Self::Rewind => "rewind",
            Self::Special => "special",
        }
    }
}

/// A key or a button.
pub trait Control: Copy + PartialEq {
    /// How many an action can be given on screen.
    const SLOTS: usize;

    fn defaults(action: Action) -> Vec<Self>;
    /// For an action whose defaults a player has already given to others.
    fn spares() -> Vec<Self>;
    fn label(self) -> &'static str;
}

impl Control for Key {
    const SLOTS: usize = 3;

    /// On Linux a code follows the layout. The arrows, Space, X and Shift are in the same place on all of
    /// QWERTY, AZERTY and QWERTZ, and Y is where QWERTZ has the key beside X.
    fn defaults(action: Action) -> Vec<Self> {
        let codes: &[_] = match action {
            Action::Up => &[KeyCode::Up, KeyCode::W],
            Action::Down => &[KeyCode::Down, KeyCode::S],
            Action::Left => &[KeyCode::Left, KeyCode::A],
            Action::Right => &[KeyCode::Right, KeyCode::D],
            Action::Fire => &[KeyCode::Z, KeyCode::Space, KeyCode::Y],
            Action::Focus => &[KeyCode::LeftShift, KeyCode::RightShift],
            Action::Bomb => &[KeyCode::X],
            Action::Flare => &[KeyCode::C, KeyCode::E],
            Action::Rewind => &[KeyCode::B],
            Action::Special => &[KeyCode::V, KeyCode::Q],
            Action::Pause => &[KeyCode::Escape, KeyCode::P],
            Action::Retry => &[KeyCode::R],
        };
        codes.iter().copied().filter_map(Self::new).collect()
    }

    fn spares() -> Vec<Self> {
        [KeyCode::V, KeyCode::F, KeyCode::G, KeyCode::N, KeyCode::H]
            .into_iter()
            .filter_map(Self::new)
            .collect()
    }

    fn label(self) -> &'static str {
        self.name
    }
}

impl Control for PadButton {
    const SLOTS: usize = 2;

    fn defaults(action: Action) -> Vec<Self> {
        match action {
            Action::Up => vec![Self::Up],
            Action::Down => vec![Self::Down],
            Action::Left => vec![Self::Left],
            Action::Right => vec![Self::Right],
            Action::Fire => vec![Self::South, Self::RightTrigger],
            Action::Focus => vec![Self::LeftShoulder, Self::LeftTrigger],
            Action::Bomb => vec![Self::East, Self::RightShoulder],
            Action::Flare => vec![Self::West],
            Action::Rewind => vec![Self::North],
            Action::Special => vec![Self::RightShoulder],
            Action::Pause => vec![Self::Start],
            Action::Retry => vec![Self::Select],
        }
    }

    fn spares() -> Vec<Self> {
        vec![
            Self::North,
            Self::West,
            Self::RightShoulder,
            Self::LeftShoulder,
            Self::RightTrigger,
            Self::LeftTrigger,
        ]
    }

    fn label(self) -> &'static str {
        self.into()
    }
}

/// The controls of one device. It has an entry for every action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, Vec<C>>", bound(deserialize = "C: Control + Deserialize<'de>"))]
pub struct Bindings<C>(BTreeMap<Action, Vec<C>>);

impl<C: Control> Default for Bindings<C> {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

/// An action that a file leaves out gets those of its defaults that are free, or else a spare control.
impl<C: Control> From<BTreeMap<Action, Vec<C>>> for Bindings<C> {
    fn from(given: BTreeMap<Action, Vec<C>>) -> Self {
        let mut bindings = Self(given);
        for &action in Action::VARIANTS {
            let is_free = |control: &C| bindings.action(*control, true).is_none();
            let mut free = Vec::from_iter(C::defaults(action).into_iter().filter(is_free));
            if free.is_empty() {
                free.extend(C::spares().into_iter().find(is_free));
            }
            if free.is_empty() && action == Action::Special {
                let is_a_second =
                    |control: &C| bindings.0.values().any(|all| all.len() > 1 && all.contains(control));
                free.extend(C::defaults(action).into_iter().chain(C::spares()).find(is_a_second));
            }
            bindings.0.entry(action).or_insert(free);
        }
        bindings
    }
}

impl<C: Control> Bindings<C> {
    pub fn of(&self, action: Action) -> &[C] {
        &self.0[&action]
    }

    /// Returns what `control` does in a game that has the Special button, or in one that does not.
    pub fn action(&self, control: C, has_special: bool) -> Option<Action> {
        let all =
            self.0.iter().filter(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action);
        all.filter(|&action| has_special || action != Action::Special)
            .min_by_key(|&action| action != Action::Special)
    }

    /// Puts `control` in a slot. If it was in use, its old slot gets what this one held.
    pub fn bind(&mut self, action: Action, slot: usize, control: C) {
        let replaced = self.of(action).get(slot).copied();
        for controls in self.0.values_mut() {
            let swapped = |&old: &C| if old == control { replaced } else { Some(old) };
            *controls = controls.iter().filter_map(swapped).collect();
        }
        let controls = self.0.entry(action).or_default();
        match controls.get_mut(slot) {
            Some(old) => *old = control,
            None => controls.push(control),
        }
    }

    pub fn clear(&mut self, action: Action, slot: usize) {
        if let Some(controls) = self.0.get_mut(&action).filter(|controls| slot < controls.len()) {
            controls.remove(slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(keys: &Bindings<Key>, action: Action) -> Vec<&str> {
        keys.of(action).iter().map(|key| key.name).collect()
    }

    #[test]
    fn the_defaults_need_no_key_that_azerty_or_qwertz_moves() {
        let moved = ["Q", "W", "A", "Z", "Y", "M"];
        let keys = Bindings::default();
        for &action in Action::VARIANTS {
            assert!(names(&keys, action).iter().any(|name| !moved.contains(name)), "{action:?}");
        }
    }

    #[test]
    fn a_key_in_use_changes_places() {
        let [x, y] = [KeyCode::X, KeyCode::Y].map(|code| Key::new(code).unwrap());
        let mut keys = Bindings::default();
        keys.bind(Action::Fire, 0, x);
        assert_eq!(names(&keys, Action::Bomb), ["Z"]);
        keys.bind(Action::Fire, 0, y);
        assert_eq!(names(&keys, Action::Fire), ["Y", "Space", "X"]);
        keys.bind(Action::Bomb, 2, y);
        keys.clear(Action::Fire, 0);
        assert_eq!((names(&keys, Action::Fire), names(&keys, Action::Bomb)), (vec!["X"], vec!["Z", "Y"]));
    }

    #[test]
    fn an_action_that_is_left_out_gets_the_defaults_that_are_free() {
        let keys = toml::from_str("bomb = ['space']").unwrap();
        assert_eq!((names(&keys, Action::Fire), names(&keys, Action::Bomb)), (vec!["Z", "Y"], vec!["Space"]));
    }
}
