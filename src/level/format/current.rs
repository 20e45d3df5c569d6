//! The keys of `[current.NAME]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Number, Pair};

/// A force on all the bullets that list it in their `currents`, or on the water. Its keys are evaluated once a tick.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of current keys")]
#[schemars(rename = "Current")]
pub struct CurrentTable {
    /// The current's centre, measured from the unit or boss that lists it, if one does. Default: 0.
    pub x: Option<Number>,
    /// The current's centre, measured from the unit or boss that lists it, if one does. Default: 0.
    pub y: Option<Number>,
    /// The current's strength falls evenly from full at the centre to nothing here. Default: endless.
    pub radius: Option<Number>,
    /// Acceleration towards the centre. A negative one pushes away. Default: 0.
    pub pull: Option<Number>,
    /// Acceleration round the centre, clockwise. Default: 0.
    pub swirl: Option<Number>,
    /// Acceleration to the right and down. Default: [0, 0].
    pub flow: Option<Pair<Number>>,
    /// Draws the water towards this velocity, most at the centre.
    pub stir: Option<Pair<Number>>,
    /// Square units of clear water that enter in each tick. A negative one drains.
    pub pour: Option<Number>,
}
