//! A checked level, as the simulation runs it: names are slots and indices, and every default is filled in.

use super::bulletml::Pattern;
use super::catalogue::{Color, SpriteId, SpriteInfo};
use super::expr::Formula;
use super::format::{BehaviorKeys, Edge, Face, Name, Sound, Speaker, StyleKeys, TimingKeys, VolleyKeys};
pub use super::needs::Needs;
pub use super::origin::{Located, Origin, OriginId};
use super::sheet::Sheet;
use super::{Span, Zone};
use crate::math::{Ease, Point, Tick};

#[derive(Debug, Default)]
pub struct Program {
    pub name: String,
    /// From the centre to the bottom right corner.
    pub half_field: Point,
    pub background: Zone,
    pub music: Zone,
    /// The built-in sprites, then one for each of `sheets`.
    pub sprites: Vec<SpriteInfo>,
    pub sheets: Vec<Sheet>,
    pub emitters: Vec<Emitter>,
    pub rings: Vec<Rings>,
    pub patterns: Vec<Pattern>,
    pub units: Vec<UnitKind>,
    pub bosses: Vec<Boss>,
    pub spawns: Vec<Spawn>,
    pub origins: Vec<Origin>,
    pub sections: Vec<Section>,
    /// What players are shown of the author's words, where that is not plain ASCII.
    pub texts: Vec<Name>,
    /// The level is one BulletML file, and has one spawn that starts it.
    pub is_bare_bulletml: bool,
}

impl Program {
    #[inline(always)]
    pub fn origin(&self, id: OriginId) -> &Origin {
        &self.origins[usize::from(id)]
    }

    pub fn rings_of(&self, emitter: &Emitter) -> Option<&Rings> {
        if let Firing::Rings(index) = emitter.firing { Some(&self.rings[index]) } else { None }
    }

    /// Whether only its host's end can stop it, as far as its keys show.
    pub fn fires_for_ever(&self, emitter: &Emitter) -> bool {
        self.rings_of(emitter).is_some_and(|rings| rings.keys.every.is_some() && rings.keys.volleys.is_none())
            || emitter.timing.repeat.is_some() && emitter.timing.repeats.is_none()
    }

    /// The index of the section that a spawn begins, or one of its boss's phases does.
    pub fn section_of(&self, spawn: usize, phase: Option<usize>) -> Option<usize> {
        self.sections.binary_search_by_key(&(spawn, phase), |section| (section.spawn, section.phase)).ok()
    }
}

/// A wave or a boss phase: somewhere that a run can start.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub name: String,
    pub spawn: usize,
    pub phase: Option<usize>,
}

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

#[derive(Debug, PartialEq)]
pub struct Emitter {
    pub origin: OriginId,
    pub firing: Firing,
    pub vars: Vec<Definition>,
    /// Whether a key that comes before the first volley uses `vars`.
    pub needs_vars_early: bool,
    pub timing: TimingKeys,
    pub style: StyleKeys,
    /// Neither list is empty.
    pub sprites: Vec<SpriteId>,
    pub colors: Vec<Color>,
    pub sound: Sound,
    /// A bit for each slot that the emitter's own keys read.
    pub reads: u128,
    /// The work of evaluating all of its own keys once.
    pub terms: u64,
}

/// What decides where an emitter's bullets go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Firing {
    /// An index into [`Program::rings`].
    Rings(usize),
    /// An index into [`Program::patterns`].
    BulletMl(usize),
}

/// The rings and fans that an emitter's own keys describe, and what their bullets do.
#[derive(Debug, PartialEq)]
pub struct Rings {
    /// That of its emitter.
    pub origin: OriginId,
    pub keys: VolleyKeys,
    /// `each`, in the part that comes before `angle` and the part that uses it.
    pub each: [Vec<Definition>; 2],
    pub carrier: bool,
    pub behavior: Option<Behavior>,
    pub steps: Vec<Step>,
    /// The slots whose values at firing the steps need.
    pub captures: Vec<usize>,
    /// Those of all the steps together.
    pub needs: Needs,
    /// The random numbers that `each` and `keys` draw for a bullet. It is `None` if that varies, or if a bullet's
    /// behaviour or the timing of its steps draws any, and then bullets cannot be evaluated in batches.
    pub draws_per_bullet: Option<u32>,
}

impl Rings {
    /// Whether their bullets only fly.
    #[inline]
    pub fn fly_straight(&self) -> bool {
        self.steps.is_empty() && self.behavior.is_none() && !self.carrier
    }

