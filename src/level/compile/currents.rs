//! `[current.NAME]`, and the lists that name currents.

use super::compiler::{Compiler, Tally};
use super::keys::constant;
use super::names::Names;
use crate::level::error::printable;
use crate::level::format::{At, CurrentTable, Key, Name};
use crate::level::program::{Current, CurrentSet};
use crate::level::{Problem, limits};

impl Compiler<'_> {
    pub fn add_currents(&mut self) {
        let names = Names::in_play(&self.level_names);
        for (index, (name, table)) in self.file.current.iter().flatten().enumerate() {
            if index == limits::CURRENTS {
                let message = format!("a level is limited to {} currents", limits::CURRENTS);
                return self.loader.report(Problem::new(table.span, message));
            }
            let current = self.current(name, table, &names);
            if let (Some(pour), None) = (&table.pour, &table.radius) {
                self.loader
                    .report(Problem::new(pour.span, "`pour` needs a `radius` within which the water enters"));
            }
            self.program.currents.push(current);
        }
    }

    fn current(&mut self, name: &str, table: &At<CurrentTable>, names: &Names) -> Current {
        self.tally = Tally::default();
        let place = |key| Key::new(key).within(limits::POSITION);
        let force = |key| Key::new(key).within(limits::SPEED);
        let flow = table
            .flow
            .as_ref()
            .map(|flow| flow.0.each_ref().map(|part| self.formula(force("flow"), part, names)));
        Current {
            name: printable(name),
            span: table.span,
            is_carried: false,
            center: [self.or(place("x"), &table.x, names, 0.0), self.or(place("y"), &table.y, names, 0.0)],
            radius: self.optional(Key::new("radius"), &table.radius, names),
            pull: self.or(force("pull"), &table.pull, names, 0.0),
            swirl: self.or(force("swirl"), &table.swirl, names, 0.0),
            flow: flow.unwrap_or([0.0; 2].map(constant)),
            stir: self.water_velocity("stir", &table.stir, names),
            pour: self.optional(Key::new("pour").within(limits::POUR), &table.pour, names),
            terms: self.tally.terms,
        }
    }

    /// Returns the currents that an emitter or a step lists.
    pub fn felt_currents(&mut self, list: &Option<At<Vec<Name>>>) -> CurrentSet {
        let set = self.current_set(list);
        self.felt_currents |= set;
        set
    }

    /// Returns the currents that a unit or a phase lists.
    pub fn carried_currents(&mut self, list: &Option<At<Vec<Name>>>) -> CurrentSet {
        let set = self.current_set(list);
        for (index, current) in self.program.currents.iter_mut().enumerate() {
            current.is_carried |= set >> index & 1 == 1;
        }
        set
    }

    fn current_set(&mut self, list: &Option<At<Vec<Name>>>) -> CurrentSet {
        let file = self.file;
        let defined = || file.current.iter().flatten().map(|(name, _)| name.as_str());
        self.entries("currents", list).iter().fold(0, |set, name| {
            let index = defined().position(|defined| defined == name.value);
            let index =
                self.loader.ok(index.ok_or_else(|| Problem::unknown(name.span, "current", name, defined())));
            set | index.filter(|&index| index < limits::CURRENTS).map_or(0, |index| 1 << index)
        })
    }

    /// The definitions of an included file may be there for other levels.
    pub fn warn_of_unfelt_currents(&mut self) {
        for (index, Current { name, span, is_carried, radius, pull, swirl, flow, stir, pour, .. }) in
            self.program.currents.iter().enumerate()
        {
            let is_included = self.loader.sources.containing(*span).offset > 0;
            let is_in_use = *is_carried || !is_included;
            let has_force = [pull, swirl].into_iter().chain(flow).any(|force| force.constant() != Some(0.0));
            let moves_water = stir.is_some() || pour.is_some();
            if moves_water && self.program.water.is_none() && is_in_use {
                let message =
                    format!("the `stir` and `pour` of `{name}` do nothing in a level with no `[water]`");
                self.loader.report(Problem::warning(*span, message));
            } else if self.felt_currents >> index & 1 == 0 && is_in_use && (has_force || !moves_water) {
                let problem = Problem::warning(*span, format!("the current `{name}` acts on no bullet"));
                let or_stir =
                    if self.program.water.is_some() { ", or move the water with `stir`" } else { "" };
                self.loader.report(
                    problem.with_help(format!("list it in the `currents` of an emitter or a step{or_stir}")),
                );
            } else if let Some(radius) =
                radius.as_ref().filter(|radius| radius.constant().is_some_and(|radius| radius <= 0.0))
            {
                self.loader
                    .report(Problem::warning(radius.span, "a current with this `radius` reaches nothing"));
            } else if !has_force && !moves_water {
                let message = format!("the current `{name}` does nothing without `pull`, `swirl` or `flow`");
                self.loader.report(Problem::warning(*span, message));
            }
        }
    }
}
