//! The components of creatures, bosses included.

use hecs::With;
use serde::{Deserialize, Serialize};

use super::components::Tag;
use super::{Query, Stats};
use crate::level::program::{Body, BodyId, Boss, Line, Program, Routine};
use crate::level::rules::PlayerRules;
use crate::math::{Fixed, Point, Tick};

/// Marks a unit that has a fight, so that a search for one passes over a crowd of others.
#[derive(Clone, Copy)]
pub struct IsBoss;

pub type Bosses<'w, Q> = Query<'w, With<Q, &'static IsBoss>>;

/// Marks a unit that later spawns wait for, in the same way.
#[derive(Clone, Copy)]
pub struct HoldsTimeline;

/// The component that makes an entity a unit. It also has a position, a velocity, a sprite and a script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// Units are numbered as they are spawned, and the numbers break all ties between them.
    pub serial: u64,
    pub body: BodyId,
    pub tag: Tag,
    /// The index of the spawn that sent it, or `None` if an emitter fired it.
    pub spawn: Option<usize>,
    /// The serial number of the unit that takes no damage while this one lives.
    pub shields: Option<u64>,
    pub is_shielded: bool,
    /// Where it is about to appear. Until then it is not on the field.
    pub warps_to: Option<Point>,
    /// The radius that stops shots.
    pub hitbox: Fixed,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    /// What it had at the start, or at that of its phase.
    pub full_health: Option<u32>,
    pub last_hurt: Option<Tick>,
    /// The unit pays this score, or its phase's bonus.
    pub reward: u64,
    /// The water in its hitbox moves with it by this share, and its death pours so many square units.
    pub stirs: f32,
    pub burst: f32,
    /// The direction of its last move.
    pub heading: f64,
    /// The first tick in which it was in the field.
    pub entered: Option<Tick>,
    /// Only a boss has one, and no field that can be saved has a boss.
    #[serde(skip)]
    pub fight: Option<BossFight>,
}

impl Unit {
    pub fn new(serial: u64, body: BodyId, spawn: Option<usize>) -> Self {
        Self {
            serial,
            body,
            tag: 0,
            spawn,
            shields: None,
            is_shielded: false,
            warps_to: None,
            full_health: None,
            hitbox: Fixed::ZERO,
            health: None,
            last_hurt: None,
            reward: 0,
            stirs: 0.0,
            burst: 0.0,
            heading: 180.0,
            entered: None,
            fight: None,
        }
    }

    pub fn body<'p>(&self, program: &'p Program) -> &'p Body {
        program.body(self.body)
    }

    /// The unit must be a boss.
    pub fn boss<'p>(&self, program: &'p Program) -> &'p Boss {
        let BodyId::Boss(index) = self.body else { unreachable!("only a boss has a fight") };
        &program.bosses[index]
    }

    /// What it does, or for a boss, what it does in its present phase.
    pub fn routine<'p>(&self, program: &'p Program) -> &'p Routine {
        match self.body {
            BodyId::Unit(index) => &program.units[index].routine,
            BodyId::Boss(index) => {
                &program.bosses[index].phases[self.fight.map_or(0, |fight| fight.phase)].routine
            }
        }
    }

    pub fn boss_state(&self) -> Option<BossState> {
        self.fight.as_ref().map(|fight| fight.state)
    }

    /// Whether touching it is a hit.
    pub fn is_harmful(&self) -> bool {
        self.warps_to.is_none() && self.boss_state().is_none_or(|state| state == BossState::Fighting)
    }

    /// Whether shots and bombs reach it at `position`.
    pub fn is_exposed(&self, position: Point, program: &Program) -> bool {
        self.can_be_hurt() && !position.is_outside(program.half_field, Fixed::ZERO)
    }

    /// Whether it stops shots and takes damage while it is in the field.
    pub fn can_be_hurt(&self) -> bool {
        self.health.is_some() && !self.is_shielded && self.warps_to.is_none()
    }

    /// From 1 to 0, unless it has no health.
    pub fn health_share(&self) -> Option<f64> {
        self.health.zip(self.full_health).map(|(left, full)| f64::from(left) / f64::from(full))
    }

    /// Whether the level cannot go on until the player destroys it or time does.
    pub fn is_awaited(&self, program: &Program) -> bool {
        let holds_timeline = self.spawn.is_some_and(|spawn| program.spawns[spawn].holds_timeline);
        self.boss_state().map_or(holds_timeline, |state| state == BossState::Fighting)
    }

    /// The radius that hurts the ship.
    pub fn ramming_radius(&self, rules: &PlayerRules) -> Fixed {
        Fixed::new(self.hitbox.units() * rules.ramming_share)
    }

    pub fn hurt(&mut self, damage: u32, tick: Tick) {
        self.health = self.health.map(|health| health.saturating_sub(damage));
        self.last_hurt = Some(tick);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BossFight {
    /// The index of the phase that is being fought. Between two it is that of the next, once that is certain.
    pub phase: usize,
    /// The phases from this one on have not had their turn, and so many before it were passed over.
    pub next_phase: usize,
    pub passed_over: usize,
    /// The boss has spoken, and nothing can hit the ship until the phase begins.
    pub is_truce: bool,
    /// A phase has changed the music, so the boss's own no longer plays.
    pub has_changed_music: bool,
    pub state: BossState,
    /// The first tick of the state.
    pub since: Tick,
    /// This and the rest are of the phase that is being fought, or was last.
    pub is_won_by_lasting: bool,
    pub was_won: bool,
    pub timeout: Tick,
    /// The player's [mistakes](Stats::mistakes) before it began.
    pub earlier_mistakes: u32,
    /// What the stage had earned by then.
    pub earlier_points: u64,
}

impl BossFight {
    /// What winning the phase in `tick` would pay, of its full `bonus`: down to half as its time runs out,
    /// unless it can only be won by lasting, and nothing after a hit or a bomb.
    pub fn bonus(&self, bonus: u64, tick: Tick, stats: &Stats) -> u64 {
        let elapsed = if self.is_won_by_lasting { 0 } else { self.timeout.min(tick - self.since) };
        let worth = bonus - bonus * u64::from(elapsed) / u64::from(self.timeout) / 2;
        if stats.mistakes() == self.earlier_mistakes { worth } else { 0 }
    }
}

/// Which of its dialogues a boss is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speech {
    Greeting,
    BeforePhase,
    LastWords,
}

impl Speech {
    pub fn lines(self, boss: &Boss, phase: usize) -> &[Line] {
        match self {
            Self::Greeting => &boss.dialogue,
            Self::BeforePhase => &boss.phases[phase].staging.dialogue,
            Self::LastWords => &boss.last_words,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossState {
    Entering,
    /// With the index of the line.
    Talking(Speech, usize),
    /// The next phase is announced in the next tick.
    Resting,
    /// Moving into place for a phase.
    Preparing,
    Fighting,
    Leaving {
        is_defeated: bool,
    },
}
