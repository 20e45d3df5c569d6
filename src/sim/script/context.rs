//! What a script can see and do while it runs.

use std::cell::Cell;

use super::Scripts;
use crate::level::expr::Formula;
use crate::level::program::{Definition, OriginId, Program};
use crate::level::rules::Rules;
use crate::level::slot::{self, EMPTY_SCOPE, Scope};
use crate::level::{Problem, Span};
use crate::math::{Point, Tick};
use crate::sim::Fallible;
use crate::sim::bullets::{Birth, Nursery, PoolId, Steering};
use crate::sim::event::Events;
use crate::sim::random::{Dice, Odds, Stream};

/// The nearest whole number of ticks, from 0 to half a year's.
#[inline]
pub fn ticks(value: f64) -> Tick {
    value.round().min(1e9) as Tick
}

/// What carries an emitter, as it is before this tick's move.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub position: Point,
    pub heading: f64,
}

/// The names in scope, and a source of chance.
pub struct Env<'a> {
    pub scope: Scope,
    pub dice: Dice<'a>,
    has_aimed: &'a Cell<bool>,
}

impl Env<'_> {
    #[inline(always)]
    pub fn eval(&mut self, formula: &Formula) -> Fallible<f64> {
        if formula.reads & slot::PLAYER != 0 {
            self.has_aimed.set(true);
        }
        formula.eval(&self.scope, &mut self.dice)
    }

    #[inline(always)]
    pub fn optional(&mut self, formula: &Option<Formula>) -> Fallible<Option<f64>> {
        match formula {
            Some(formula) => self.eval(formula).map(Some),
            None => Ok(None),
        }
    }

    /// For a count or a time.
    pub fn whole(&mut self, formula: &Formula) -> Fallible<u32> {
        self.eval(formula).map(ticks)
    }

    #[inline(always)]
    pub fn optional_whole(&mut self, formula: &Option<Formula>) -> Fallible<Option<u32>> {
        Ok(self.optional(formula)?.map(ticks))
    }

    pub fn point(&mut self, [x, y]: &[Formula; 2]) -> Fallible<Point> {
        Ok(Point::new(self.eval(x)?, self.eval(y)?))
    }

    #[inline(always)]
    pub fn define(&mut self, definitions: &[Definition]) -> Fallible {
        for definition in definitions {
            self.scope[definition.slot] = self.eval(&definition.value)?;
        }
        Ok(())
    }

    /// Evaluates a `with` table.
    pub fn hand_over(&mut self, with: &[Definition]) -> Fallible<Received> {
        self.define(with)?;
        Ok(std::array::from_fn(|index| self.scope[slot::HANDED + index]))
    }

    pub fn receive(&mut self, received: &Received) {
        self.scope[slot::RECEIVED..slot::HANDED].copy_from_slice(received);
    }
}

/// The values of a `with` table.
pub type Received = [f64; slot::HANDED - slot::RECEIVED];

pub struct Context<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub tick: Tick,
    /// The tick in which `time` is 0. It lies before the first one in a run that starts part-way.
    pub time_zero: i64,
    /// Read it through [`Context::sight_player`] or an [`Env`], which set `has_aimed`.
    pub player: Point,
    pub has_aimed: &'a Cell<bool>,
    pub odds: Odds,
    pub keeps_strays: bool,
    pub nursery: &'a mut Nursery,
    pub scripts: &'a mut Scripts,
    pub events: &'a mut Events,
    /// Operations so far in this tick.
    pub work: u64,
    /// Of the bullets that were live when the tick began and those fired since: all, and the steered ones.
    pub bullets: usize,
    pub steered_bullets: usize,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn sight_player(&self) -> Point {
        self.has_aimed.set(true);
        self.player
    }

    /// A scope with the names that say where things are now. `aim` is dear, and is left out unless in `reads`.
    #[inline]
    pub fn env<'s>(&self, stream: &'s mut Stream, host: Host, reads: u128) -> Env<'s>
    where
        'a: 's,
    {
        let mut env =
            Env { scope: EMPTY_SCOPE, dice: Dice { stream, odds: self.odds }, has_aimed: self.has_aimed };
        self.place(&mut env.scope, host, reads);
        env
    }

    #[inline]
    pub fn place(&self, scope: &mut Scope, host: Host, reads: u128) {
        scope[slot::TIME] = (i64::from(self.tick) - self.time_zero) as f64;
        [scope[slot::X], scope[slot::Y]] = host.position.units();
        [scope[slot::PLAYER_X], scope[slot::PLAYER_Y]] = self.player.units();
        scope[slot::HEADING] = host.heading;
        if reads >> slot::AIM & 1 == 1 {
            scope[slot::AIM] = (self.player - host.position).angle();
        }
    }

    /// Counts work that is about to be done for the emitter or `<fire>` at `origin`.
    #[inline]
    pub fn spend(&mut self, work: u64, origin: OriginId) -> Fallible {
        let origin = &self.program.origins[usize::from(origin)];
        self.spend_for(work, &origin.name, origin.span)
    }

    #[inline]
    pub fn spend_for(&mut self, work: u64, name: &str, span: Span) -> Fallible {
        self.work = self.work.saturating_add(work);
        if self.work > self.rules.limits.work {
            return Err(past_limit(name, span, self.rules.limits.work, "operations in one tick"));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add_bullet(&mut self, pool: PoolId, birth: Birth, steering: Option<Steering>) -> Fallible {
        self.bullets += 1;
        self.steered_bullets += usize::from(steering.is_some());
        self.nursery.add(pool, birth, steering);
        let (position, traits) = (birth.position.0, birth.traits);
        if position.is_outside(self.program.half_field, traits.margin)
            && !self.scripts.born_outside.contains(&traits.origin)
        {
            self.scripts.born_outside.push(traits.origin);
        }
        self.check_counts(traits.origin)
    }

    #[inline(always)]
    pub fn check_counts(&self, origin: OriginId) -> Fallible {
        let limits = &self.rules.limits;
        let (limit, what) = if self.bullets > limits.bullets as usize {
            (limits.bullets, "live bullets")
        } else if self.steered_bullets + self.scripts.extra_weight > limits.steered_bullets as usize {
            (limits.steered_bullets, "live bullets that do more than fly straight")
        } else {
            return Ok(());
        };
        let origin = &self.program.origins[usize::from(origin)];
        Err(past_limit(&origin.name, origin.span, limit.into(), what))
    }
}

#[cold]
pub fn past_limit(name: &str, span: Span, limit: u64, what: &str) -> Box<Problem> {
    Box::new(Problem::new(span, format!("`{name}` takes the level past its limit of {limit} {what}")))
}
