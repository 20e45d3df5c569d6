//! Compiles the definitions that have been asked for, which may ask for more.

use super::compiler::{Compiler, Instance, Starter, Tally};
use super::names::Names;
use crate::level::format::{At, EmitterTable};
use crate::level::program::{Entry, Kind};
use crate::level::slot;

impl Compiler<'_> {
    /// The emitters among them become entries, unless a name had to be guessed, and then they cannot truly run.
    pub fn drain_queue(&mut self, starter: Starter) {
        let earlier_entries = self.program.entries.len();
        self.starter = starter;
        while let Some((instance, written)) = self.queue.pop_front()
            && !self.has_given_up()
        {
            let Instance { kind, name, received } = instance.clone();
            self.tally = Tally::default();
            let names =
                Names::new(&self.level_names, slot::PRESENT | slot::set(&[slot::T, slot::HEALTH]), &received);
            let file = self.file;
            let names = if kind == Kind::Unit {
                names.and_built_in(&[slot::I, slot::COUNT, slot::SIDE])
            } else {
                names
            };
            let params = self.params(&instance, &names);
            match kind {
                Kind::Unit => self.add_unit(
                    &name,
                    &file.unit.as_ref().expect("it was requested")[&name],
                    params,
                    &names,
                ),
                Kind::Scene => unreachable!("nothing asks for a scene"),
                Kind::Boss => {
                    self.add_boss(&name, &file.boss.as_ref().expect("it was requested")[&name], &names)
                }
                Kind::Emitter => match file.emitter.as_ref().and_then(|all| all.get(&name)) {
                    Some(table) => self.add_emitter(&name, table, params, &names),
                    None => {
                        let span = written.span;
                        let table = At {
                            value: EmitterTable { bulletml: Some(written), ..Default::default() },
                            span,
                        };
                        self.add_emitter(&name, &table, params, &names);
                    }
                },
            }
            self.note_unread_names(instance, &names);
            if kind == Kind::Emitter {
                let emitter = self.program.emitters.len().saturating_sub(1);
                self.program.entries.push(Entry { name, with: received, emitter });
            }
        }
        if let Some(problem) = self.guess.take() {
            let names = self.program.entries.drain(earlier_entries..).map(|entry| entry.name);
            self.program.unstartable.extend(names.map(|name| (name, problem.clone())));
        }
    }
}
