//! Counts what a running level uses, and stops it with an error when it passes one of the rules' limits.

use super::env::Fallible;
use crate::level::program::Located;
use crate::level::rules::Limits;
use crate::level::{Problem, limits};
use crate::sim::world::bullets::{PoolId, Pools};

/// What making a bullet costs beside its expressions, in operations.
pub const WORK_PER_BULLET: u64 = 10;

/// So many steps, ticks of trail, or BulletML frames and parameters take about as much memory as a whole
/// script, and so count as one against the limit on those.
pub const ENTRIES_PER_WEIGHT: usize = 32;

#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    /// Operations so far in this tick.
    work: u64,
    /// The bullets that were live when the tick began, and those fired since.
    bullets: usize,
    /// The steered ones among them.
    steered: usize,
    /// Those among them that have a script of their own.
    scripted: usize,
    /// What long scripts count for against the limit on scripted bullets, beyond one each. It outlasts the tick.
    script_weight: usize,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, work: 0, bullets: 0, steered: 0, scripted: 0, script_weight: 0 }
    }

    pub fn begin_tick(&mut self, pools: &Pools) {
        self.work = 0;
        self.bullets = pools.live_where(|_| true);
        self.steered = pools.live_where(PoolId::is_steered);
        self.scripted = pools.live_where(PoolId::has_scripts);
    }

    /// Counts work that is about to be done for `spender`.
    #[inline]
    pub fn spend(&mut self, work: u64, spender: &impl Located) -> Fallible {
        self.add_work(work);
        if self.is_out_of_work() { Err(self.out_of_work(spender)) } else { Ok(()) }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// For a caller that checks the limit itself, once it knows what to blame.
    #[inline]
    pub fn add_work(&mut self, work: u64) {
        self.work = self.work.saturating_add(work);
    }

    #[inline]
    pub fn is_out_of_work(&self) -> bool {
        self.work > self.limits.work
    }

    pub fn out_of_work(&self, spender: &dyn Located) -> Box<Problem> {
        past_limit(spender, self.limits.work, "operations in one tick")
    }

    #[inline(always)]
    pub fn add_bullets(&mut self, count: usize, are_steered: bool) {
        self.bullets += count;
        self.steered += if are_steered { count } else { 0 };
    }

    /// The weight stays until it is removed.
    pub fn add_weight(&mut self, weight: usize) {
        self.script_weight += weight;
    }

    pub fn remove_weight(&mut self, weight: usize) {
        self.script_weight -= weight;
    }

    /// For a script that the next tick counts afresh.
    pub fn add_weight_for_tick(&mut self, weight: usize) {
        self.scripted += weight;
    }

    #[inline(always)]
    pub fn check_bullets(&self, spender: &impl Located) -> Fallible {
        let Limits { bullets, steered_bullets, .. } = self.limits;
        if self.bullets > bullets as usize {
            Err(past_limit(spender, bullets.into(), "live bullets"))
        } else if self.steered > steered_bullets as usize {
            Err(past_limit(spender, steered_bullets.into(), "live bullets that do more than fly straight"))
        } else if self.scripted + self.script_weight > limits::SCRIPTED_BULLETS {
            Err(past_limit(
                spender,
                limits::SCRIPTED_BULLETS as u64,
                "live bullets with a script of their own",
            ))
        } else {
            Ok(())
        }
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
