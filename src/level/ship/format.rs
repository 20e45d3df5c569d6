//! A ship's file, key for key. Replays hold such files, so no default here may ever change.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::gun::Gun;
use super::wake::with_wake;
use crate::level::format::{At, Name, SheetTable, bounded};
use crate::math::Tick;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShipFile {
    pub name: Option<Name>,
    pub description: Name,
    /// The name of its sprite.
    pub look: Option<Name>,
    pub sprite: BTreeMap<String, At<SheetTable>>,
    /// Who speaks for it in dialogue.
    pub hero: Option<Name>,
    pub portrait: Option<Name>,

    #[serde(deserialize_with = "bounded::size")]
    pub speed: f64,
    #[serde(deserialize_with = "bounded::size")]
    pub focused_speed: f64,
    #[serde(deserialize_with = "bounded::size")]
    pub hitbox: f64,
    /// How near the ship's centre a bullet's hitbox must pass to be grazed.
    #[serde(deserialize_with = "bounded::size")]
    pub graze_reach: f64,
    /// Ticks that the guns take to move to their focused places, or back.
    #[serde(deserialize_with = "bounded::whole::<_, 1, 100_000>")]
    pub focus_ticks: Tick,
    /// How far past the side of the field a shot may fly, since barrels reach there when the ship is at the edge.
    #[serde(deserialize_with = "bounded::number::<_, _, 0, 2_000>")]
    pub shot_margin: f64,
    /// While it moves, the water within `wake_radius` goes along with it by this share.
    #[serde(deserialize_with = "bounded::number::<_, _, 0, 1>")]
    pub stirs: f64,
    #[serde(deserialize_with = "bounded::size")]
    pub wake_radius: f64,
    pub bomb: Bomb,
    pub flare: FlareKeys,
    #[serde(rename = "gun")]
    pub guns: Vec<At<Gun>>,
}

impl Default for ShipFile {
    fn default() -> Self {
        let (name, description, look, sprite, hero, portrait, bomb, flare, guns) = Default::default();
        Self {
            name,
            description,
            look,
            sprite,
            hero,
            portrait,
            speed: 5.5,
            focused_speed: 2.4,
            hitbox: 2.0,
            graze_reach: 16.0,
            focus_ticks: 8,
            shot_margin: 60.0,
            stirs: 0.0,
            wake_radius: 40.0,
            bomb,
            flare,
            guns,
        }
    }
}

with_wake! {
    /// A bomb sends out a circular wave that clears bullets. So does the loss of a ship, without the damage.
    #[derive(Debug, Deserialize)]
    #[serde(default, deny_unknown_fields, expecting = "a table of bomb keys")]
    pub struct Bomb {
        #[serde(deserialize_with = "bounded::ticks")]
        pub safe_ticks: Tick,
        #[serde(deserialize_with = "bounded::ticks")]
        pub wave_ticks: Tick,
        #[serde(deserialize_with = "bounded::size")]
        pub wave_speed: f64,
        #[serde(deserialize_with = "bounded::amount")]
        pub damage_per_tick: u32,
        /// The radius at which the wave stops growing, and the width of the column that it is kept to.
        #[serde(deserialize_with = "bounded::number::<_, _, 1, 16_000>")]
        pub reach: Option<f64>,
        #[serde(deserialize_with = "bounded::number::<_, _, 1, 16_000>")]
        pub width: Option<f64>,
        /// Whether its centre moves with the ship.
        pub follows: bool,
    }
}

impl Default for Bomb {
    fn default() -> Self {
        Self {
            safe_ticks: 240,
            wave_ticks: 150,
            wave_speed: 12.0,
            damage_per_tick: 2,
            reach: None,
            width: None,
            follows: false,
            stir: None,
            pour: 0.0,
            wake_radius: 40.0,
            wake_ticks: Tick::MAX,
        }
    }
}

with_wake! {
    /// A Flare sends out a ring that takes the bullets that it meets.
    #[derive(Debug, Deserialize)]
    #[serde(default, deny_unknown_fields, expecting = "a table of flare keys")]
    pub struct FlareKeys {
        #[serde(deserialize_with = "bounded::ticks")]
        pub ticks: Tick,
        #[serde(deserialize_with = "bounded::size")]
        pub speed: f64,
        /// How far behind its front the ring still takes bullets.
        #[serde(deserialize_with = "bounded::size")]
        pub thickness: f64,
        /// Whether its centre moves with the ship.
        pub follows: bool,
    }
}

impl Default for FlareKeys {
    fn default() -> Self {
        Self {
            ticks: 120,
            speed: 4.0,
            thickness: 24.0,
            follows: false,
            stir: None,
            pour: 0.0,
            wake_radius: 40.0,
            wake_ticks: Tick::MAX,
        }
    }
}
