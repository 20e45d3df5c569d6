//! A gun is a row of barrels that fire together.

use serde::Deserialize;

use super::wake::with_wake;
use crate::level::format::{Name, bounded};
use crate::math::{Point, Tick};

with_wake! {
    /// Replays hold these keys, so no default here may ever change.
    #[derive(Debug, Deserialize)]
    #[serde(default, deny_unknown_fields, expecting = "a table of gun keys")]
    pub struct Gun {
        /// The sprite of its shots, and the one that is drawn at each barrel.
        pub shot: Option<Name>,
        pub drone: Option<Name>,

        #[serde(deserialize_with = "bounded::whole::<_, 0, 64>")]
        count: u32,
        /// So much power adds a barrel. With 0, none is added.
        #[serde(deserialize_with = "bounded::amount")]
        power_per_barrel: u32,
        #[serde(deserialize_with = "bounded::amount")]
        pub from_power: u32,
        #[serde(deserialize_with = "bounded::amount")]
        pub below_power: u32,
        when: When,

        #[serde(deserialize_with = "bounded::signed")]
        x: f64,
        #[serde(deserialize_with = "bounded::signed")]
        y: f64,
        #[serde(deserialize_with = "bounded::signed")]
        angle: f64,
        /// Units and degrees between neighbouring barrels.
        #[serde(deserialize_with = "bounded::signed")]
        gap: f64,
        #[serde(deserialize_with = "bounded::signed")]
        spread: f64,
        /// How far back a barrel lies for each unit that it lies aside.
        #[serde(deserialize_with = "bounded::signed")]
        curve: f64,
        focused: Focused,

        #[serde(deserialize_with = "bounded::whole::<_, 1, 1_000>")]
        pub every: Tick,
        /// Slower shots would pile up.
        #[serde(deserialize_with = "bounded::number::<_, _, 4, 1_000>")]
        pub speed: f64,
        #[serde(deserialize_with = "bounded::size")]
        pub radius: f64,
        #[serde(deserialize_with = "bounded::amount")]
        pub damage: u32,
        pub pierce: bool,
        /// The degrees by which a shot turns towards its target in a tick.
        #[serde(deserialize_with = "bounded::number::<_, _, 0, 180>")]
        pub seek: f64,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum When {
    #[default]
    Always,
    Focused,
    Unfocused,
}

/// What differs while the ship is focused.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { gap = 10, spread = 0 }")]
struct Focused {
    #[serde(deserialize_with = "bounded::signed")]
    x: Option<f64>,
    #[serde(deserialize_with = "bounded::signed")]
    y: Option<f64>,
    #[serde(deserialize_with = "bounded::signed")]
    angle: Option<f64>,
    #[serde(deserialize_with = "bounded::signed")]
    gap: Option<f64>,
    #[serde(deserialize_with = "bounded::signed")]
    spread: Option<f64>,
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            shot: None,
            drone: None,
            count: 1,
            power_per_barrel: 0,
            from_power: 0,
            below_power: u32::MAX,
            when: When::Always,
            x: 0.0,
            y: 0.0,
            angle: 0.0,
            gap: 0.0,
            spread: 0.0,
            curve: 0.0,
            focused: Focused::default(),
            every: 4,
            speed: 20.0,
            radius: 6.0,
            damage: 2,
            pierce: false,
            seek: 0.0,
            stir: None,
            pour: 0.0,
            wake_radius: 16.0,
            wake_ticks: Tick::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Barrel {
    /// From the ship.
    pub offset: Point,
    pub angle: f64,
}

impl Gun {
    /// The most barrels that power can add.
    const MOST_ADDED: u32 = 8;
    /// A shot seeks for no longer, so that one that circles its target still leaves the field.
    pub const SEEK_TICKS: Tick = 120;

    /// The count is 0 while the gun is not in use.
    pub fn barrel_count(&self, power: u32, is_focused: bool) -> u32 {
        let is_in_use = (self.from_power..self.below_power).contains(&power)
            && self.when != if is_focused { When::Unfocused } else { When::Focused };
        let added = power.checked_div(self.power_per_barrel).unwrap_or(0).min(Self::MOST_ADDED);
        if is_in_use { self.count + added } else { 0 }
    }

    /// The damage that it deals in a tick, focused and with all the barrels that it can have.
    pub fn strength(&self) -> f64 {
        f64::from(self.damage * self.barrel_count(self.below_power.saturating_sub(1), true))
            / f64::from(self.every)
    }

    /// The direction of its middle while the ship is focused.
    pub fn focused_angle(&self) -> f64 {
        self.focused.angle.unwrap_or(self.angle)
    }

    /// From left to right. `closeness` goes from 0 to 1 as the ship focuses.
    pub fn barrels(&self, count: u32, closeness: f64) -> impl Iterator<Item = Barrel> + use<> {
        let blend = |wide: f64, focused: Option<f64>| wide + (focused.unwrap_or(wide) - wide) * closeness;
        let x = blend(self.x, self.focused.x);
        let y = blend(self.y, self.focused.y);
        let gap = blend(self.gap, self.focused.gap);
        let spread = blend(self.spread, self.focused.spread);
        let angle = blend(self.angle, self.focused.angle);
        let curve = self.curve;
        (0..count).map(move |index| {
            let place = f64::from(index) - f64::from(count - 1) / 2.0;
            let aside = place * gap;
            let offset = [x + aside, y + aside.abs() * curve].map(|length| length.clamp(-FARTHEST, FARTHEST));
            Barrel { offset: offset.into(), angle: angle + place * spread }
        })
    }
}

/// No barrel is further from the ship along either axis, and so no position overflows.
const FARTHEST: f64 = 4_000.0;
