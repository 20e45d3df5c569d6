//! The values of a level's `[vars]` and its `[state]`.

use super::effects::PendingEffects;
use super::env::{Env, Fallible, Host};
use super::globals::Globals;
use crate::level::{Problem, limits, live};
use crate::math::{ExactSum, Point};
use crate::sim::world::Kept;
use crate::sim::world::random::{RandomStream, Seed};

impl Globals {
    /// Works out the rank, the level's `[vars]` and the bounds of its state, unless they are up to date. Before the first
    /// tick has run, that also gives the state its first values.
    pub fn refresh_constants(&mut self) -> Fallible {
        if self.are_constants_stale {
            self.level_values.difficulty = self.setup.difficulty as usize;
            self.level_values.rank = self.setup.rank.unwrap_or(self.level_values.difficulty as f64 / 3.0);
            let random = &mut RandomStream::new(Seed(self.setup.seed).child(Seed::LEVEL_VARS));
            let mut env = Env::new(self, random, Host::new(Point::ZERO, 0.0), 0);
            env.define(&self.program().vars)?;
            self.level_values.level_vars = env.scope;
            self.state_bounds.clear();
            (0..self.program().state.len()).try_for_each(|index| self.begin_state(index))?;
            self.are_constants_stale = false;
        }
        Ok(())
    }

    fn begin_state(&mut self, index: usize) -> Fallible {
        let entry = &self.program().state[index];
        let seed = Seed(self.setup.seed).child(Seed::STATE).child(Kept::digest(&entry.name));
        let random = &mut RandomStream::new(seed);
        let mut env = Env::new(self, random, Host::new(Point::ZERO, 0.0), 0);
        let least = env.optional(&entry.least)?.unwrap_or(-limits::STATE);
        let most = env.optional(&entry.most)?.unwrap_or(limits::STATE);
        let start = env.eval(&entry.start)?;
        if let Some(key) = entry.least.as_ref().filter(|_| least > most) {
            let message = format!("`least` comes to {least}, which is more than the `most` of {most}");
            return Err(Problem::new(key.span, message).into());
        }
        let carried = self.setup.carried.and_then(|stock| stock.kept.get(&entry.name));
        self.state_bounds.push([least, most]);
        if self.tick <= 1 {
            self.set_state(index, carried.unwrap_or(start));
        }
        Ok(())
    }

    pub fn set_state(&mut self, index: usize, value: f64) {
        let [least, most] = self.state_bounds[index];
        self.level_values.live[live::STATE + index] = value.clamp(least, most) + 0.0;
    }

    /// Returns the values, in the order of the program's names.
    pub fn state(&self) -> &[f64] {
        &self.level_values.live[live::STATE..][..self.program().state.len()]
    }

    /// Makes the changes that this tick has asked for.
    pub fn settle_state(&mut self, effects: &mut PendingEffects) {
        for (index, mut change) in effects.changes.drain(..).enumerate() {
            let base = change.set.unwrap_or(self.state()[index]);
            if change.added == ExactSum::default() {
                self.set_state(index, base);
            } else {
                change.added.add(base, 1);
                self.set_state(index, change.added.value());
            }
        }
    }

    /// Returns what a next stage starts with: the names that this level keeps, and then those that it does not know of.
    pub fn kept(&self) -> Kept {
        let entries = &self.program().state;
        let own = entries.iter().zip(self.state()).filter(|(entry, _)| entry.is_kept);
        let carried = self.setup.carried.iter().flat_map(|stock| stock.kept.entries());
        let unknown =
            carried.filter(|&(digest, _)| entries.iter().all(|entry| Kept::digest(&entry.name) != digest));
        own.map(|(entry, &value)| (Kept::digest(&entry.name), value)).chain(unknown).collect()
    }
}
