//! The keys of `[water]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Number, Pair};

/// One body of water, which bullets can float in. Its keys are evaluated once a tick.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of water keys")]
#[schemars(rename = "Water")]
pub struct WaterTable {
    /// A steady drift of all the water, in units a tick to the right and down. Default: [0, 0].
    pub flow: Option<Pair<Number>>,
    /// The share of its other motion that the water loses in each tick. Default: 0.02.
    pub fade: Option<Number>,
}
