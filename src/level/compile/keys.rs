//! Single keys: numbers, tables of names, sprites and colours. A bad one is reported and stood in for.

use strum::VariantNames;

use super::compiler::{Compiler, Starter};
use super::names::Names;
use crate::level::catalogue::Color;
use crate::level::error::printable;
use crate::level::expr::{Expr, Formula};
use crate::level::format::{At, Choice, Key, Name, NameTable, Number, Numeric};
use crate::level::looks::{self, Look, Tint};
use crate::level::program::Definition;
use crate::level::{Problem, Span, limits};

pub fn constant(value: f64) -> Formula {
    Formula::implied(Expr::Constant(value))
}

impl Compiler<'_> {
    pub fn optional(&mut self, key: Key, number: &Option<Number>, names: &Names) -> Option<Formula> {
        number.as_ref().map(|number| self.formula(key, number, names))
    }

    pub fn or(&mut self, key: Key, number: &Option<Number>, names: &Names, default: f64) -> Formula {
        self.optional(key, number, names).unwrap_or_else(|| constant(default))
    }

    pub fn formula(&mut self, key: Key, number: &Number, names: &Names) -> Formula {
        if self.has_given_up() {
            return constant(1.0);
        }
        let expr = match &number.value {
            Numeric::Literal(value) => Ok(Expr::Constant(*value)),
            Numeric::Expression(text) => {
                self.total_terms += text.len() as u64 / 4;
                self.parse(text, number.span, names)
            }
        };
        let formula = expr.and_then(|expr| Formula::new(expr, key.name, number.span, key.limit));
        let formula = self.loader.ok(formula).unwrap_or_else(|| constant(1.0));
        if self.starter == Starter::Level {
            self.program.reads |= formula.reads;
            self.program.live_reads |= formula.live_reads();
            self.program.contrasts |= formula.contrasts();
        }
        self.used_live_names |= formula.live_reads();
        self.tally.reads |= formula.reads;
        self.tally.terms += u64::from(formula.terms);
        self.total_terms += u64::from(formula.terms);
        if self.total_terms > limits::TOTAL_TERMS {
            let message = format!("the level's expressions pass the limit of {} terms", limits::TOTAL_TERMS);
            self.loader.report(Problem::new(number.span, message));
        }
        formula
    }

    /// In a definition that nothing starts, an unknown name is taken on trust.
    fn parse(&mut self, text: &str, span: Span, names: &Names) -> Result<Expr, Problem> {
        let sources = &self.loader.sources;
        let problem = match Formula::parse(text, span, sources, &|name, span| names.resolve(name, span)) {
            Err(problem) if self.starter != Starter::Level => problem,
            result => return result,
        };
        let is_open_ended = self.starter == Starter::AnotherLevel;
        let expr = Formula::parse(text, span, sources, &|name, span| match names.resolve(name, span) {
            Err(_) if is_open_ended || !names.knows_of(name) => Ok(Expr::Rank),
            result => result,
        })?;
        if !is_open_ended && problem.is_likely_slip() {
            self.loader.report(Problem { is_warning: true, ..problem.clone() });
        }
        self.guess.get_or_insert(problem);
        Ok(expr)
    }

    /// Gives the names of `table` slots from `first_slot` on, in alphabetical order, if there are at most `room`.
    pub fn assign_slots(
        &mut self,
        table: &Option<NameTable>,
        first_slot: usize,
        room: usize,
    ) -> Vec<(String, usize)> {
        match table {
            Some(table) if table.len() > room => {
                let message =
                    format!("{} names are more than the {room} that there is room for", table.len());
                self.loader.report(Problem::new(table.span, message));
                Vec::new()
            }
            _ => table.iter().flat_map(|table| table.keys().cloned()).zip(first_slot..).collect(),
        }
    }

    /// The definitions of `table`, each after those that it uses. In its own value, a name means the outer one.
    pub fn definitions(
        &mut self,
        table: &Option<NameTable>,
        slots: &[(String, usize)],
        outer: &Names,
    ) -> Vec<Definition> {
        let mut waiting = Vec::new();
        for ((name, slot), number) in slots.iter().zip(table.iter().flat_map(|table| table.values())) {
            let names =
                outer.and_own(slots.iter().filter(|(other, _)| other != name).cloned()).defining(name);
            waiting.push(Definition { slot: *slot, value: self.formula(Key::new(name), number, &names) });
        }
        let mut ordered = Vec::new();
        while let Some(first) = waiting.first() {
            let undefined = waiting.iter().fold(0u128, |all, definition| all | 1 << definition.slot);
            let Some(ready) = waiting.iter().position(|definition| definition.value.reads & undefined == 0)
            else {
                let stuck = slots
                    .iter()
                    .filter(|(_, slot)| undefined >> slot & 1 == 1)
                    .map(|(name, _)| name.as_str());
                let message = format!(
                    "these names use each other in a cycle: {}",
                    stuck.collect::<Vec<_>>().join(", ")
                );
                self.loader.report(Problem::new(first.value.span, message));
                break;
            };
            ordered.push(waiting.remove(ready));
        }
        ordered
    }

    /// The entries of a list, unless there are too many.
    pub fn entries<'l, T>(&mut self, key: &str, list: &'l Option<At<Vec<T>>>) -> &'l [T] {
        let Some(list) = list else { return &[] };
        self.total_terms += list.len() as u64;
        if list.len() > limits::LIST_ENTRIES {
            let message =
                format!("`{key}` has {} entries, past the limit of {}", list.len(), limits::LIST_ENTRIES);
            self.loader.report(Problem::new(list.span, message));
            return &[];
        }
        list
    }

    /// Words that players will read.
    pub fn shown(&mut self, text: &Name) -> String {
        self.program.texts.push(text.clone());
        printable(text)
    }

    pub fn color(&mut self, name: &Name) -> Tint {
        let tint = match name.strip_prefix('#') {
            None => name
                .parse()
                .map(|color: Color| color as Tint)
                .map_err(|_| Problem::unknown(name.span, "color", name, Color::VARIANTS.iter().copied())),
            Some(_) if self.program.looks.colors.len() > Look::SPARE => Err(Problem::new(
                name.span,
                format!("a level is limited to {} colours of its own", Look::SPARE),
            )),
            Some(_) => looks::parse_rgb(name).map(|rgb| self.program.looks.add_color(rgb)),
        };
        self.loader.ok(tint).unwrap_or_default()
    }

    /// Looks up each name of a choice. The result is empty if the key was left out.
    pub fn choices<T>(
        &mut self,
        choice: &Option<Choice>,
        mut look_up: impl FnMut(&mut Self, &Name) -> T,
    ) -> Vec<T> {
        let Some(choice) = choice else { return Vec::new() };
        let names = Some(At { value: choice.names(), span: choice.span });
        if names.as_ref().is_some_and(|names| names.is_empty()) {
            self.loader.report(Problem::new(choice.span, "this list needs at least one name"));
        }
        self.entries("the list", &names).iter().map(|name| look_up(self, name)).collect()
    }
}
