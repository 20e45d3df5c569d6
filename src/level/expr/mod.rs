//! Expressions, for levels and for BulletML alike.

mod formula;
mod parse;
mod tree;

pub use formula::Formula;
pub use parse::{SyntaxError, parse};
pub use tree::{Binary, Expr, Runtime, Unary};
