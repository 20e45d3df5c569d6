//! A checked level, as the simulation runs it: names are slots and indices, and every default is filled in.

use super::Span;
use super::bulletml::Pattern;
use super::catalogue::{Color, SpriteId, SpriteInfo};
use super::expr::Formula;
use super::format::{Edge, Face, Sound, Speaker, Zone};
use super::sheet::Sheet;
use crate::math::{Ease, Point};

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
    pub patterns: Vec<Pattern>,
    pub units: Vec<UnitKind>,
    pub bosses: Vec<Boss>,
    pub spawns: Vec<Spawn>,
    pub origins: Vec<Origin>,
    pub sections: Vec<Section>,
    /// The level is one BulletML file, and has one spawn that starts it.
    pub is_bare_bulletml: bool,
}

impl Program {
    /// The index of the section that a spawn begins, or one of its boss's phases does.
    pub fn section_of(&self, spawn: usize, phase: Option<usize>) -> Option<usize> {
        self.sections.binary_search_by_key(&(spawn, phase), |section| (section.spawn, section.phase)).ok()
    }
}

/// The place in a file that fires a bullet: an emitter, or a BulletML `<fire>`.
#[derive(Debug, Default)]
pub struct Origin {
    pub name: String,
    pub span: Span,
}

/// Where it is written changes no run.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// An index into [`Program::origins`].
pub type OriginId = u16;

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
    /// An index into [`Program::patterns`]. With it, only the timing, the look and the sound below count.
    pub bulletml: Option<usize>,
    pub vars: Vec<Definition>,
    /// `each`, in the part that comes before `angle` and the part that uses it.
    pub each: [Vec<Definition>; 2],
    pub timing: Timing,
    pub layers: Formula,
    pub count: Formula,
    pub spread: Option<Formula>,
    pub when: Option<Formula>,
    pub angle: Formula,
    pub speed: Formula,
    pub dx: Option<Formula>,
    pub dy: Option<Formula>,
    pub radius: Option<Formula>,
    pub range: Option<Formula>,
    pub life: Option<Formula>,
    pub look: Look,
    pub carrier: bool,
    /// What only some bullets do. An emitter without it, and without steps, fires straight bullets.
    pub extras: Option<Box<Extras>>,
    pub steps: Vec<Step>,
    pub sound: Sound,
    /// The slots whose values at firing the steps need.
    pub captures: Vec<usize>,
    /// A bit for each slot that the emitter's own keys read.
    pub reads: u128,
    /// The work of evaluating all of its own keys once.
    pub terms: u64,
}

impl Emitter {
    /// Whether its bullets need to know where their emitter is, or whether it still exists.
    pub fn ties_bullets(&self) -> bool {
        self.carrier || self.extras.as_ref().is_some_and(|extras| extras.follow || extras.laser.is_some())
    }
}

#[derive(Debug, PartialEq)]
pub struct Timing {
    pub delay: Option<Formula>,
    pub repeat: Option<Formula>,
    pub repeats: Option<Formula>,
    pub volleys: Option<Formula>,
    pub every: Option<Formula>,
    /// Whether a key that comes before the first volley uses `vars`.
    pub needs_vars_early: bool,
}

#[derive(Debug, PartialEq)]
pub struct Look {
    /// Neither list is empty.
    pub sprites: Vec<SpriteId>,
    pub colors: Vec<Color>,
    pub pick: Formula,
    pub margin: Formula,
    pub scale: Formula,
    pub hitbox: Option<Formula>,
}

#[derive(Debug, PartialEq)]
pub struct Extras {
    pub warn: Option<Formula>,
    pub gravity: Option<Formula>,
    pub gravity_angle: Formula,
    pub homing: Option<Formula>,
    pub bounces: Option<Formula>,
    pub wraps: Option<Formula>,
    pub edges: Vec<Edge>,
    pub follow: bool,
    pub orbit: Option<Formula>,
    pub laser: Option<Formula>,
    pub trail: Option<Formula>,
    pub width: Formula,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub at: Formula,
    /// Whether `at` is a `time`, and not a number of moves.
    pub is_timed: bool,
    pub over: Option<Formula>,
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
    pub course: Course,
    /// Without it the leg never ends.
    pub over: Option<Formula>,
    pub ease: Ease,
}

#[derive(Debug, PartialEq)]
pub enum Course {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
