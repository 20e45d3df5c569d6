use crate::level::ShipKind;
use crate::math::Point;

/// All that a player can do in one tick. Keys, sticks, touch, replays and the pilot all come through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// To the right. With `dy` it is a direction and a share of full speed, which is [`Input::FULL`] or more.
    pub dx: i8,
    /// Downwards.
    pub dy: i8,
    /// Any of [`Input::FIRE`] and the other buttons, joined with `|`.
    pub buttons: u8,
}

impl Input {
    /// The length of (`dx`, `dy`) at full speed.
    pub const FULL: i8 = i8::MAX;

    /// Fires the guns while it is held.
    pub const FIRE: u8 = 1;
    /// Slows the ship, and draws its guns together.
    pub const FOCUS: u8 = 1 << 1;
    /// Sets off a bomb, unless one is still spreading.
    pub const BOMB: u8 = 1 << 2;
    /// Goes on to the next line of dialogue, once for each tick in which it is set.
    pub const SKIP: u8 = 1 << 3;
    /// After the game is over, goes on with new ships and no score.
    pub const CONTINUE: u8 = 1 << 4;

    /// Spends a full lantern as a Flare.
    pub const FLARE: u8 = 1 << 5;
    /// Does what the level says, if it uses `player_special` or a trigger `on = "special"`.
    pub const SPECIAL: u8 = 1 << 6;

    /// From a direction and buttons.
    pub const fn new(dx: i8, dy: i8, buttons: u8) -> Self {
        Self { dx, dy, buttons }
    }

    pub(crate) fn holds(self, button: u8) -> bool {
        self.buttons & button != 0
    }

    /// The move that this input asks for, before the edges of the field stop it.
    pub(crate) fn velocity(self, ship: &ShipKind) -> Point {
        let speed = if self.holds(Self::FOCUS) { ship.focused_speed } else { ship.speed };
        let dx = f64::from(self.dx);
        let dy = f64::from(self.dy);
        let share = speed / (dx * dx + dy * dy).sqrt().max(Self::FULL.into());
        Point::new(dx * share, dy * share)
    }
}
