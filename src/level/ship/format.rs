//! A ship's file, key for key. Replays hold such files, so no default here may ever change.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::gun::Gun;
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
    pub bomb: Bomb,
    #[serde(rename = "gun")]
    pub guns: Vec<At<Gun>>,
}

impl Default for ShipFile {
    fn default() -> Self {
        let (name, description, look, sprite, hero, portrait, bomb, guns) = Default::default();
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
            bomb,
            guns,
        }
    }
}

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
}

impl Default for Bomb {
    fn default() -> Self {
        Self { safe_ticks: 240, wave_ticks: 150, wave_speed: 12.0, damage_per_tick: 2 }
    }
}
