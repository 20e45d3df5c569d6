//! The author's own names, and how they are handed on.

use crate::level::expr::Formula;

/// Gives one of the author's names its value.
#[derive(Debug, PartialEq)]
pub struct Definition {
    pub slot: usize,
    pub value: Formula,
}

/// Starts an emitter, a unit or a boss.
#[derive(Debug, Default, PartialEq)]
pub struct Call {
    /// An index into the list of its kind.
    pub target: usize,
    /// Each comes after those that it uses.
    pub with: Vec<Definition>,
}
