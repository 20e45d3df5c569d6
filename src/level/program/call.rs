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

/// An `emit` key, which starts one of some emitters.
#[derive(Debug, PartialEq)]
pub struct Emit {
    /// There is at least one.
    pub calls: Vec<Call>,
    /// This indexes the calls. Without it, a step goes by the `pick` that its bullet was fired with.
    pub pick: Option<Formula>,
}

impl Emit {
    pub fn emitters(&self) -> impl Iterator<Item = usize> {
        self.calls.iter().map(|call| call.target)
    }

    /// Returns the call that has started this emitter.
    pub fn call_of(&self, emitter: usize) -> &Call {
        self.calls.iter().find(|call| call.target == emitter).expect("one of the calls has started it")
    }
}

/// An emitter as a host program can start it.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    /// The names that it is handed, in the order of their slots. Those of its `params` may be left out.
    pub with: Vec<String>,
    /// An index into the program's emitters.
    pub emitter: usize,
}
