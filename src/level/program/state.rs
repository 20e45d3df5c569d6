//! What a level remembers, and what changes it.

use super::call::Emit;
use crate::level::Span;
use crate::level::expr::Formula;
use crate::level::format::PlayerEvent;
use crate::level::media::VolleySound;
use crate::level::origin::{Located, OriginId};

/// One entry of `[state]`.
#[derive(Debug, PartialEq)]
pub struct StateName {
    pub name: String,
    pub start: Formula,
    pub least: Option<Formula>,
    pub most: Option<Formula>,
    /// The player sees it under this label.
    pub label: Option<String>,
    pub is_kept: bool,
}

/// What a step, a volley, a trigger or a defeat does to the level and the player.
#[derive(Debug, Default, PartialEq)]
pub struct Effects {
    /// Each formula comes with the index of its name in the state.
    pub set: Vec<(usize, Formula)>,
    pub add: Vec<(usize, Formula)>,
    pub score: Option<Formula>,
    pub drops: Drops,
}

/// The counts of power, pearls, lives and bombs.
pub type Drops = [Option<Formula>; 4];

impl Effects {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_state = self.set.iter().chain(&self.add).map(|(_, formula)| formula);
        of_state.chain(&self.score).chain(self.drops.iter().flatten())
    }
}

#[derive(Debug)]
pub struct Trigger {
    pub span: Span,
    /// A trigger has an event, a condition or both.
    pub event: Option<PlayerEvent>,
    pub condition: Option<Formula>,
    pub every: Option<Formula>,
    pub effects: Option<Effects>,
    pub emit: Option<Emit>,
    pub sound: VolleySound,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

/// Where it is written changes no run.
impl PartialEq for Trigger {
    fn eq(&self, other: &Self) -> bool {
        let Self { event, condition, every, effects, emit, sound, span: _, terms: _ } = self;
        (event, condition, every) == (&other.event, &other.condition, &other.every)
            && (effects, emit, sound) == (&other.effects, &other.emit, &other.sound)
    }
}

impl Located for Trigger {
    fn name(&self) -> &str {
        "trigger"
    }

    fn span(&self) -> Span {
        self.span
    }
}

/// An emitter's `harmless`, which is evaluated in each tick whether or not the emitter runs.
#[derive(Debug, PartialEq)]
pub struct HarmlessRule {
    pub origin: OriginId,
    pub condition: Formula,
}
