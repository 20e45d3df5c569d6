//! Counts what a running level uses, and stops it with an error when it passes one of the rules' limits.

use super::env::Fallible;
use crate::level::program::{Located, OriginId};
use crate::level::rules::Limits;
use crate::level::{Problem, limits};
use crate::sim::world::World;
use crate::sim::world::bullets::{Pool, PoolId, Pools};
use crate::sim::world::scripts::Weight;

/// Making a bullet costs so many operations beside its expressions.
pub const WORK_PER_BULLET: u64 = 10;

#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    used: Usage,
    /// A fork has already handed this much to the budget that it came from.
    joined: Usage,
    /// This emitter is blamed if several forks together pass a limit.
    pub(super) last_spender: Option<OriginId>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    /// So many operations have been done in this tick.
    work: u64,
    /// These count the bullets that were live when the tick began, and those fired since.
    bullets: usize,
    steered: usize,
    weight: usize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, used: Usage::default(), joined: Usage::default(), last_spender: None }
    }

    pub fn begin_tick(&mut self, pools: &Pools, world: &World) {
        let weight =
            |pool: &Pool| pool.column::<Weight>(world).iter().map(|weight| weight.0 as usize).sum::<usize>();
        self.used = Usage {
            work: 0,
            bullets: pools.live_where(|_| true),
            steered: pools.live_where(PoolId::is_steered),
            weight: pools.iter().filter(|pool| pool.id.has().weight).map(weight).sum(),
        };
    }

    /// Returns a copy for a job on another core, so that one job alone cannot pass a limit.
    pub(super) fn fork(&self) -> Self {
        Self { joined: self.used, last_spender: None, ..*self }
    }

    /// Adds what a fork has used since it last joined, and tells it the new total.
    pub(super) fn join(&mut self, fork: &mut Self) {
        self.add_work(fork.used.work - fork.joined.work);
        self.used.bullets += fork.used.bullets - fork.joined.bullets;
        self.used.steered += fork.used.steered - fork.joined.steered;
        self.used.weight += fork.used.weight - fork.joined.weight;
        fork.used = self.used;
        fork.joined = self.used;
    }

    /// Counts work that is about to be done for `spender`.
    #[inline]
    pub fn spend(&mut self, work: u64, spender: &impl Located) -> Fallible {
        self.add_work(work);
        if self.is_out_of_work() { Err(self.out_of_work(spender)) } else { Ok(()) }
    }

    /// For a caller that checks the limit itself, once it knows what to blame.
    #[inline]
    pub fn add_work(&mut self, work: u64) {
        self.used.work = self.used.work.saturating_add(work);
    }

    #[inline]
    pub fn is_out_of_work(&self) -> bool {
        self.used.work > self.limits.work
    }

    pub fn out_of_work(&self, spender: &dyn Located) -> Box<Problem> {
        past_limit(spender, self.limits.work, "operations in one tick")
    }

    #[inline(always)]
    pub fn add_bullets(&mut self, count: usize, are_steered: bool) {
        self.used.bullets += count;
        self.used.steered += if are_steered { count } else { 0 };
    }

    /// The weight counts for this tick. The next one finds it in a row, if it lasts.
    #[inline(always)]
    pub fn add_weight(&mut self, weight: usize) {
        self.used.weight += weight;
    }

    #[inline(always)]
    pub fn check_bullets(&self, spender: &impl Located) -> Fallible {
        let Limits { bullets, steered_bullets, .. } = self.limits;
        if self.used.bullets > bullets as usize {
            Err(past_limit(spender, bullets.into(), "live bullets"))
        } else if self.used.steered > steered_bullets as usize {
            Err(past_limit(spender, steered_bullets.into(), "live bullets that do more than fly straight"))
        } else if self.used.weight > limits::HEAVY_BULLETS {
            Err(past_limit(spender, limits::HEAVY_BULLETS as u64, "live bullets with heavy scripts"))
        } else {
            Ok(())
        }
    }

    /// Whether it has passed a limit that all scripts share.
    pub fn is_spent(&self, spender: &impl Located) -> bool {
        self.is_out_of_work() || self.check_bullets(spender).is_err()
    }

    pub fn check_units(&self, units: usize, spender: &impl Located) -> Fallible {
        match units > self.limits.units as usize {
            true => Err(past_limit(spender, self.limits.units.into(), "live units")),
            false => Ok(()),
        }
    }
}

#[cold]
pub fn past_limit(spender: &dyn Located, limit: u64, what: &str) -> Box<Problem> {
    let message = format!("`{}` takes the level past its limit of {limit} {what}", spender.name());
    Box::new(Problem::new(spender.span(), message))
}
