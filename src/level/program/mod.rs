//! A checked level, as the simulation runs it: names are slots and indices, and every default is filled in.

mod blindness;
mod call;
mod emitter;
mod staging;
mod state;
mod unit;
mod water;

use std::sync::Arc;

pub use self::call::{Call, Definition, Emit, Entry};
pub use self::emitter::{
    Behavior, Cause, Current, CurrentSet, Draws, Emitter, Firing, Picture, Reaction, Step, Volley,
};
pub use self::staging::{Line, Staging};
pub use self::state::{Drops, Effects, HarmlessRule, StateName, Trigger};
pub use self::unit::{Body, BodyId, Boss, Leg, Mount, MountStart, Phase, Routine, Travel, UnitKind};
pub use self::water::WaterKeys;
use super::bulletml::Pattern;
use super::catalogue::{SpriteId, SpriteInfo};
use super::expr::{Contrasts, Formula};
use super::format::{Name, PlayerEvent};
use super::looks::{Look, Looks};
use super::media::{Background, Clip, Music};
pub use super::needs::Needs;
pub use super::origin::{Located, Origin, OriginId};
use super::sheet::Sheet;
use super::{Problem, Span, live, slot};
use crate::math::Point;

#[derive(Debug, Default)]
pub struct Program {
    pub name: String,
    /// From the centre to the bottom right corner.
    pub half_field: Point,
    /// The level's own come first in both lists, and then those of its spawns and phases.
    pub backgrounds: Vec<Background>,
    pub music: Vec<Music>,
    /// The level's own sounds.
    pub clips: Vec<Arc<Clip>>,
    pub looks: Looks,
    /// The built-in sprites and the room for more, then one for each of `sheets`.
    pub sprites: Vec<SpriteInfo>,
    pub sheets: Vec<Sheet>,
    /// The level's `[vars]` have their slots in a scope of their own.
    pub vars: Vec<Definition>,
    pub state: Vec<StateName>,
    pub triggers: Vec<Trigger>,
    pub harmless_rules: Vec<HarmlessRule>,
    pub bombproof_origins: Vec<OriginId>,
    pub water: Option<WaterKeys>,
    pub reads_density: bool,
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
    /// What players are shown of the author's words.
    pub texts: Vec<Name>,
    /// A bit for each slot that any key reads.
    pub reads: u128,
    /// The same for the [`live`] names.
    pub live_reads: u128,

    /// Whether any bullet can be the player's, and whether any answers or stops a shot.
    pub has_damage: bool,
    pub has_shootable_bullets: bool,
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

    pub fn reads_live(&self, name: usize) -> bool {
        self.live_reads >> name & 1 == 1
    }

    /// Whether the ship's shots can change where bullets go.
    pub fn answers_shots(&self) -> bool {
        self.has_shootable_bullets || self.water.is_some()
    }

    /// Whether the Special button does anything.
    pub fn uses_special(&self) -> bool {
        self.reads_live(live::SPECIAL)
            || self.triggers.iter().any(|trigger| trigger.event == Some(PlayerEvent::Special))
    }

    /// Whether one part of the level can act on another, through the state, the player or damage. No part can then be
    /// judged by its own keys.
    pub fn is_interwoven(&self) -> bool {
        let has_effects = |volley: &Volley| {
            volley.effects.is_some() || volley.steps.iter().any(|step| step.effects.is_some())
        };
        self.live_reads != 0
            || !self.triggers.is_empty()
            || self.has_damage
            || self.volleys.iter().any(has_effects)
    }

    /// Whether where the ship is can change what runs.
    pub fn answers_the_ship(&self) -> bool {
        let mut steps = self.volleys.iter().flat_map(|volley| &volley.steps);
        self.reads & slot::PLAYER != 0
            || self.is_interwoven()
            || !self.patterns.is_empty()
            || steps.any(|step| step.reaction.is_some())
    }

    /// Whether hurting a unit can change what runs.
    pub fn answers_damage(&self) -> bool {
        let phases = self.bosses.iter().flat_map(|boss| &boss.phases).map(|phase| &phase.routine);
        let routines = self.units.iter().map(|unit| &unit.routine).chain(phases);
        self.reads >> slot::HEALTH & 1 == 1
            || self.is_interwoven()
            || self.answers_shots()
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
    pub fn may_pass_over(&self, section: &Section) -> bool {
        self.spawns[section.spawn].condition.is_some()
            || section.phase.is_some_and(|phase| self.is_phase_conditional(section.spawn, phase))
    }

    /// Whether a phase of the boss that a spawn sends has a `when`.
    pub fn is_phase_conditional(&self, spawn: usize, phase: usize) -> bool {
        self.bosses[self.spawns[spawn].call.target].phases[phase].condition.is_some()
    }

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
    /// Every phase has an entry in practice, and so has a wave that asks for one.
    pub is_practised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Emitter,
    Unit,
    Boss,
    /// A spawn that starts nothing, and only sets the scene.
    Scene,
}

#[derive(Debug)]
pub struct Spawn {
    pub span: Span,
    pub kind: Kind,
    pub call: Call,
    pub at: Formula,
    pub condition: Option<Formula>,
    pub staging: Staging,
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
