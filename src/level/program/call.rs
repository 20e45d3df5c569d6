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

/// An emitter as a host program can start it.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    /// The names that it must be handed, in the order of their slots.
    pub with: Vec<String>,
    /// An index into the program's emitters.
    pub emitter: usize,
}
