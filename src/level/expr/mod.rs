//! Expressions, for levels and for BulletML alike.

mod eval;
mod formula;
mod lanes;
mod parse;
mod tree;

pub use eval::{Bindings, LevelValues};
pub use formula::Formula;
pub use lanes::{LANES, LaneSet, each_lane, map_lanes};
pub use parse::{SyntaxError, parse};
pub use tree::{Binary, Contrasts, Expr, ThreadValue, Unary};
