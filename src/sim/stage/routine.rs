//! What a unit does, or a boss during one phase: its path, its emitters and its drops.

use super::walk::Walk;
use crate::level::program::Routine;
use crate::math::{NEVER, Point, Tick};
use crate::sim::Fallible;
use crate::sim::random::Key;
use crate::sim::script::{Anchors, Env, Run};

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub began: Tick,
    pub walk: Walk,
    /// An index into the path, or `None` once that is over.
    pub next_leg: Option<usize>,
    /// One for each of the routine's mounts, with the first tick in which it no longer runs.
    pub runs: Vec<(Run, Tick)>,
    /// How many of each item it leaves.
    pub drops: [u32; 4],
}

impl Progress {
    pub fn begin(routine: &Routine, env: &mut Env, key: Key, tick: Tick) -> Fallible<Self> {
        let mut progress = Self { began: tick, next_leg: routine.path.first().map(|_| 0), ..Self::default() };
        for (count, formula) in progress.drops.iter_mut().zip(&routine.drops) {
            *count = env.optional_whole(formula)?.unwrap_or(0);
        }
        for (index, mount) in routine.mounts.iter().enumerate() {
            let start = tick.saturating_add(env.whole(&mount.at)?);
            let end = env.optional_whole(&mount.until)?.map_or(NEVER, |until| tick.saturating_add(until));
            progress.runs.push((Run::new(&mount.call, key.child(index as u64), start), end));
        }
        Ok(progress)
    }

    pub fn wants_next_leg(&self, tick: Tick) -> bool {
        self.next_leg.is_some() && self.walk.is_over(tick)
    }

    /// Whether it will make no move after this tick's.
    pub fn has_come_to_rest(&self, tick: Tick) -> bool {
        self.next_leg.is_none()
            && self.walk.swimming_speed().map_or(self.walk.is_over(tick + 1), |speed| speed == 0.0)
    }

    pub fn take_next_leg(&mut self, routine: &Routine, env: &mut Env, from: Point, tick: Tick) -> Fallible {
        if let Some(leg) = self.next_leg {
            self.walk = self.walk.then(&routine.path[leg], env, from, tick)?;
            self.next_leg = if leg + 1 < routine.path.len() { Some(leg + 1) } else { routine.loop_from };
        }
        Ok(())
    }

    /// Ends its emitters and its path.
    pub fn stop(&mut self, anchors: &mut Anchors) {
        self.runs.drain(..).for_each(|(mut run, _)| run.stop(anchors));
        (self.next_leg, self.walk) = (None, Walk::default());
    }
}
