//! `[state]`.

use super::compiler::Compiler;
use super::names::Names;
use crate::level::expr::{Expr, Formula};
use crate::level::format::{At, Key, StateEntry, StateTable, value_of};
use crate::level::program::StateName;
use crate::level::{Problem, Span, limits, live, slot};

impl Compiler<'_> {
    /// Also makes the player's names known, behind any of the level's own that are spelt the same.
    pub fn add_state(&mut self) {
        let entries = || self.file.state.iter().flatten();
        if let Some((_, entry)) = entries().nth(limits::STATE_NAMES) {
            let message = format!("`[state]` is limited to {} names", limits::STATE_NAMES);
            self.loader.report(Problem::new(entry.span, message));
        }
        let entries = entries().take(limits::STATE_NAMES);
        entries.clone().for_each(|(name, entry)| self.refuse_bad_state_name(name, entry.span));
        let own = entries.clone().map(|(name, _)| name.as_str()).zip(live::STATE..);
        let live = own.chain(live::BUILT_IN.into_iter().zip(0..));
        let live = live.map(|(name, index)| (name.to_owned(), Expr::Live(index as u8)));
        self.level_names = self.level_names.iter().cloned().chain(live).collect();
        for (name, At { value, span }) in entries {
            let table = match value {
                StateEntry::Table(table) => table,
                StateEntry::Start(start) => &StateTable {
                    start: Some(At { value: start.clone(), span: *span }),
                    ..Default::default()
                },
            };
            self.add_state_name(name, table, *span);
        }
    }

    fn refuse_bad_state_name(&mut self, name: &str, span: Span) {
        let is_a_name = matches!(crate::level::expr::parse(name, &|_, _| Ok(Expr::Rank)), Ok(Expr::Rank));
        let cause = if name == "rank" || slot::is_reserved(name) {
            "is a built-in name"
        } else if self.level_names.iter().any(|(other, _)| other == name) {
            "is in `[vars]` already"
        } else if !is_a_name {
            "cannot stand in an expression, whose names have only letters, digits and `_`"
        } else {
            return;
        };
        self.loader.report(Problem::new(span, format!("`{name}` {cause}")).with_help("choose another name"));
    }

    fn add_state_name(&mut self, name: &str, table: &StateTable, span: Span) {
        let names = Names::new(&self.level_names, 0, &[]);
        let key = |key| Key::new(key).within(limits::STATE);
        let entry = StateName {
            name: name.to_owned(),
            start: self.or(key("start"), &table.start, &names, 0.0),
            least: self.optional(key("least"), &table.least, &names),
            most: self.optional(key("most"), &table.most, &names),
            label: table.show.as_ref().map(|label| self.shown(label)),
            is_kept: value_of(&table.keep).unwrap_or_default(),
        };
        let [least, most] =
            [&entry.least, &entry.most].map(|bound| bound.as_ref().and_then(Formula::constant));
        let start = entry.start.constant().filter(|_| table.start.is_some());
        let is_above = |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| a > b);
        if is_above(least, most) {
            self.loader
                .report(Problem::new(span, format!("the `least` of `{name}` is more than its `most`")));
        } else if is_above(least, start) || is_above(start, most) {
            let message = format!("`start` is out of bounds, so `{name}` starts at the nearest of them");
            self.loader.report(Problem::warning(entry.start.span, message));
        }
        let earlier = &self.program.state;
        let quotas = [
            (
                "show",
                entry.label.is_some(),
                earlier.iter().flat_map(|other| &other.label).count(),
                limits::SHOWN_NAMES,
            ),
            ("keep", entry.is_kept, earlier.iter().filter(|other| other.is_kept).count(), limits::KEPT_NAMES),
        ];
        for (key, is_written, used, most) in quotas {
            if is_written && used == most {
                self.loader.report(Problem::new(span, format!("at most {most} names may have `{key}`")));
            }
        }
        self.program.state.push(entry);
    }

    /// The names of an included file may be there for other levels.
    pub fn warn_of_unused_state(&mut self) {
        let entries = self.file.state.iter().flatten().zip(&self.program.state).zip(live::STATE..);
        for (((name, At { span, .. }), entry), index) in entries {
            let is_used = self.used_live_names >> index & 1 == 1 || entry.label.is_some() || entry.is_kept;
            if !is_used && self.loader.sources.containing(*span).offset == 0 {
                self.loader.report(Problem::warning(*span, format!("nothing reads or changes `{name}`")));
            }
        }
    }
}
