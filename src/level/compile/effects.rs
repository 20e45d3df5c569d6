//! `set`, `add`, `score` and `drops`, wherever they stand.

use super::compiler::{Compiler, Starter};
use super::names::Names;
use crate::level::expr::Formula;
use crate::level::format::{DropsTable, Key, NameTable, Number};
use crate::level::program::{Drops, Effects};
use crate::level::{Problem, limits, live};

pub struct EffectKeys<'a> {
    pub set: &'a Option<NameTable>,
    pub add: &'a Option<NameTable>,
    pub score: &'a Option<Number>,
    pub drops: &'a Option<DropsTable>,
}

impl Compiler<'_> {
    /// Returns `None` if none is written.
    pub fn effects(&mut self, keys: EffectKeys, names: &Names) -> Option<Effects> {
        let effects = Effects {
            set: self.assignments(keys.set, names),
            add: self.assignments(keys.add, names),
            score: self.optional(Key::new("score"), keys.score, names),
            drops: self.drops(keys.drops, names),
        };
        self.judge_amount("score", keys.score);
        (effects != Effects::default()).then_some(effects)
    }

    pub fn drops(&mut self, table: &Option<DropsTable>, names: &Names) -> Drops {
        let Some(DropsTable { power, pearl, life, bomb }) = table else { return Drops::default() };
        [("power", power), ("pearl", pearl), ("life", life), ("bomb", bomb)]
            .map(|(key, count)| self.optional(Key::new(key), count, names))
    }

    fn assignments(&mut self, table: &Option<NameTable>, names: &Names) -> Vec<(usize, Formula)> {
        let mut assignments = Vec::new();
        for (name, number) in table.iter().flat_map(|table| table.iter()) {
            let value = self.formula(Key::new(name).within(limits::STATE), number, names);
            if let Some(index) = self.program.state.iter().position(|entry| entry.name == *name) {
                self.used_live_names |= 1 << (live::STATE + index);
                assignments.push((index, value));
            } else if self.starter != Starter::AnotherLevel && !self.has_lost_keys && !self.has_given_up() {
                self.loader.report(self.not_in_state(name, number));
            }
        }
        assignments
    }

    fn not_in_state(&self, name: &str, number: &Number) -> Problem {
        let known = self.program.state.iter().map(|entry| entry.name.as_str());
        let problem = Problem::unknown(number.span, "name of the state", name, known);
        if live::BUILT_IN.contains(&name) {
            let help = "`drops` gives power, lives and bombs, and `score` gives points";
            return Problem::new(number.span, format!("`{name}` can be read, but not changed"))
                .with_help(help);
        }
        match problem.is_likely_slip() {
            true => problem,
            false => {
                problem.with_help(format!("only a name in `[state]` can change, so write `{name} = 0` there"))
            }
        }
    }
}