    /// Whether their bullets need to know where their emitter is, or whether it still exists.
    pub fn need_anchor(&self) -> bool {
        self.carrier
            || self.behavior.as_ref().is_some_and(|behavior| behavior.follow || behavior.keys.laser.is_some())
    }
}

/// Warnings, forces, edges and beams.
#[derive(Debug, PartialEq)]
pub struct Behavior {
    pub keys: BehaviorKeys,
    pub edges: Vec<Edge>,
    pub follow: bool,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub at: Formula,
    /// Whether `at` is a `time`, and not a number of moves.
    pub is_timed: bool,
    pub over: Option<Formula>,
    /// The values of `at` and `over`, if they are the same number of moves for every bullet.
    pub constant_timing: Option<[Tick; 2]>,
    pub ease: Ease,
    pub speed: Option<Formula>,
    pub angle: Option<Formula>,
    pub turn: Option<Formula>,
    pub gravity: Option<Formula>,
    pub homing: Option<Formula>,
    pub orbit: Option<Formula>,
    pub release: bool,
    /// An empty list keeps the present one.
    pub sprites: Vec<SpriteId>,
    pub colors: Vec<Color>,
    pub emit: Option<Call>,
    pub vanish: bool,
    /// As for an emitter, of the keys that are evaluated when the step runs.
    pub reads: u128,
    pub terms: u64,
}

impl Step {
    pub fn needs(&self) -> Needs {
        let keys = [&self.speed, &self.angle, &self.turn, &self.gravity, &self.homing, &self.orbit];
        Needs {
            ramps_heading: self.over.is_some() && (self.angle.is_some() || self.turn.is_some()),
            ramps_speed: self.over.is_some() && self.speed.is_some(),
            ramps_drift: false,
            sets_gravity: self.gravity.is_some(),
            sets_homing: self.homing.is_some(),
            sets_look: !self.sprites.is_empty() || !self.colors.is_empty(),
            draws_random: keys.into_iter().flatten().any(Formula::is_random),
            fires: self.emit.is_some(),
        }
    }
}

/// What units and bosses have in common.
#[derive(Debug)]
pub struct Body {
    pub name: String,
    pub span: Span,
    pub sprite: SpriteId,
    pub scale: Formula,
    pub hitbox: Option<Formula>,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

/// `terms` is left out, since a boss's sums those of all its phases.
impl PartialEq for Body {
    fn eq(&self, other: &Self) -> bool {
        let Self { sprite, scale, hitbox, name: _, span: _, terms: _ } = self;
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
    pub mounts: Vec<Mount>,
    /// Power, pearls, lives and bombs.
    pub drops: [Option<Formula>; 4],
}

#[derive(Debug, PartialEq)]
pub struct UnitKind {
    pub body: Body,
    pub health: Formula,
    pub score: Formula,
    pub routine: Routine,
}

#[derive(Debug, PartialEq)]
pub struct Leg {
    pub travel: Travel,
    /// Without it the leg never ends.
    pub over: Option<Formula>,
    pub ease: Ease,
}

#[derive(Debug, PartialEq)]
pub enum Travel {
    Wait,
    Glide { to: [Formula; 2], via: Option<[Formula; 2]>, is_relative: bool },
    Swim { angle: Formula, speed: Option<Formula>, turn: Formula },
}

#[derive(Debug, PartialEq)]
pub struct Mount {
    pub at: Formula,
    pub until: Option<Formula>,
    pub call: Call,
}

#[derive(Debug)]
pub struct Boss {
    pub body: Body,
    pub color: Color,
    pub music: Option<Zone>,
    /// Its bust and its face.
    pub portrait: Option<[SpriteId; 2]>,
    pub dialogue: Vec<Line>,
    /// Never empty.
    pub phases: Vec<Phase>,
}

#[derive(Debug, PartialEq)]
pub struct Line {
    pub who: Speaker,
    pub face: Face,
    pub text: String,
}

#[derive(Debug, PartialEq)]
pub struct Phase {
    pub name: String,
    pub health: Option<Formula>,
    pub timeout: Formula,
    pub bonus: Formula,
    pub position: [Formula; 2],
    pub routine: Routine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Emitter,
    Unit,
    Boss,
}

#[derive(Debug)]
pub struct Spawn {
    pub span: Span,
    pub kind: Kind,
    pub call: Call,
    pub at: Formula,
    pub until: Option<Formula>,
    pub position: [Formula; 2],
    pub count: Formula,
    pub every: Formula,
    /// 1 for the path as written and -1 for its mirror image.
    pub sides: &'static [f64],
    pub holds_timeline: bool,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

impl Located for Spawn {
    fn name(&self) -> &str {
        "spawn"
    }

    fn span(&self) -> Span {
        self.span
    }
}
