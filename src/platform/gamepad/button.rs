//! The buttons of a pad.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A button, by its place on the pad. Settings files hold these names in snake case.
///
/// It converts to what menus call it, which is what an Xbox pad does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PadButton {
    #[strum(to_string = "D-pad up")]
    Up,
    #[strum(to_string = "D-pad down")]
    Down,
    #[strum(to_string = "D-pad left")]
    Left,
    #[strum(to_string = "D-pad right")]
    Right,
    #[strum(to_string = "A")]
    South,
    #[strum(to_string = "B")]
    East,
    #[strum(to_string = "X")]
    West,
    #[strum(to_string = "Y")]
    North,
    #[strum(to_string = "LB")]
    LeftShoulder,
    #[strum(to_string = "RB")]
    RightShoulder,
    #[strum(to_string = "LT")]
    LeftTrigger,
    #[strum(to_string = "RT")]
    RightTrigger,
    #[strum(to_string = "L3")]
    LeftStick,
    #[strum(to_string = "R3")]
    RightStick,
    Select,
    Start,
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
        PadButton::VARIANTS.iter().copied().filter(move |&button| self.contains(button))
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
        for &button in PadButton::VARIANTS {
            assert_eq!(PadButtons::from_iter([button]).iter().collect::<Vec<_>>(), [button]);
        }
        assert_eq!(
            BTreeSet::from_iter(PadButton::VARIANTS.iter().map(<&str>::from)).len(),
            PadButton::VARIANTS.len()
        );
    }

    #[test]
    fn a_binding_is_saved_by_name() {
        let bindings = BTreeMap::from([("focus".to_owned(), PadButton::LeftShoulder)]);
        let text = toml::to_string(&bindings).unwrap();
        assert_eq!(text, "focus = \"left_shoulder\"\n");
        assert_eq!(toml::from_str(&text), Ok(bindings));
    }
}
