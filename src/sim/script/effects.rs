//! Runs `set`, `add`, `score` and `drops`. What they ask for waits until the end of the tick, and is gathered in ways that
//! do not depend on order.

use super::env::{Evaluator, Fallible};
use crate::level::expr::{Formula, each_lane};
use crate::level::program::Effects;
use crate::math::{ExactSum, Point};
use crate::sim::world::{Item, Loot};

/// What has been asked of one name of the state in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateChange {
    /// This is the greatest value that it was set to.
    pub set: Option<f64>,
    pub added: ExactSum,
}

impl StateChange {
    #[inline(always)]
    fn set_to(&mut self, value: f64) {
        // Adding 0 makes one zero of the two, between which `max` may choose either way.
        self.set = Some(self.set.map_or(value, |other| other.max(value)) + 0.0);
    }
}

/// What scripts have given the player in this tick.
#[derive(Clone, Debug, Default)]
pub struct Earnings {
    pub points: u64,
    pub loot: Vec<Loot>,
}

#[derive(Clone, Debug, Default)]
pub struct PendingEffects {
    /// These are in the order of the state, as far as the last name that is changed.
    pub changes: Vec<StateChange>,
    pub earnings: Earnings,
}

impl PendingEffects {
    /// Evaluates `effects` for each lane of `names`. `place_of` says where a lane leaves its items.
    #[inline(always)]
    pub fn gather<const N: usize, E: Evaluator<N>>(
        &mut self,
        effects: &Effects,
        names: &mut E,
        place_of: impl Fn(&E, usize) -> Point,
    ) -> Fallible {
        let lanes = names.lanes();
        for (index, formula) in &effects.set {
            let values = names.values(formula)?;
            let change = self.change_of(*index);
            lanes.for_each(|lane| change.set_to(values[lane]));
        }
        for (index, formula) in &effects.add {
            self.add(*index, formula, names)?;
        }
        if let Some(points) = names.optional_wholes(&effects.score)? {
            self.earnings.points += lanes.map(|lane| u64::from(points[lane])).sum::<u64>();
        }
        if effects.drops.iter().any(Option::is_some) {
            let mut counts = [[0; N]; Item::ALL.len()];
            for (counts, formula) in counts.iter_mut().zip(&effects.drops) {
                *counts = names.optional_wholes(formula)?.unwrap_or([0; N]);
            }
            let loot = lanes.map(|lane| Loot {
                position: place_of(names, lane),
                counts: each_lane(|item| counts[item][lane]),
            });
            self.earnings.loot.extend(loot.filter(|loot| loot.counts != [0; _]));
        }
        Ok(())
    }

    #[inline(always)]
    fn add<const N: usize>(
        &mut self,
        index: usize,
        formula: &Formula,
        names: &mut impl Evaluator<N>,
    ) -> Fallible {
        let lanes = names.lanes();
        if let Some(amount) = formula.constant() {
            self.change_of(index).added.add(amount, lanes.len() as u32);
        } else {
            let amounts = names.values(formula)?;
            let mut sum = ExactSum::default();
            lanes.for_each(|lane| sum.add(amounts[lane], 1));
            self.change_of(index).added.join(sum);
        }
        Ok(())
    }

    #[inline(always)]
    fn change_of(&mut self, index: usize) -> &mut StateChange {
        if self.changes.len() <= index {
            self.changes.resize(index + 1, StateChange::default());
        }
        &mut self.changes[index]
    }

    /// Takes all that `other` holds.
    pub fn append(&mut self, other: &mut Self) {
        for (index, StateChange { set, added }) in other.changes.drain(..).enumerate() {
            let change = self.change_of(index);
            set.inspect(|&value| change.set_to(value));
            change.added.join(added);
        }
        self.earnings.points += std::mem::take(&mut other.earnings.points);
        self.earnings.loot.append(&mut other.earnings.loot);
    }
}
