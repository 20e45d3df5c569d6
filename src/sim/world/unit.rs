//! The components of creatures, bosses included.

use super::Stats;
use crate::level::program::{Body, Boss, Kind, Program};
use crate::level::rules::ShipRules;
use crate::math::{Fixed, Tick};

/// The component that makes an entity a unit. It also has a position, a velocity, a sprite and a script.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Units are numbered as they are spawned, and the numbers break all ties between them.
    pub serial: u64,
    /// The index of the spawn that sent it.
    pub spawn: usize,
    /// The radius that stops shots.
    pub hitbox: Fixed,
    /// `None` while it cannot be hurt.
    pub health: Option<u32>,
    pub last_hurt: Option<Tick>,
    /// Its score, or its phase's bonus.
    pub reward: u64,
    /// The direction of its last move.
    pub heading: f64,
    /// The first tick in which it was in the field.
    pub entered: Option<Tick>,
    /// Only a boss has one.
    pub fight: Option<BossFight>,
}

impl Unit {
    pub fn new(serial: u64, spawn: usize) -> Self {
        Self {
            serial,
            spawn,
            hitbox: Fixed::ZERO,
            health: None,
            last_hurt: None,
            reward: 0,
            heading: 180.0,
            entered: None,
            fight: None,
        }
    }

    pub fn body<'p>(&self, program: &'p Program) -> &'p Body {
        match program.spawns[self.spawn].kind {
            Kind::Boss => &self.boss(program).body,
            _ => &program.units[program.spawns[self.spawn].call.target].body,
        }
    }

    /// The unit must be a boss.
    pub fn boss<'p>(&self, program: &'p Program) -> &'p Boss {
        &program.bosses[program.spawns[self.spawn].call.target]
    }

    pub fn boss_state(&self) -> Option<BossState> {
        self.fight.as_ref().map(|fight| fight.state)
    }

    /// Whether touching it is a hit.
    pub fn is_harmful(&self) -> bool {
        self.boss_state().is_none_or(|state| state == BossState::Fighting)
    }

    /// The radius that hurts the ship.
    pub fn ramming_radius(&self, rules: &ShipRules) -> Fixed {
        Fixed::new(self.hitbox.units() * rules.ramming_share)
    }

    pub fn hurt(&mut self, damage: u32, tick: Tick) {
        self.health = self.health.map(|health| health.saturating_sub(damage));
        self.last_hurt = Some(tick);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BossFight {
    /// The index of the phase that is being fought, or comes next.
    pub phase: usize,
    pub state: BossState,
    /// The first tick of the state.
    pub since: Tick,
    /// This and the rest are of the phase that is being fought, or was last.
    pub full_health: Option<u32>,
    pub timeout: Tick,
    /// The player's [mistakes](Stats::mistakes) before it began.
    pub earlier_mistakes: u32,
}

impl BossFight {
    /// What winning the phase in `tick` would pay, of its full `bonus`: down to half as its time runs out,
    /// unless it can only be won by lasting, and nothing after a hit or a bomb.
    pub fn bonus(&self, bonus: u64, tick: Tick, stats: &Stats) -> u64 {
        let elapsed = self.full_health.map_or(0, |_| self.timeout.min(tick - self.since));
        let worth = bonus - bonus * u64::from(elapsed) / u64::from(self.timeout) / 2;
        if stats.mistakes() == self.earlier_mistakes { worth } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossState {
    Entering,
    /// With the index of the line.
    Talking(usize),
    /// The next phase is announced in the next tick.
    Resting,
    /// Moving into place for a phase.
    Preparing,
    Fighting,
    Leaving {
        is_defeated: bool,
    },
}
