//! Emitters, what their bullets do, and the currents that act on those.

use std::sync::Arc;

use super::call::{Call, Definition, Emit};
use super::state::Effects;
use crate::level::catalogue::SpriteId;
use crate::level::expr::Formula;
use crate::level::format::{BehaviorKeys, BulletEvent, Edge, StyleKeys, TimingKeys, VolleyKeys};
use crate::level::looks::Tint;
use crate::level::media::VolleySound;
use crate::level::needs::Needs;
use crate::level::origin::{Located, OriginId};
use crate::level::{Span, slot};
use crate::math::{Ease, Tick};

#[derive(Debug, PartialEq)]
pub struct Emitter {
    pub origin: OriginId,
    pub firing: Firing,
    /// These give the names of `params` that were not handed to it their values.
    pub params: Vec<Definition>,
    pub vars: Vec<Definition>,
    /// Whether a key that comes before the first volley uses `vars`.
    pub needs_vars_early: bool,
    pub timing: TimingKeys,
    pub style: StyleKeys,
    /// Neither list is empty.
    pub sprites: Vec<SpriteId>,
    pub colors: Vec<Tint>,
    pub sound: VolleySound,
    /// The names of its `with`, `vars` and `each`, with their slots.
    pub own_names: Vec<(String, usize)>,
    /// A bit for each slot that the emitter's own keys read.
    pub reads: u128,
    /// The work of evaluating all of its own keys once.
    pub terms: u64,
}

impl Emitter {
    /// The names that tell its bullets apart, with their slots.
    pub fn shown_names(&self) -> impl Iterator<Item = (&str, usize)> {
        let built_in = [slot::N, slot::I, slot::J].map(|slot| (slot::BUILT_IN[slot], slot));
        built_in.into_iter().chain(self.own_names.iter().map(|(name, slot)| (name.as_str(), *slot)))
    }
}

/// What decides where an emitter's bullets go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Firing {
    /// An index into [`Program::volleys`].
    Volley(usize),
    /// An index into [`Program::patterns`].
    BulletMl(usize),
}

/// A volley is the rings and fans that an emitter's own keys describe, with what their bullets do.
#[derive(Debug, PartialEq)]
pub struct Volley {
    /// The volley's emitter has this origin.
    pub origin: OriginId,
    pub keys: VolleyKeys,
    /// `each`, in the part that comes before `angle` and the part that uses it.
    pub each: [Vec<Definition>; 2],
    pub picture: Option<Picture>,
    /// What it fires in place of bullets.
    pub unit: Option<Call>,
    pub currents: CurrentSet,
    pub carrier: bool,
    pub behavior: Option<Behavior>,
    pub steps: Vec<Step>,
    pub effects: Option<Effects>,
    /// The slots whose values at firing the steps need.
    pub captures: Vec<usize>,
    /// These are the needs of all the steps together.
    pub needs: Needs,
    /// This is `None` if a bullet's count of draws varies, and then bullets are evaluated one at a time.
    pub draws: Option<Draws>,
}

/// The random numbers that each bullet of a volley draws as it is fired. If neither count is 0, `when` is the same for
/// all bullets of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draws {
    /// A bullet draws these even if `when` leaves it out.
    pub always: usize,
    pub if_fired: usize,
}

impl Volley {
    /// Whether its bullets have keys for anything but flying, and yielding to currents and drag.
    pub fn is_steered(&self) -> bool {
        !self.steps.is_empty() || self.behavior.is_some() || self.carrier
    }

    pub fn may_float(&self) -> bool {
        self.needs.sets_floats
            || self.behavior.as_ref().is_some_and(|behavior| behavior.keys.floats.is_some())
    }

    pub fn fires_lasers(&self) -> bool {
        self.behavior
            .as_ref()
            .is_some_and(|Behavior { keys, .. }| keys.laser.is_some() || keys.trail.is_some())
    }

    /// Whether its bullets wrap at the edges where others would bounce.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.behavior.as_ref().is_some_and(|behavior| behavior.keys.wraps.is_some())
    }

    /// Whether its bullets need to know where their emitter is, or whether it still exists.
    pub fn needs_anchor(&self) -> bool {
        self.carrier
            || self.behavior.as_ref().is_some_and(|behavior| behavior.follow || behavior.keys.laser.is_some())
    }
}

/// The centres of a picture's opaque pixels, in pixels from its own centre, row by row.
pub type Picture = Arc<[[f32; 2]]>;

/// A bit for each of some of the program's currents.
pub type CurrentSet = u32;

#[derive(Debug)]
pub struct Current {
    pub name: String,
    pub span: Span,
    /// Whether a unit or a phase lists it, so that it acts only round those.
    pub is_carried: bool,
    pub center: [Formula; 2],
    pub radius: Option<Formula>,
    pub pull: Formula,
    pub swirl: Formula,
    pub flow: [Formula; 2],
    pub stir: Option<[Formula; 2]>,
    pub pour: Option<Formula>,
    /// The work of evaluating all of its keys once.
    pub terms: u64,
}

