//! One file's bytes to a raw table.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use typed_arena::Arena;

use crate::level::format::FORMAT_VERSION;
use crate::level::loader::{BACKSLASH_HELP, Loader};
use crate::level::{Problem, Span, limits};

/// Returns a file's text, and the offset of its spans.
pub fn decode(loader: &mut Loader, path: &str, bytes: &[u8]) -> Option<(String, usize)> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let offset = loader.add_source(path, &text);
    if is_malformed {
        let place = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let problem = Problem::new(shift(place..place, offset).into(), "this is not UTF-8 text");
        loader.report(problem.with_help("save the file as UTF-8"));
    }
    (!is_malformed).then(|| (text.into_owned(), offset))
}

/// The table borrows its text from `texts`. Its spans still name this file after it is merged with others.
pub fn parse<'t>(
    loader: &mut Loader,
    texts: &'t Arena<String>,
    path: &str,
    bytes: &[u8],
) -> Option<DeTable<'t>> {
    let (text, offset) = decode(loader, path, bytes)?;
    let text = texts.alloc(text);
    let (table, errors) = DeTable::parse_recoverable(text);
    let table = shift_table(table.into_inner(), offset);
    // A later format may have any keys: its number is the one thing worth saying about it.
    loader.ok(check_version(&table))?;
    let mut last_line = 0;
    for error in errors.iter().take(limits::ERRORS) {
        let span = shift(error.span().unwrap_or_default(), offset).into();
        let line = loader.sources.place(span).line;
        if std::mem::replace(&mut last_line, line) != line {
            loader.report(explain(span, error.message()));
        }
    }
    errors.is_empty().then_some(table)
}

/// To TOML, a formula without its quotes is a broken number.
fn explain(span: Span, message: &str) -> Problem {
    let is_bad_value = ["invalid float", "invalid integer", "invalid boolean"]
        .iter()
        .any(|start| message.starts_with(start));
    match is_bad_value {
        true => Problem::new(span, "this is not a number")
            .with_help("put a formula or a time in quotes, as in \"n * 2\" or \"1.5s\""),
        false if message.contains("escape") || message.contains("unicode value") => {
            Problem::new(span, message).with_help(BACKSLASH_HELP)
        }
        false => Problem::new(span, message),
    }
}

fn check_version(table: &DeTable) -> Result<(), Problem> {
    let Some(format) = table.get("format") else { return Ok(()) };
    let message = match f64::deserialize(ValueDeserializer::from(format.clone())) {
        Ok(version) if version == f64::from(FORMAT_VERSION) => return Ok(()),
        Ok(version) if version > f64::from(FORMAT_VERSION) => {
            format!("this file is format {version}, and this Seaglow reads only format {FORMAT_VERSION}")
        }
        _ => format!("`format` must be {FORMAT_VERSION}"),
    };
    Err(Problem::new(format.span().into(), message))
}

fn shift(span: Range<usize>, offset: usize) -> Range<usize> {
    span.start + offset..span.end + offset
}

fn shift_table(table: DeTable<'_>, offset: usize) -> DeTable<'_> {
    let entries = table.into_iter();
    entries
        .map(|(key, value)| {
            (Spanned::new(shift(key.span(), offset), key.into_inner()), shift_value(value, offset))
        })
        .collect()
}

fn shift_value(value: Spanned<DeValue<'_>>, offset: usize) -> Spanned<DeValue<'_>> {
    let span = shift(value.span(), offset);
    let shifted = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(shift_table(table, offset)),
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| shift_value(item, offset)).collect())
        }
        scalar => scalar,
    };
    Spanned::new(span, shifted)
}
