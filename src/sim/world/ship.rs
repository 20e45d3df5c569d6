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
    /// This count numbers the shots.
    pub shots_fired: u64,
    /// The tick of a hit that has not yet cost a life, and that a bomb can still undo.
    pub hit_at: Option<Tick>,
    /// The last tick in which nothing can hurt it.
    pub safe_until: Tick,
    pub shockwave: Option<Shockwave>,
    pub flare: Option<Flare>,
    /// Whether Flare was held in the last tick.
    pub held_flare: bool,
    /// The lantern can be full again in this tick, at the earliest.
    pub refilled_at: Tick,
    /// The multiplier has stood for so many ticks.
    pub multiplier_age: Tick,
}

impl Ship {
    /// From 0 to 1, as it focuses.
    pub fn closeness(&self, kind: &ShipKind) -> f64 {
        f64::from(self.focus_ticks) / f64::from(kind.focus_ticks)
    }

    /// Yields the barrels that gun number `gun` has now, as they lie on the field.
    pub fn barrels(&self, rules: &Rules, gun: usize, power: u32) -> impl Iterator<Item = Barrel> + use<> {
        let (gun, forward) = (&rules.ship.guns[gun], rules.forward);
        let barrels = gun.barrels(gun.barrel_count(power, self.is_focused), self.closeness(&rules.ship));
        barrels.map(move |Barrel { offset, angle }| Barrel {
            offset: forward.to_field(offset),
            angle: angle + forward.angle(),
        })
    }

    /// Whether a bomb or the loss of a ship protects it in `tick`.
    pub fn is_safe(&self, tick: Tick) -> bool {
        tick <= self.safe_until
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
    /// Only a bomb's has the shape that the ship gives it.
    pub fn front(&self, rules: &Rules, tick: Tick) -> Front {
        let kind = &rules.ship;
        let limit = |limit: Option<f64>| limit.filter(|_| self.is_bomb).unwrap_or(f64::INFINITY);
        let radius = (f64::from(tick - self.began + 1) * kind.bomb.wave_speed).min(limit(kind.bomb.reach));
        let mut half_size = [f64::INFINITY; 2];
        half_size[rules.forward.across()] = limit(kind.bomb.width) / 2.0;
        Front { center: self.center, inner_radius: 0.0, radius, half_size }
    }
}

/// A ring that spreads from the ship, and turns bullets into points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flare {
    pub center: Point,
    pub began: Tick,
    /// The Flare has caught so many so far, and they have paid these points.
    pub bullets: u64,
    pub points: u64,
}

impl Flare {
    pub fn front(&self, kind: &ShipKind, tick: Tick) -> Front {
        self.ring(kind, tick, kind.flare.thickness)
    }

    /// Returns the part of the front that is new in this tick, which meets a slow bullet only once.
    pub fn leading_edge(&self, kind: &ShipKind, tick: Tick) -> Front {
        // It leaves out the circle that was the last tick's outer edge.
        self.ring(kind, tick, -1e-9)
    }

    fn ring(&self, kind: &ShipKind, tick: Tick, thickness: f64) -> Front {
        let radius = f64::from(tick - self.began + 1) * kind.flare.speed;
        let inner_radius = (radius - kind.flare.speed - thickness).max(0.0);
        Front { center: self.center, inner_radius, radius, half_size: [f64::INFINITY; 2] }
    }
}

/// What a shockwave or a Flare covers in one tick: the part of a ring that lies within a box.
#[derive(Clone, Copy, Debug)]
pub struct Front {
    pub center: Point,
    inner_radius: f64,
    pub radius: f64,
    pub half_size: [f64; 2],
}

impl Front {
    pub fn covers(&self, point: Point) -> bool {
        let [x, y] = (point - self.center).units();
        (self.inner_radius * self.inner_radius..=self.radius * self.radius).contains(&(x * x + y * y))
            && x.abs() <= self.half_size[0]
            && y.abs() <= self.half_size[1]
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