/// Where it is written changes no run.
impl PartialEq for Current {
    fn eq(&self, other: &Self) -> bool {
        let Self { is_carried, center, radius, pull, swirl, flow, stir, pour, name: _, span: _, terms: _ } =
            self;
        (is_carried, center, radius) == (&other.is_carried, &other.center, &other.radius)
            && (pull, swirl, flow) == (&other.pull, &other.swirl, &other.flow)
            && (stir, pour) == (&other.stir, &other.pour)
    }
}

impl Located for Current {
    fn name(&self) -> &str {
        &self.name
    }

    fn span(&self) -> Span {
        self.span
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
    /// What it waits for, from `at` on.
    pub reaction: Option<Reaction>,
    pub every: Option<Formula>,
    pub times: Option<Formula>,
    pub over: Option<Formula>,
    /// The values of `at` and `over`, if they are the same number of moves for every bullet and it first runs just then.
    pub constant_timing: Option<[Tick; 2]>,
    /// Such a step runs again after so many moves, for ever.
    pub constant_period: Option<Tick>,
    /// The words that the timings of the steps before it take.
    pub timing_word: usize,
    pub ease: Ease,
    pub speed: Option<Formula>,
    pub angle: Option<Formula>,
    pub turn: Option<Formula>,
    pub gravity: Option<Formula>,
    pub homing: Option<Formula>,
    pub orbit: Option<Formula>,
    pub scale: Option<Formula>,
    pub drag: Option<Formula>,
    pub floats: Option<Formula>,
    pub currents: Option<CurrentSet>,
    pub release: bool,
    /// An empty list keeps the present one.
    pub sprites: Vec<SpriteId>,
    pub colors: Vec<Tint>,
    /// This indexes those two lists, in place of the `pick` that the bullet was fired with.
    pub pick: Option<Formula>,
    pub damage: Option<Formula>,
    pub effects: Option<Effects>,
    pub emit: Option<Emit>,
    pub vanish: bool,
    /// Whether any of the keys from `speed` to `damage` is there.
    pub changes_bullet: bool,
    /// As for an emitter, of the keys that are evaluated when the step runs.
    pub reads: u128,
    pub terms: u64,
}

#[derive(Debug, PartialEq)]
pub struct Reaction {
    pub cause: Cause,
    /// The ticks from the trigger to the step.
    pub after: Option<Formula>,
    /// The one bit that stands for it among its emitter's reactions.
    pub bit: u32,
}

#[derive(Debug, PartialEq)]
pub enum Cause {
    When(Formula),
    On(BulletEvent),
}

impl Step {
    pub fn condition(&self) -> Option<&Formula> {
        if let Cause::When(condition) = &self.reaction.as_ref()?.cause { Some(condition) } else { None }
    }

    #[inline(always)]
    pub fn event(&self) -> Option<BulletEvent> {
        if let Cause::On(event) = self.reaction.as_ref()?.cause { Some(event) } else { None }
    }

    /// The words that its timing takes in a bullet's locals.
    #[inline(always)]
    pub fn timing_words(&self) -> usize {
        if self.constant_timing.is_some() { 0 } else { 1 + usize::from(self.repeats()) }
    }

    /// Whether a bullet may run it more than once.
    #[inline(always)]
    pub fn repeats(&self) -> bool {
        self.every.is_some() || self.event().is_some_and(BulletEvent::recurs)
    }

    /// Yields the numbers that it gives its bullet.
    pub fn changes(&self) -> impl Iterator<Item = &Formula> {
        [
            &self.speed,
            &self.angle,
            &self.turn,
            &self.gravity,
            &self.homing,
            &self.orbit,
            &self.scale,
            &self.drag,
            &self.pick,
            &self.damage,
            &self.floats,
        ]
        .into_iter()
        .flatten()
    }

    pub fn needs(&self) -> Needs {
        let sets_look = !self.sprites.is_empty() || !self.colors.is_empty();
        Needs {
            ramps_heading: self.over.is_some() && (self.angle.is_some() || self.turn.is_some()),
            ramps_speed: self.over.is_some() && self.speed.is_some(),
            ramps_drift: false,
            sets_gravity: self.gravity.is_some(),
            sets_homing: self.homing.is_some(),
            sets_look,
            sets_damage: self.damage.is_some(),
            sets_floats: self.floats.is_some(),
            keeps_pick: sets_look
                || self.emit.as_ref().is_some_and(|emit| emit.calls.len() > 1 && emit.pick.is_none()),
            sets_scale: self.scale.is_some(),
            flows: self.drag.is_some() || self.currents.is_some(),
            reacts: self.reaction.is_some(),
            watches: self.condition().is_some() || self.event() == Some(BulletEvent::Graze),
            reacts_to_end: self.event() == Some(BulletEvent::End)
                && (self.emit.is_some() || self.effects.is_some()),
            reacts_to_shots: self.event() == Some(BulletEvent::Shot),
            draws_random: self
                .changes()
                .chain(self.condition())
                .chain(self.effects.iter().flat_map(Effects::formulas))
                .chain(self.reaction.iter().flat_map(|reaction| &reaction.after))
                .any(Formula::is_random),
            fires: self.emit.is_some(),
        }
    }
}
