//! The pace of dialogue.

use crate::level::program::Line;
use crate::math::Tick;
use crate::sim::script::globals::Globals;
use crate::sim::world::Input;

/// The dialogue of a spawn, while it is being said.
#[derive(Clone, Copy, Debug)]
pub struct Talk {
    pub spawn: usize,
    pub line: usize,
    /// The line began in this tick.
    pub since: Tick,
}

/// Whether a line that has been shown `since` then is over.
pub fn is_read(line: &Line, since: Tick, input: Input, globals: &Globals) -> bool {
    let rules = &globals.rules().units;
    let letters = line.text.chars().count() as Tick;
    input.holds(Input::SKIP)
        || globals.tick - since
            >= rules.line_ticks.saturating_add(letters.saturating_mul(rules.ticks_per_letter))
}
