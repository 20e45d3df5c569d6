//! The buttons of a pad.

use serde::{Deserialize, Serialize};

/// A button, by its place on the pad. Settings files hold these names in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
}

impl PadButton {
    pub(crate) const ALL: [Self; 16] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftShoulder,
        Self::RightShoulder,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::LeftStick,
        Self::RightStick,
        Self::Select,
        Self::Start,
    ];

    /// What menus call it, which is what an Xbox pad does.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Up => "D-pad up",
            Self::Down => "D-pad down",
            Self::Left => "D-pad left",
            Self::Right => "D-pad right",
            Self::South => "A",
            Self::East => "B",
            Self::West => "X",
            Self::North => "Y",
            Self::LeftShoulder => "LB",
            Self::RightShoulder => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::LeftStick => "L3",
            Self::RightStick => "R3",
            Self::Select => "Select",
            Self::Start => "Start",
        }
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PadButtons(u16);

impl PadButtons {
    pub(crate) fn contains(self, button: PadButton) -> bool {
        self.0 & 1 << button as u16 != 0
    }

    #[cfg(test)]
    pub(super) fn iter(self) -> impl Iterator<Item = PadButton> {
        PadButton::ALL.into_iter().filter(move |&button| self.contains(button))
    }

    /// Those that are not in `earlier`: the fresh presses, if that is the poll before.
    pub(crate) fn without(self, earlier: Self) -> Self {
        Self(self.0 & !earlier.0)
    }

    pub(super) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(super) fn set(&mut self, button: PadButton, held: bool) {
        self.0 = self.0 & !(1 << button as u16) | u16::from(held) << button as u16;
    }
}

impl FromIterator<PadButton> for PadButtons {
    fn from_iter<I: IntoIterator<Item = PadButton>>(buttons: I) -> Self {
        let mut set = Self::default();
        buttons.into_iter().for_each(|button| set.set(button, true));
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn each_button_has_its_own_bit_and_label() {
        for button in PadButton::ALL {
            assert_eq!(PadButtons::from_iter([button]).iter().collect::<Vec<_>>(), [button]);
        }
        assert_eq!(BTreeSet::from(PadButton::ALL.map(PadButton::label)).len(), PadButton::ALL.len());
    }

    #[test]
    fn a_binding_is_saved_by_name() {
        let bindings = BTreeMap::from([("focus".to_owned(), PadButton::LeftShoulder)]);
        let text = toml::to_string(&bindings).unwrap();
        assert_eq!(text, "focus = \"left_shoulder\"\n");
        assert_eq!(toml::from_str(&text), Ok(bindings));
    }
}
