//! TOML text to one [`LevelFile`], with every misshapen key reported.
//!
//! `include` and `extends` are merges of raw tables, done before any key has a type, so that neither needs a
//! list of keys.

mod extends;
mod include;
mod syntax;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};
use typed_arena::Arena;

pub use self::syntax::{decode, parse};
use super::format::LevelFile;
use super::loader::Loader;
use super::{Problem, Span, limits, plain_words};

pub fn read(loader: &mut Loader, path: &str, bytes: &[u8]) -> Option<LevelFile> {
    let texts = Arena::new();
    let mut table = parse(loader, &texts, path, bytes)?;
    include::merge_all(loader, &texts, &mut table, &mut vec![path.to_owned()]);
    for kind in ["emitter", "unit"] {
        if let Some(DeValue::Table(definitions)) = table.get_mut(kind).map(Spanned::get_mut) {
            extends::inherit_all(loader, kind, definitions);
        }
    }
    // Going on would report as missing whatever the unread file or the unknown base defines.
    if loader.has_errors() { None } else { typed(loader, table) }
}

/// Reads a file that includes no others, such as a ship's.
pub fn read_plain<T: DeserializeOwned>(loader: &mut Loader, path: &str, bytes: &[u8]) -> Option<T> {
    let texts = Arena::new();
    let mut table = parse(loader, &texts, path, bytes)?;
    table.remove("format");
    typed(loader, table)
}

/// Serde stops at its first error, so each bad key is reported, taken out, and the rest read again.
fn typed<T: DeserializeOwned>(loader: &mut Loader, mut table: DeTable) -> Option<T> {
    let mut removed = Vec::<Span>::new();
    let mut has_lost_a_table = false;
    for _ in 0..limits::ERRORS {
        let error = match T::deserialize(Deserializer::from(Spanned::new(0..0, table.clone()))) {
            // Going on without a table would report every use of it too.
            Ok(file) => return (!has_lost_a_table).then_some(file),
            Err(error) => error,
        };
        let span = Span::from(error.span().unwrap_or_default());
        let key = remove_entry_at(&mut table, span);
        let misses_a_key = error.message().starts_with("missing field");
        let misses_a_removed_key = misses_a_key && !removed.is_empty();
        has_lost_a_table |= misses_a_key;
        if !misses_a_removed_key {
            loader.report(explain(span, key.as_deref(), error.message()));
        }
        key?;
        removed.push(span);
    }
    None
}

/// Serde's message in the format's own words. It quotes first the word that it met, then those that it knows.
fn explain(span: Span, key: Option<&str>, message: &str) -> Problem {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let message = plain_words(message);
    match (quoted.next(), key) {
        (Some(word), _) if message.starts_with("unknown key") => Problem::unknown(span, "key", word, quoted),
        (Some(word), _) if message.starts_with("unknown variant") => {
            Problem::unknown(span, "word", word, quoted)
        }
        (_, Some(key)) if message.ends_with("table, expected a list") => {
            Problem::new(span, format!("`{key}` must be a list"))
                .with_help(format!("give each entry's heading two pairs of brackets, as in `[[{key}]]`"))
        }
        (_, Some(key)) => Problem::new(span, format!("`{key}`: {message}")),
        (_, None) => Problem::new(span, message),
    }
}

/// Takes out the innermost entry that lies at `span`, and returns its key.
pub fn remove_entry_at(table: &mut DeTable, span: Span) -> Option<String> {
    let is_at = |other: std::ops::Range<usize>| Span::from(other) == span;
    for (key, value) in table.iter_mut() {
        if let Some(inner) = remove_within(value.get_mut(), span) {
            return Some(inner);
        }
        let holds_it = value.get_ref().as_array().is_some_and(|items| items.iter().any(|i| is_at(i.span())));
        if is_at(key.span()) || is_at(value.span()) || holds_it {
            let key = key.get_ref().to_string();
            table.remove(key.as_str());
            return Some(key);
        }
    }
    None
}

fn remove_within(value: &mut DeValue, span: Span) -> Option<String> {
    match value {
        DeValue::Table(table) => remove_entry_at(table, span),
        DeValue::Array(items) => items.iter_mut().find_map(|item| remove_within(item.get_mut(), span)),
        _ => None,
    }
}
