//! Numbers that are checked as they are read, for `#[serde(deserialize_with)]`.

use serde::de::{Deserialize, Deserializer, Error};

pub fn number<'de, D: Deserializer<'de>, T: From<f64>, const LEAST: i32, const MOST: i32>(
    deserializer: D,
) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer).ok();
    let number = number.filter(|number| (f64::from(LEAST)..=f64::from(MOST)).contains(number));
    number.map(T::from).ok_or_else(|| Error::custom(format!("expected a number from {LEAST} to {MOST}")))
}

pub fn whole<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(
    deserializer: D,
) -> Result<u32, D::Error> {
    match number::<D, f64, LEAST, MOST>(deserializer) {
        Ok(number) if number.fract() == 0.0 => Ok(number as u32),
        _ => Err(Error::custom(format!("expected a whole number from {LEAST} to {MOST}"))),
    }
}

/// From 0 to 1,000: a length, a speed or an angle.
pub fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    number::<D, f64, 0, 1_000>(deserializer)
}

/// The same, to either side of 0.
pub fn signed<'de, D: Deserializer<'de>, T: From<f64>>(deserializer: D) -> Result<T, D::Error> {
    number::<D, T, -1_000, 1_000>(deserializer)
}

/// From 0 to 1,000: damage or power.
pub fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    whole::<D, 0, 1_000>(deserializer)
}

pub fn ticks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    whole::<D, 0, 100_000>(deserializer)
}
