//! `include`: another file's definitions and spawns become this file's.

use toml::de::{DeTable, DeValue};
use typed_arena::Arena;

use super::syntax;
use crate::level::format::At;
use crate::level::loader::Loader;
use crate::level::{Problem, limits};

/// `chain` holds the files that are in the middle of including others, outermost first.
pub fn merge_all<'t>(
    loader: &mut Loader,
    texts: &'t Arena<String>,
    table: &mut DeTable<'t>,
    chain: &mut Vec<String>,
) {
    // A value of the wrong shape is left for the typed reading to report.
    let names = table.get("include").and_then(|value| value.get_ref().as_array()).into_iter().flatten();
    let names: Vec<_> = names
        .filter_map(|name| Some(At { value: name.get_ref().as_str()?.to_owned(), span: name.span().into() }))
        .collect();
    for name in names {
        let merged = merge_one(loader, texts, table, chain, &name);
        loader.ok(merged);
        if loader.has_given_up() {
            return;
        }
    }
}

fn merge_one<'t>(
    loader: &mut Loader,
    texts: &'t Arena<String>,
    table: &mut DeTable<'t>,
    chain: &mut Vec<String>,
    name: &At<String>,
) -> Result<(), Problem> {
    let path = loader.resolve(name)?;
    if chain.contains(&path) {
        let cycle = chain.join(" -> ");
        return Err(Problem::new(
            name.span,
            format!("files include each other in a cycle: {cycle} -> {path}"),
        ));
    }
    if loader.bundle.contains_key(&path) {
        return Ok(());
    }
    let (_, bytes) = loader.read(name, limits::FILE_BYTES)?;
    let Some(mut included) = syntax::parse(loader, texts, &path, &bytes) else { return Ok(()) };
    chain.push(path);
    merge_all(loader, texts, &mut included, chain);
    chain.pop();

    for (key, value) in included {
        // These describe a whole level, so that a file that others include can also be played alone.
        if ["format", "name", "field", "background", "music", "loop_from", "include"]
            .contains(&key.get_ref().as_ref())
        {
            continue;
        }
        let Some(ours) = table.get_mut(&key) else {
            table.insert(key, value);
            continue;
        };
        match (ours.get_mut(), value.into_inner()) {
            (DeValue::Array(ours), DeValue::Array(theirs)) => {
                theirs.into_iter().for_each(|item| ours.push(item))
            }
            (DeValue::Table(ours), DeValue::Table(theirs)) => {
                add_definitions(loader, key.get_ref(), ours, theirs)
            }
            _ => loader
                .report(Problem::new(key.span().into(), format!("`{key}` differs in kind between files"))),
        }
    }
    Ok(())
}

fn add_definitions<'t>(loader: &mut Loader, kind: &str, ours: &mut DeTable<'t>, theirs: DeTable<'t>) {
    for (name, definition) in theirs {
        match ours.get_key_value(&name) {
            None => drop(ours.insert(name, definition)),
            Some(_) if loader.has_given_up() => return,
            Some((first, _)) => {
                let other = loader.sources.place(name.span().into());
                let problem = Problem::new(first.span().into(), format!("{kind} `{name}` is defined twice"));
                loader.report(problem.with_help(format!("the other is at {other}")));
            }
        }
    }
}
