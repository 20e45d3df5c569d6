//! Compiles the definitions that have been asked for, which may ask for more.

use super::compiler::{Compiler, Instance, Tally};
use super::names::Names;
use crate::level::format::{At, EmitterTable};
use crate::level::program::{Entry, Kind};
use crate::level::slot;

impl Compiler<'_> {
    /// The emitters among them become entries, unless a name had to be guessed, and then they cannot truly run.
    pub fn drain_queue(&mut self, accepts_any_name: bool) {
        let (earlier_entries, mut has_guessed) = (self.program.entries.len(), false);
        while let Some((Instance { kind, name, received }, written)) = self.queue.pop_front()
            && !self.has_given_up()
        {
            (self.tally, self.is_open_ended) = (Tally::default(), accepts_any_name);
            let names = Names::new(
                &self.level_names,
                slot::PRESENT | slot::set(&[slot::T, slot::HEALTH]),
                &received,
                accepts_any_name,
            );
            let file = self.file;
            match kind {
                Kind::Unit => {
                    self.add_unit(&name, &file.unit.as_ref().expect("it was requested")[&name], &names)
                }
                Kind::Boss => {
                    self.add_boss(&name, &file.boss.as_ref().expect("it was requested")[&name], &names)
                }
                Kind::Emitter => match file.emitter.as_ref().and_then(|all| all.get(&name)) {
                    Some(table) => self.add_emitter(&name, table, &names),
                    None => {
                        let span = written.span;
                        let table = At {
                            value: EmitterTable { bulletml: Some(written), ..Default::default() },
                            span,
                        };
                        self.add_emitter(&name, &table, &names);
                    }
                },
            }
            has_guessed |= names.has_guessed();
            if kind == Kind::Emitter {
                let emitter = self.program.emitters.len().saturating_sub(1);
                self.program.entries.push(Entry { name, with: received, emitter });
            }
        }
        if has_guessed {
            self.program.entries.truncate(earlier_entries);
        }
    }
}
