//! What a saved file holds, to its text and back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::level::document::remove_entry_at;
use crate::level::{limits, plain_words, printable};

/// A file has a key `format` and refuses unknown keys, so that nothing is dropped in silence.
pub trait SaveFile: Default + Serialize + DeserializeOwned {
    const FILE_NAME: &str;
    /// A release that adds a key raises it, and goes on reading the older ones.
    const NEWEST_FORMAT: u32;
    /// People edit a TOML file, so a mistake in one costs only its key. Otherwise it is JSON, and is read whole or not at all.
    const IS_TOML: bool = false;

    /// Takes back from `own` whatever a second game's change must not do to this one.
    fn keep_own(&mut self, _own: &Self) {}
}

pub struct Reading<T> {
    /// `None` if nothing could be made of the file.
    pub contents: Option<T>,
    /// The file's format, if it is one that this release does not know.
    pub newer_format: Option<u32>,
    /// What is wrong with each part that was left out.
    pub faults: Vec<String>,
}

pub fn read<T: SaveFile>(bytes: &[u8]) -> Reading<T> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let mut reading = if T::IS_TOML { read_toml(&text) } else { read_json(&text) };
    if is_malformed {
        reading.faults.insert(0, "it is not UTF-8 text".into());
        reading.contents.take_if(|_| !T::IS_TOML);
    }
    reading
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Header {
    fn newer_than<T: SaveFile>(self) -> Option<u32> {
        (self.format > T::NEWEST_FORMAT).then_some(self.format)
    }
}

fn read_json<T: SaveFile>(text: &str) -> Reading<T> {
    let newer_format = serde_json::from_str(text).ok().and_then(Header::newer_than::<T>);
    match serde_json::from_str(text) {
        Ok(contents) => {
            Reading { contents: newer_format.is_none().then_some(contents), newer_format, faults: Vec::new() }
        }
        Err(error) => Reading { contents: None, newer_format, faults: vec![plain_words(&error.to_string())] },
    }
}

fn read_toml<T: SaveFile>(text: &str) -> Reading<T> {
    let mut faults = Vec::new();
    let text = without_bad_lines(text, &mut faults);
    let mut table = DeTable::parse_recoverable(&text).0.into_inner();
    let newer_format = Header::deserialize(deserializer(&table)).ok().and_then(Header::newer_than::<T>);
    for _ in 0..limits::ERRORS {
        let error = match T::deserialize(deserializer(&table)) {
            Ok(contents) => return Reading { contents: Some(contents), newer_format, faults },
            Err(error) => error,
        };
        faults.push(explain(&error, &text));
        if remove_entry_at(&mut table, error.span().unwrap_or_default().into()).is_none() {
            break;
        }
    }
    Reading { contents: None, newer_format, faults }
}

/// Empties each line that is not TOML, since the parser's own recovery also loses the lines after it.
fn without_bad_lines(text: &str, faults: &mut Vec<String>) -> String {
    let mut lines = Vec::from_iter(text.lines());
    loop {
        let text = lines.join("\n");
        let Err(error) = DeTable::parse(&text) else { return text };
        faults.push(explain(&error, &text));
        let bad_line = std::mem::take(&mut lines[line_index(&error, &text)]);
        if bad_line.is_empty() || faults.len() == limits::ERRORS {
            return text;
        }
    }
}

fn line_index(error: &toml::de::Error, text: &str) -> usize {
    let before = text.bytes().take(error.span().map_or(0, |span| span.start));
    before.filter(|&byte| byte == b'\n').count()
}

fn explain(error: &toml::de::Error, text: &str) -> String {
    let message = plain_words(error.message());
    // The list of all known keys would bury the message.
    let message = message.split(", expected one of").next().unwrap_or_default();
    format!("{} at line {}", printable(message), line_index(error, text) + 1)
}

fn deserializer<'t>(table: &DeTable<'t>) -> Deserializer<'t> {
    Deserializer::from(Spanned::new(0..0, table.clone()))
}

pub fn to_text<T: SaveFile>(contents: &T) -> String {
    match T::IS_TOML {
        true => toml::to_string(contents).expect("the contents suit TOML"),
        false => serde_json::to_string_pretty(contents).expect("the contents suit JSON") + "\n",
    }
}

/// Gives what a file with some bytes holds once the game has saved it again, or why it would be set aside.
pub type Resaver = fn(&[u8]) -> Result<String, String>;

pub fn resave<T: SaveFile>(bytes: &[u8]) -> Result<String, String> {
    let Reading { contents, faults, .. } = read::<T>(bytes);
    contents.map(|contents| to_text(&contents)).ok_or_else(|| faults.join("; "))
}
