//! The starting of an emitter, a unit or a boss, and the names that it is handed.

use std::collections::BTreeSet;

use super::compiler::{Compiler, Instance, Starter};
use super::names::Names;
use crate::level::expr::Formula;
use crate::level::format::{At, Choice, Key, Name, NameTable, Number};
use crate::level::program::{Call, Definition, Emit, Kind};
use crate::level::{Problem, bulletml, limits, slot};

pub struct EmitKeys<'a> {
    pub emit: &'a Option<Choice>,
    pub pick: &'a Option<Number>,
    pub with: &'a Option<NameTable>,
}

impl<'a> Compiler<'a> {
    pub fn emit(&mut self, keys: EmitKeys, usual_pick: Option<Formula>, names: &Names) -> Option<Emit> {
        self.refuse_stray_with(keys.with, keys.emit, "an `emit`");
        let calls = self.choices(keys.emit, |this, name| this.call(Kind::Emitter, name, keys.with, names));
        let pick =
            self.optional(Key::new("pick"), keys.pick, names).or(usual_pick).filter(|_| calls.len() > 1);
        (!calls.is_empty()).then_some(Emit { calls, pick })
    }

    /// Compiles the starting of `name`, whose `with` table may use `names`.
    pub fn call(&mut self, kind: Kind, name: &Name, with: &Option<NameTable>, names: &Names) -> Call {
        let given =
            self.assign_slots(with, slot::HANDED, limits::WITH_NAMES).into_iter().map(|(name, _)| name);
        let given = Vec::from_iter(given);
        let Some(received) = self.received(kind, name, &given) else { return Call::default() };
        let slots = slots_among(&received, given.iter(), slot::HANDED);
        let with = self.definitions(with, &slots, names);
        let Some(target) = self.target(kind, name) else { return Call::default() };
        let instance = Instance { kind, name: target, received };
        self.expect_to_be_read(&instance, &with, slot::HANDED);
        Call { target: self.request(instance, name), with }
    }

    /// Returns the names that a definition receives if it is `given` some, in alphabetical order, unless they are too many.
    pub fn received(&mut self, kind: Kind, name: &Name, given: &[String]) -> Option<Vec<String>> {
        let params = self.params_of(kind, name).iter().flat_map(|table| table.keys());
        let all = BTreeSet::from_iter(params.take(limits::WITH_NAMES + 1).chain(given));
        if all.len() > limits::WITH_NAMES {
            let span = self.params_of(kind, name).as_ref().map_or(name.span, |table| table.span);
            let message = format!("`params` and `with` are limited to {} names together", limits::WITH_NAMES);
            self.loader.report(Problem::new(span, message));
            return None;
        }
        Some(all.into_iter().cloned().collect())
    }

    fn params_of(&self, kind: Kind, name: &str) -> &'a Option<NameTable> {
        let params = match kind {
            Kind::Emitter => self.file.emitter.as_ref().and_then(|all| Some(&all.get(name)?.params)),
            Kind::Unit => self.file.unit.as_ref().and_then(|all| Some(&all.get(name)?.params)),
            Kind::Boss | Kind::Scene => None,
        };
        params.unwrap_or(&None)
    }

    /// Compiles the `params` of an instance, which may use its `names`.
    pub fn params(&mut self, instance: &Instance, names: &Names) -> Vec<Definition> {
        let table = self.params_of(instance.kind, &instance.name);
        let slots =
            slots_among(&instance.received, table.iter().flat_map(|table| table.keys()), slot::RECEIVED);
        let outer = names.without_own(&slots);
        let params = self.definitions(table, &slots, &outer);
        self.expect_to_be_read(instance, &params, slot::RECEIVED);
        params
    }

    /// Notes the names that no other of the same table reads, and so the instance should.
    fn expect_to_be_read(&mut self, instance: &Instance, table: &[Definition], first_slot: usize) {
        let read_within = table.iter().fold(0, |all, definition| all | definition.value.reads);
        for Definition { slot, value } in
            table.iter().filter(|definition| read_within >> definition.slot & 1 == 0)
        {
            let name = At { value: instance.received[slot - first_slot].clone(), span: value.span };
            self.handed.extend((self.starter == Starter::Level).then(|| (instance.clone(), name)));
        }
    }

    /// Returns the name of a definition, or the path of a BulletML file.
    fn target(&mut self, kind: Kind, name: &Name) -> Option<String> {
        let target = if self.is_defined(kind, name) {
            Ok(name.value.clone())
        } else if kind == Kind::Emitter && bulletml::is_bulletml(name) {
            self.loader.resolve(name)
        } else if self.has_given_up() {
            return None;
        } else {
            Err(Problem::unknown(
                name.span,
                kind.into(),
                name,
                self.defined(kind).into_iter().map(|(name, _)| name),
            ))
        };
        self.loader.ok(target)
    }

    /// `what` names the key that `receiver` is.
    pub fn refuse_stray_with<T>(&mut self, with: &Option<NameTable>, receiver: &Option<T>, what: &str) {
        if let (Some(with), None) = (with, receiver) {
            self.loader.report(Problem::new(with.span, format!("`with` needs {what} to hand its names to")));
        }
    }
}

/// Gives each of `names` the slot that its place among those that are `received` calls for.
fn slots_among<'n>(
    received: &[String],
    names: impl Iterator<Item = &'n String>,
    first_slot: usize,
) -> Vec<(String, usize)> {
    names.filter_map(|name| Some((name.clone(), first_slot + received.binary_search(name).ok()?))).collect()
}
