//! The level's water.

use crate::level::Span;
use crate::level::expr::Formula;
use crate::level::origin::Located;

#[derive(Debug)]
pub struct WaterKeys {
    pub flow: [Formula; 2],
    pub fade: Formula,
    pub span: Span,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

/// Where it is written changes no run.
impl PartialEq for WaterKeys {
    fn eq(&self, other: &Self) -> bool {
        (&self.flow, &self.fade) == (&other.flow, &other.fade)
    }
}

impl Located for WaterKeys {
    fn name(&self) -> &str {
        "water"
    }

    fn span(&self) -> Span {
        self.span
    }
}
