//! What the player asks of the ship, before it is rounded to an [`Input`].

use macroquad::math::Vec2;

use crate::sim::Input;

/// What the player asks of the ship in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipIntent {
    /// Right and down, as a share of full speed.
    pub direction: Vec2,
    pub fire: bool,
    pub fire_began: bool,
    pub focus: bool,
    /// Only for the first tick after the press, so that a held key does not spend the next bomb too.
    pub bomb: bool,
    pub flare: bool,
    pub special: bool,
}

impl From<ShipIntent> for Input {
    fn from(ShipIntent { direction, fire, focus, bomb, flare, special, .. }: ShipIntent) -> Self {
        let buttons = [
            (fire, Self::FIRE),
            (focus, Self::FOCUS),
            (bomb, Self::BOMB),
            (flare, Self::FLARE),
            (special, Self::SPECIAL),
        ];
        let [dx, dy] = (direction * f32::from(Self::FULL)).round().to_array().map(|share| share as i8);
        Self::new(dx, dy, buttons.into_iter().filter_map(|(is_on, button)| is_on.then_some(button)).sum())
    }
}
