//! Expressions, for levels and for BulletML alike.

mod batch;
mod formula;
mod parse;
mod tree;

pub use batch::{BatchScope, LANES, Lanes, each_lane};
pub use formula::Formula;
pub use parse::{SyntaxError, parse};
pub use tree::{Binary, Contrasts, Expr, Runtime, ThreadValue, Unary};
