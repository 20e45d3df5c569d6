//! Units and bosses.

use serde::{Deserialize, Serialize};

use super::call::{Call, Definition};
use super::emitter::CurrentSet;
use super::staging::{Line, Staging};
use super::state::{Drops, Effects};
use crate::level::Span;
use crate::level::catalogue::{Portrait, SpriteId};
use crate::level::expr::Formula;

use crate::level::looks::Tint;
use crate::level::media::Music;
use crate::level::origin::Located;
use crate::math::Ease;

/// An index into the program's units or its bosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BodyId {
    Unit(usize),
    Boss(usize),
}

/// What units and bosses have in common.
#[derive(Debug)]
pub struct Body {
    pub name: String,
    pub span: Span,
    pub sprite: SpriteId,
    pub scale: Formula,
    pub hitbox: Option<Formula>,
    /// This has a bit for each slot that any of its keys reads.
    pub reads: u128,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

/// `reads` and `terms` are left out, since a boss's cover all its phases.
impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        let Self { sprite, scale, hitbox, name: _, span: _, reads: _, terms: _ } = self;
        (sprite, scale, hitbox) == (&other.sprite, &other.scale, &other.hitbox)
    }
}

impl Located for Body {
    fn name(&self) -> &str {
        &self.name
    }

    fn span(&self) -> Span {
        self.span
    }
}

/// What a unit does, or a boss during one phase.
#[derive(Debug, PartialEq)]
pub struct Routine {
    pub path: Vec<Leg>,
    pub loop_from: Option<usize>,
    /// The mounts of `emitters` come first, and then those of the legs.
    pub mounts: Vec<Mount>,
    pub currents: CurrentSet,
    pub drops: Drops,
    /// These run when the unit is destroyed, or the phase is won.
    pub effects: Option<Effects>,
}

#[derive(Debug, PartialEq)]
pub struct UnitKind {
    pub body: Body,
    /// These give the names of `params` that were not handed to it their values.
    pub params: Vec<Definition>,
    pub health: Formula,
    pub score: Formula,
    pub stirs: Option<Formula>,
    pub burst: Option<Formula>,
    pub shields: bool,
    pub routine: Routine,
}

#[derive(Debug, PartialEq)]
pub struct Leg {
    pub travel: Travel,
    /// Without it the leg never ends.
    pub over: Option<Formula>,
    pub ease: Ease,
    /// This chooses among the leg's mounts, if it has several.
    pub pick: Option<Formula>,
}

#[derive(Debug, PartialEq)]
pub enum Travel {
    Wait,
    Warp([Formula; 2]),
    Glide { to: [Formula; 2], via: Option<[Formula; 2]>, is_relative: bool },
    Swim { angle: Formula, speed: Option<Formula>, turn: Formula },
}

#[derive(Debug, PartialEq)]
pub struct Mount {
    pub at: Formula,
    pub until: Option<Formula>,
    pub call: Call,
    pub start: MountStart,
}

/// What a mounted emitter waits for, besides its `at`.
#[derive(Debug, PartialEq)]
pub enum MountStart {
    Routine,
    When(Formula),
    Death,
    /// Each beginning of the leg with this index.
    Leg(usize),
}

#[derive(Debug)]
pub struct Boss {
    pub body: Body,
    pub color: Tint,
    pub music: Option<Music>,
    pub portrait: Option<Portrait>,
    pub dialogue: Vec<Line>,
    pub last_words: Vec<Line>,
    /// Never empty.
    pub phases: Vec<Phase>,
}

#[derive(Debug, PartialEq)]
pub struct Phase {
    pub name: String,
    pub condition: Option<Formula>,
    pub staging: Staging,
    pub health: Option<Formula>,
    pub timeout: Formula,
    pub bonus: Formula,
    pub position: [Formula; 2],
    pub routine: Routine,
}
