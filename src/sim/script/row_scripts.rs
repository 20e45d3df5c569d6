//! Runs the steps and BulletML actions that keep all their state in their bullets' rows.
//!
//! They change nothing but their own row, so each job of a pass runs its own, and the jobs' reports are added up.

use std::ops::AddAssign;

use super::budget::Budget;
use super::env::Fallible;
use super::inputs::Inputs;
use super::reactions::Reactions;
use super::{bulletml, steps};
use crate::level::Problem;
use crate::level::program::OriginId;
use crate::math::NEVER;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;

/// The scripts of one job.
pub struct RowScripts<'a> {
    inputs: Inputs<'a>,
    /// A copy of the tick's, so that one job alone cannot pass the limit on work.
    budget: Budget,
    work_before: u64,
    report: JobReport,
}

#[derive(Default)]
pub struct JobReport {
    work: u64,
    /// One for which work was done, to blame if the sum passes the limit.
    spender: Option<OriginId>,
    /// The first in the order of the rows, which does not depend on the number of threads.
    problem: Option<Box<Problem>>,
    /// Bullets that have BulletML actions still to run.
    threads: usize,
}

impl<'a> RowScripts<'a> {
    #[inline(always)]
    pub fn new(inputs: Inputs<'a>, budget: &Budget) -> Self {
        Self { inputs, budget: budget.clone(), work_before: budget.work(), report: JobReport::default() }
    }

    #[inline(always)]
    pub fn run_due(&mut self, rows: &mut Rows, block: Block) {
        if !rows.steering.script.is_empty() || self.report.problem.is_some() {
            return;
        }
        let (tick, is_bulletml) = (self.inputs.tick, !rows.steering.actions.is_empty());
        let due =
            RowMask::matching(block, rows.steering.wakes, |wakes| wakes.0 <= tick).and(rows.live(block));
        if let Some(first) = due.into_iter().next() {
            self.report.spender = self.report.spender.or_else(|| Some(rows.bullets.collider[first].origin));
            let run = if is_bulletml { bulletml::advance_rows } else { steps::advance_rows };
            self.report.problem = run(rows, due, self.inputs, &mut self.budget).err();
        }
        if is_bulletml && self.inputs.program().is_bare_bulletml {
            let running = RowMask::matching(block, rows.steering.wakes, |wakes| wakes.0 != NEVER);
            self.report.threads += running.and(rows.live(block)).len();
        }
    }

    /// `rebounded` are those of the `moving` rows that have just bounced or wrapped.
    #[inline(always)]
    pub fn trigger_reactions(
        &mut self,
        reactions: &mut Reactions,
        rows: &mut Rows,
        moving: RowMask,
        rebounded: RowMask,
    ) {
        if let (Some(first), None) = (moving.into_iter().next(), &self.report.problem) {
            self.report.spender = self.report.spender.or_else(|| Some(rows.bullets.collider[first].origin));
            self.report.problem = reactions.trigger(rows, moving, rebounded, &mut self.budget).err();
        }
    }

    pub fn finish(self) -> JobReport {
        JobReport { work: self.budget.work() - self.work_before, ..self.report }
    }
}

impl AddAssign for JobReport {
    fn add_assign(&mut self, later: Self) {
        self.work += later.work;
        self.spender = later.spender.or(self.spender);
        self.problem = self.problem.take().or(later.problem);
        self.threads += later.threads;
    }
}

impl JobReport {
    /// Adds the work to the tick's. It returns the count of threads, which is kept only for a bare BulletML file.
    pub fn settle(self, inputs: Inputs, budget: &mut Budget) -> Fallible<usize> {
        self.problem.map_or(Ok(()), Err)?;
        if let Some(origin) = self.spender {
            budget.spend(self.work, inputs.program().origin(origin))?;
        }
        Ok(self.threads)
    }
}
