//! Finds the errors in definitions that nothing starts.

use std::collections::HashSet;

use super::compiler::{Compiler, Instance, Starter};
use crate::level::format::{At, Choice};
use crate::level::limits;
use crate::level::program::Kind;

impl Compiler<'_> {
    pub fn check_unstarted(&mut self) {
        let emitters = || self.file.emitter.iter().flatten().map(|(_, table)| table);
        let units = self.file.unit.iter().flatten().map(|(_, table)| table);
        let bases = emitters().map(|table| &table.extends).chain(units.map(|table| &table.extends));
        let bases: HashSet<_> = bases.filter_map(Option::as_deref).collect();
        let steps = emitters().flat_map(|table| &table.steps).flat_map(|steps| steps.iter());
        let started = steps.flat_map(|step| &step.emit).flat_map(Choice::names);
        let started = started.chain(emitters().flat_map(|table| table.unit.clone()));
        let emitted: HashSet<_> = started.map(|name| name.value).collect();

        // Definitions that others start come last, by when they have been checked with the names that they get.
        let kinds = [Kind::Boss, Kind::Unit, Kind::Emitter];
        for (are_emitted, kind) in [false, true].into_iter().flat_map(|pass| kinds.map(|kind| (pass, kind))) {
            let mut defined = self.defined(kind);
            defined.retain(|(name, _)| emitted.contains(*name) == are_emitted || kind == Kind::Boss);
            for (name, span) in defined {
                let written = At { value: name.to_owned(), span };
                if self.indices.len() < limits::DEFINITIONS
                    && !self.started.contains(&(kind, name.to_owned()))
                    && let Some(received) = self.received(kind, &written, &[])
                {
                    self.request(Instance { kind, name: name.to_owned(), received }, &written);
                    let is_included = self.loader.sources.containing(span).offset > 0;
                    let is_open_ended = is_included || bases.contains(name);
                    self.drain_queue(if is_open_ended { Starter::AnotherLevel } else { Starter::Nothing });
                }
            }
        }
    }
}
