//! `extends`: a definition takes from another every key that it does not set itself.

use toml::de::{DeTable, DeValue};

use crate::level::loader::Loader;
use crate::level::{Problem, Span, limits};

pub fn inherit_all(loader: &mut Loader, kind: &str, definitions: &mut DeTable) {
    let written = definitions.clone();
    let mut copied_bytes = 0;
    for (name, definition) in definitions.iter_mut() {
        let DeValue::Table(table) = definition.get_mut() else { continue };
        for base in loader.ok(ancestors(kind, name.get_ref(), &written)).unwrap_or_default() {
            copied_bytes += weight(base);
            if copied_bytes > limits::TOTAL_BYTES {
                let message =
                    format!("`extends` copies more than the limit of {} MiB", limits::TOTAL_BYTES >> 20);
                return loader.report(Problem::new(name.span().into(), message));
            }
            inherit(table, base);
        }
        if loader.has_given_up() {
            return;
        }
    }
}

/// What `name` extends, nearest first.
fn ancestors<'a, 't>(kind: &str, name: &str, all: &'a DeTable<'t>) -> Result<Vec<&'a DeTable<'t>>, Problem> {
    let table_of = |name: &str| all.get(name).and_then(|definition| definition.get_ref().as_table());
    let mut chain = Vec::new();
    let mut current = table_of(name);
    while let Some(written) = current.and_then(|table| table.get("extends")) {
        let (span, Some(base)) = (Span::from(written.span()), written.get_ref().as_str()) else { break };
        if base == name {
            return Err(Problem::new(span, format!("{kind} `{name}` extends itself in a cycle")));
        }
        if chain.len() == limits::NESTING {
            return Err(Problem::new(
                span,
                format!("`extends` goes deeper than the limit of {}", limits::NESTING),
            ));
        }
        current = table_of(base);
        let known = || all.keys().map(|key| key.get_ref().as_ref());
        chain.push(current.ok_or_else(|| Problem::unknown(span, kind, base, known()))?);
    }
    Ok(chain)
}

/// Tables such as `vars` are merged name by name; lists such as `steps` are taken whole or not at all.
fn inherit<'t>(table: &mut DeTable<'t>, base: &DeTable<'t>) {
    for (key, value) in base {
        match (table.get_mut(key).map(|ours| ours.get_mut()), value.get_ref()) {
            (None, _) => drop(table.insert(key.clone(), value.clone())),
            (Some(DeValue::Table(ours)), DeValue::Table(theirs)) => inherit(ours, theirs),
            _ => {}
        }
    }
}

/// About as many bytes as the table takes to write, and more for each table inside, which is dear to copy.
fn weight(table: &DeTable) -> usize {
    fn of_value(value: &DeValue) -> usize {
        match value {
            DeValue::Table(table) => 128 + weight(table),
            DeValue::Array(items) => 8 + items.iter().map(|item| of_value(item.get_ref())).sum::<usize>(),
            scalar => 8 + scalar.as_str().map_or(0, str::len),
        }
    }
    table.iter().map(|(key, value)| key.get_ref().len() + of_value(value.get_ref())).sum()
}
