//! What every script of a tick can read. Threads share it.

use std::sync::atomic::AtomicBool;

use super::env::{Env, Fallible, Host, RunConstants, ScriptRuntime};
use crate::level::program::Program;
use crate::level::slot::{self, EMPTY_SCOPE, Scope};
use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{Setup, raise};

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub level: &'a Level,
    pub setup: &'a Setup,
    /// By their slots.
    pub level_vars: &'a [f64],
    pub tick: Tick,
    /// The tick in which `time` is 0. It lies before the first one in a run that starts part-way.
    pub time_zero: i64,
    /// Whatever reads it, other than through an [`Env`], must call [`Inputs::note_aim`].
    pub ship: Point,
    pub has_aimed: &'a AtomicBool,
}

impl<'a> Inputs<'a> {
    #[inline]
    pub fn note_aim(&self) {
        raise(self.has_aimed);
    }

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
        self.note_aim();
        self.ship - position
    }

    #[inline]
    pub fn runtime<'s>(&self, random: &'s mut RandomStream) -> ScriptRuntime<'s>
    where
        'a: 's,
    {
        ScriptRuntime { random, constants: RunConstants::of(self.setup, self.level_vars) }
    }

    /// It has the names that say where things are now. `aim` and `distance` are dear, and are left out unless they are in `reads`.
    #[inline]
    pub fn env<'s>(&self, random: &'s mut RandomStream, host: Host, reads: u128) -> Env<'s>
    where
        'a: 's,
    {
        let mut env = Env { scope: EMPTY_SCOPE, runtime: self.runtime(random), has_aimed: self.has_aimed };
        self.set_host(&mut env.scope, host, reads);
        env
    }

    /// The values for [`Self::level_vars`], which is not read.
    pub fn evaluate_level_vars(&self) -> Fallible<Scope> {
        let random = &mut RandomStream::new(Seed(self.setup.seed).child(Seed::LEVEL_VARS));
        let mut env = self.env(random, Host::new(Point::ZERO, 0.0), 0);
        env.define(&self.program().vars)?;
        Ok(env.scope)
    }

    #[inline]
    pub fn set_host(&self, scope: &mut Scope, host: Host, reads: u128) {
        scope[slot::TIME] = (i64::from(self.tick) - self.time_zero) as f64;
        [scope[slot::X], scope[slot::Y]] = host.position.units();
        [scope[slot::PLAYER_X], scope[slot::PLAYER_Y]] = self.ship.units();
        (scope[slot::HEADING], scope[slot::HEALTH]) = (host.heading, host.health);
        if reads >> slot::DISTANCE & 1 == 1 {
            scope[slot::DISTANCE] = (self.ship - host.position).length();
        }
        if reads >> slot::AIM & 1 == 1 {
            scope[slot::AIM] = (self.ship - host.position).angle();
        }
    }
}
