use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    /// Evenly.
    #[default]
    Linear,
    /// Slowly at first.
    In,
    /// Slowly at last.
    Out,
    /// Slowly at both ends.
    InOut,
}

impl Ease {
    /// Returns the share of the change that is done once the share `time` of its time has passed.
    #[inline]
    pub fn progress(self, time: f64) -> f64 {
        eased(self as u64, time)
    }
}

/// This is [`Ease::progress`] for the number of an ease. It has no branch, so that loops over it vectorise.
#[inline(always)]
pub(super) fn eased(ease: u64, time: f64) -> f64 {
    let starts_slowly = ease & Ease::In as u64 != 0;
    let ends_slowly = ease & Ease::Out as u64 != 0;
    let start = if starts_slowly { time } else { 1.0 };
    let end = if starts_slowly { 3.0 - 2.0 * time } else { 2.0 - time };
    time * start * if ends_slowly { end } else { 1.0 }
}
