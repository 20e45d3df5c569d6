//! What a script can see and do while it runs.

use std::cell::Cell;

use super::budget::Budget;
use super::env::{Env, Fallible, Host, RunConstants, ScriptRuntime};
use super::state::Scripts;
use crate::level::program::{OriginId, Program};
use crate::level::slot::{self, EMPTY_SCOPE, Scope};
use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::bullets::{Bullet, PoolId, SpawnQueues, Steering};
use crate::sim::world::components::{Collider, Trajectory};
use crate::sim::world::random::RandomStream;
use crate::sim::world::{Events, Setup, Sprite};

pub struct Context<'a> {
    pub level: &'a Level,
    pub setup: &'a Setup,
    pub tick: Tick,
    /// The tick in which `time` is 0. It lies before the first one in a run that starts part-way.
    pub time_zero: i64,
    /// Read it through [`Context::aim_at_ship`] or an [`Env`], which set `has_aimed`.
    pub ship: Point,
    pub has_aimed: &'a Cell<bool>,
    pub queues: &'a mut SpawnQueues,
    pub scripts: &'a mut Scripts,
    pub budget: &'a mut Budget,
    pub events: &'a mut Events,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn program(&self) -> &'a Program {
        self.level.program()
    }

    pub fn rules(&self) -> &'a Rules {
        self.level.rules()
    }

    /// The way from `position` to the ship.
    #[inline]
    pub fn aim_at_ship(&self, position: Point) -> Point {
        self.has_aimed.set(true);
        self.ship - position
    }

    #[inline]
    pub fn runtime<'s>(&self, random: &'s mut RandomStream) -> ScriptRuntime<'s> {
        ScriptRuntime { random, constants: RunConstants::of(self.setup) }
    }

    /// It has the names that say where things are now. `aim` is dear, and is left out unless it is in `reads`.
    #[inline]
    pub fn env<'s>(&self, random: &'s mut RandomStream, host: Host, reads: u128) -> Env<'s>
    where
        'a: 's,
    {
        let mut env = Env { scope: EMPTY_SCOPE, runtime: self.runtime(random), has_aimed: self.has_aimed };
        self.set_host(&mut env.scope, host, reads);
        env
    }

    #[inline]
    pub fn set_host(&self, scope: &mut Scope, host: Host, reads: u128) {
        scope[slot::TIME] = (i64::from(self.tick) - self.time_zero) as f64;
        [scope[slot::X], scope[slot::Y]] = host.position.units();
        [scope[slot::PLAYER_X], scope[slot::PLAYER_Y]] = self.ship.units();
        scope[slot::HEADING] = host.heading;
        if reads >> slot::AIM & 1 == 1 {
            scope[slot::AIM] = (self.ship - host.position).angle();
        }
    }

    /// Counts work that is about to be done for the emitter or `<fire>` at `origin`.
    #[inline]
    pub fn spend(&mut self, work: u64, origin: OriginId) -> Fallible {
        self.budget.spend(work, self.level.program().origin(origin))
    }

    #[inline(always)]
    pub fn check_bullets(&self, origin: OriginId) -> Fallible {
        self.budget.check_bullets(self.program().origin(origin))
    }

    #[inline(always)]
    pub fn spawn_bullet(&mut self, pool: PoolId, bullet: Bullet, steering: Option<Steering>) -> Fallible {
        self.budget.add_bullet(steering.is_some());
        self.queues.push(pool, bullet, steering);
        let Collider { margin, origin, .. } = bullet.collider;
        if bullet.position.0.is_outside(self.program().half_field, margin)
            && !self.scripts.spawned_outside.contains(&origin)
        {
            self.scripts.spawned_outside.push(origin);
        }
        self.check_bullets(origin)
    }
}

/// The components of one bullet that its script may change.
pub struct BulletMut<'a> {
    pub pool: PoolId,
    pub position: &'a mut Point,
    pub velocity: &'a mut Point,
    pub sprite: &'a mut Sprite,
    pub collider: &'a mut Collider,
    pub trajectory: &'a mut Trajectory,
}

/// What a bullet's script wants after it has run.
pub enum Next {
    /// Follow the trajectory, and run again in this tick.
    Wake(Tick),
    /// The same, but without following the trajectory.
    Hold(Tick),
    /// Follow the trajectory, with no more script.
    Done,
    Vanish,
}
