//! The components of the player's ship and of its shots.

use crate::level::Rules;
use crate::math::{Point, Tick};

/// There is always exactly one. Its entity also has a position, and a velocity which is its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ship {
    pub is_focused: bool,
    /// How far the drones have closed in, from 0 to the rules' `focus_ticks`.
    pub focus_ticks: Tick,
    /// The first tick in which it may fire again.
    pub reloaded: Tick,
    /// It numbers the shots.
    pub shots_fired: u64,
    /// The tick of a hit that has not yet cost a life, and that a bomb can still undo.
    pub hit_at: Option<Tick>,
    /// The last tick in which nothing can hurt it.
    pub safe_until: Tick,
    pub shockwave: Option<Shockwave>,
}

impl Ship {
    /// Where drone number `index` of `count` is, seen from the ship, and the direction in which it fires.
    pub fn drone(&self, rules: &Rules, index: u32, count: u32) -> (Point, f64) {
        let shots = &rules.shots;
        let closeness = f64::from(self.focus_ticks) / f64::from(shots.focus_ticks.max(1));
        let blend = |wide: f64, focused: f64| wide + (focused - wide) * closeness;
        let place = f64::from(index) - f64::from(count - 1) / 2.0;
        let aside = place * blend(shots.wide_gap, shots.focused_gap);
        // They form an arc that opens backwards, with its middle ahead of the ship.
        let behind = aside.abs() * 0.75 - shots.wide_gap;
        (Point::new(aside, behind), place * blend(shots.wide_fan, shots.focused_fan))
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
        f64::from(tick - self.began + 1) * rules.bomb.wave_speed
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
    pub damage: u32,
    pub is_from_drone: bool,
}
