//! The components of the player's ship and of its shots.

use crate::level::ship::Barrel;
use crate::level::{Rules, ShipKind, limits};
use crate::math::{Point, Tick};

/// There is always exactly one. Its entity also has a position, and a velocity which is its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ship {
    pub is_focused: bool,
    /// How far the guns have closed in, from 0 to the `focus_ticks` of its kind.
    pub focus_ticks: Tick,
    /// The first tick in which each gun may fire again.
    pub reloaded: [Tick; limits::GUNS],
    /// It numbers the shots.
    pub shots_fired: u64,
    /// The tick of a hit that has not yet cost a life, and that a bomb can still undo.
    pub hit_at: Option<Tick>,
    /// The last tick in which nothing can hurt it.
    pub safe_until: Tick,
    pub shockwave: Option<Shockwave>,
}

impl Ship {
    /// From 0 to 1, as it focuses.
    pub fn closeness(&self, kind: &ShipKind) -> f64 {
        f64::from(self.focus_ticks) / f64::from(kind.focus_ticks)
    }

    /// Those that gun number `gun` has now.
    pub fn barrels(&self, kind: &ShipKind, gun: usize, power: u32) -> impl Iterator<Item = Barrel> + use<> {
        let gun = &kind.guns[gun];
        gun.barrels(gun.barrel_count(power, self.is_focused), self.closeness(kind))
    }

    /// The shockwave, if it is a bomb's.
    pub fn bomb(&self) -> Option<Shockwave> {
        self.shockwave.filter(|shockwave| shockwave.is_bomb)
    }
}

/// A growing circle that clears bullets, sent out by a bomb or by the loss of a ship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shockwave {
    pub center: Point,
    pub began: Tick,
    /// A bomb's also scores and does damage.
    pub is_bomb: bool,
}

impl Shockwave {
    pub fn radius(&self, rules: &Rules, tick: Tick) -> f64 {
        f64::from(tick - self.began + 1) * rules.ship.bomb.wave_speed
    }

    pub fn covers(&self, radius: f64, point: Point) -> bool {
        let [x, y] = (point - self.center).units();
        x * x + y * y <= radius * radius
    }
}

/// What the ship fires. Its entity also has a position and a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub serial: u64,
    /// An index into the ship's guns.
    pub gun: usize,
    pub fired: Tick,
}
