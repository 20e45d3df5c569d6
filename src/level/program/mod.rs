//! A checked level, as the simulation runs it: names are slots and indices, and every default is filled in.

mod blindness;
mod call;
mod emitter;
mod unit;

use std::sync::Arc;

pub use self::call::{Call, Definition, Entry};
pub use self::emitter::{
    Behavior, Current, CurrentSet, Draws, Emitter, Firing, Picture, Reaction, Step, Trigger, Volley,
};
pub use self::unit::{Body, BodyId, Boss, Leg, Line, Mount, MountStart, Phase, Routine, Travel, UnitKind};
use super::bulletml::Pattern;
use super::catalogue::{SpriteId, SpriteInfo};
use super::expr::{Contrasts, Formula};
use super::format::Name;
use super::looks::{Look, Looks};
use super::media::{BackgroundLayer, Clip, Music};
pub use super::needs::Needs;
pub use super::origin::{Located, Origin, OriginId};
use super::sheet::Sheet;
use super::{Problem, Span, Zone, slot};
use crate::math::Point;

#[derive(Debug, Default)]
pub struct Program {
    pub name: String,
    /// From the centre to the bottom right corner.
    pub half_field: Point,
    pub background: Zone,
    /// The layers hide the zone behind the field, back to front.
    pub background_layers: Vec<BackgroundLayer>,
    pub music: Music,
    /// The level's own sounds.
    pub clips: Vec<Arc<Clip>>,
    pub looks: Looks,
    /// The built-in sprites and the room for more, then one for each of `sheets`.
    pub sprites: Vec<SpriteInfo>,
    pub sheets: Vec<Sheet>,
    /// The level's `[vars]` have their slots in a scope of their own.
    pub vars: Vec<Definition>,
    pub currents: Vec<Current>,
    pub emitters: Vec<Emitter>,
    /// The indices of the emitters that are not just there for other levels to use or extend.
    pub own_emitters: Vec<usize>,
    pub entries: Vec<Entry>,
    /// The emitters that lack a name which only `with` could give them, and the problem with that name.
    pub unstartable: Vec<(String, Problem)>,
    pub volleys: Vec<Volley>,
    pub patterns: Vec<Pattern>,
    pub units: Vec<UnitKind>,
    pub bosses: Vec<Boss>,
    pub spawns: Vec<Spawn>,
    pub origins: Vec<Origin>,
    pub sections: Vec<Section>,
    /// What players are shown of the author's words, where that is not plain ASCII.
    pub texts: Vec<Name>,
    /// A bit for each slot that any key reads.
    pub reads: u128,
    /// The difficulties on which it may play differently.
    pub contrasts: Contrasts,
    /// The level is one BulletML file, and has one spawn that starts it.
    pub is_bare_bulletml: bool,
}

impl Program {
    #[inline(always)]
    pub fn origin(&self, id: OriginId) -> &Origin {
        &self.origins[usize::from(id)]
    }

    #[inline(always)]
    pub fn sprite_of(&self, look: Look) -> &SpriteInfo {
        &self.sprites[usize::from(self.looks.sprite(look).0)]
    }

    /// `None` for a built-in sprite.
    pub fn sheet_of(&self, sprite: SpriteId) -> Option<&Sheet> {
        self.sheets.get(usize::from(sprite.0.checked_sub(Look::BUILT_IN_SPRITES)?))
    }

    pub fn body(&self, id: BodyId) -> &Body {
        match id {
            BodyId::Unit(index) => &self.units[index].body,
            BodyId::Boss(index) => &self.bosses[index].body,
        }
    }

    /// Whether where the ship is can change what runs.
    pub fn answers_the_ship(&self) -> bool {
        let mut steps = self.volleys.iter().flat_map(|volley| &volley.steps);
        self.reads & slot::PLAYER != 0
            || !self.patterns.is_empty()
            || steps.any(|step| step.reaction.is_some())
    }

    /// Whether hurting a unit can change what runs.
    pub fn answers_damage(&self) -> bool {
        let phases = self.bosses.iter().flat_map(|boss| &boss.phases).map(|phase| &phase.routine);
        let routines = self.units.iter().map(|unit| &unit.routine).chain(phases);
        self.reads >> slot::HEALTH & 1 == 1
            || routines.flat_map(|routine| &routine.mounts).any(|mount| mount.start == MountStart::Death)
    }

    pub fn volley_of(&self, emitter: &Emitter) -> Option<&Volley> {
        if let Firing::Volley(index) = emitter.firing { Some(&self.volleys[index]) } else { None }
    }

    /// Whether only its host's end can stop it, as far as its keys show.
    pub fn fires_for_ever(&self, emitter: &Emitter) -> bool {
        self.volley_of(emitter)
            .is_some_and(|volley| volley.keys.every.is_some() && volley.keys.volleys.is_none())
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

impl Spawn {
    /// For the spawn of a unit or a boss.
    pub fn body(&self) -> BodyId {
        if self.kind == Kind::Boss { BodyId::Boss(self.call.target) } else { BodyId::Unit(self.call.target) }
    }
}

impl Located for Spawn {
    fn name(&self) -> &str {
        "spawn"
    }

    fn span(&self) -> Span {
        self.span
    }
}
