//! What a gun, a bomb or a Flare does to a level's water.

use serde::{Deserialize, Deserializer, de};

use crate::level::format::{Pair, bounded};
use crate::level::limits;
use crate::math::Tick;

#[derive(Clone, Copy, Debug)]
pub struct Wake {
    /// The water is drawn towards this velocity, which turns with a shot.
    pub stir: Option<[f64; 2]>,
    /// So many square units enter in each tick.
    pub pour: f64,
    pub radius: f64,
    /// A shot or a wave acts for so many of its first ticks.
    pub ticks: Tick,
}

impl Wake {
    pub fn acts_at(&self, age: Tick) -> bool {
        age < self.ticks && (self.stir.is_some() || self.pour != 0.0)
    }
}

pub fn stir<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f64; 2]>, D::Error> {
    match Pair::<f64>::deserialize(deserializer)? {
        Pair(parts) if parts.iter().all(|part| part.abs() <= limits::WATER_SPEED) => Ok(Some(parts)),
        _ => Err(de::Error::custom(format!("expected two numbers from -{0} to {0}", limits::WATER_SPEED))),
    }
}

pub fn pour<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    bounded::number::<D, f64, -1_000_000, 1_000_000>(deserializer)
}

/// Adds the keys of a [`Wake`] to a table. Serde cannot flatten one table into another and still refuse unknown keys.
macro_rules! with_wake {
    ($(#[$meta:meta])* pub struct $table:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        pub struct $table {
            $($fields)*
            #[serde(deserialize_with = "super::wake::stir")]
            stir: Option<[f64; 2]>,
            #[serde(deserialize_with = "super::wake::pour")]
            pour: f64,
            #[serde(deserialize_with = "bounded::size")]
            wake_radius: f64,
            #[serde(deserialize_with = "bounded::ticks")]
            wake_ticks: Tick,
        }

        impl $table {
            pub fn wake(&self) -> super::Wake {
                super::Wake { stir: self.stir, pour: self.pour, radius: self.wake_radius, ticks: self.wake_ticks }
            }
        }
    };
}

pub(super) use with_wake;
