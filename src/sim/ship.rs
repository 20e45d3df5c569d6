//! The player's craft.

use crate::level::Rules;
use crate::math::{Point, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ship {
    pub position: Point,
    /// Its last move.
    pub velocity: Point,
    pub is_focused: bool,
    /// How far the drones have closed in, from 0 to the rules' `focus_ticks`.
    pub closeness: Tick,
    /// The first tick in which it may fire again.
    pub reloaded: Tick,
    /// The tick of a hit that has not yet cost a life, and that a bomb can still undo.
    pub struck: Option<Tick>,
    /// The last tick in which nothing can hurt it.
    pub safe_until: Tick,
    pub wave: Option<Wave>,
}

/// A growing circle in which no bullet lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    pub center: Point,
    pub began: Tick,
    /// A bomb's wave also scores and does damage, which that of a lost ship does not.
    pub is_bomb: bool,
}

impl Wave {
    pub fn radius(&self, rules: &Rules, tick: Tick) -> f64 {
        f64::from(tick - self.began + 1) * rules.bomb.wave_speed
    }

    pub fn covers(&self, radius: f64, point: Point) -> bool {
        let [x, y] = (point - self.center).units();
        x * x + y * y <= radius * radius
    }
}

impl Ship {
    /// The position of drone number `index` of `count`, and the direction in which it fires.
    pub fn drone(&self, rules: &Rules, index: u32, count: u32) -> (Point, f64) {
        let shots = &rules.shots;
        let closeness = f64::from(self.closeness) / f64::from(shots.focus_ticks.max(1));
        let blend = |wide: f64, focused: f64| wide + (focused - wide) * closeness;
        let place = f64::from(index) - f64::from(count - 1) / 2.0;
        let aside = place * blend(shots.wide_gap, shots.focused_gap);
        // They form an arc that opens backwards, with its middle ahead of the ship.
        let behind = aside.abs() * 0.75 - shots.wide_gap;
        (self.position + Point::new(aside, behind), place * blend(shots.wide_fan, shots.focused_fan))
    }
}
