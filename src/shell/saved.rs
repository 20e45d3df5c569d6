//! One saved file, which is never overwritten unless it was understood.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::toml_update;
use crate::platform::host::print_error;
use crate::platform::storage;

pub const MOST_BYTES: usize = 16 << 20;

/// What a file holds. It has a key `format` and refuses unknown keys, so that nothing is dropped in silence.
pub trait SaveFile: Default + Serialize + DeserializeOwned {
    const FILE_NAME: &str;
    /// A release that adds a key raises it, and goes on reading the older ones.
    const NEWEST_FORMAT: u32;
    /// Otherwise it is JSON.
    const IS_TOML: bool = false;
}

/// Reads as its contents.
pub struct Saved<T> {
    contents: T,
    path: PathBuf,
    /// What the disk held when it was last read or written.
    on_disk: Option<Vec<u8>>,
    /// What the player has yet to be told.
    warning: Option<String>,
    /// Whether the last attempt to use the disk failed. Only the first failure in a row is reported.
    is_failing: bool,
}

impl<T> std::ops::Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T: SaveFile> Saved<T> {
    pub fn open(folder: &Path) -> Self {
        let path = folder.join(T::FILE_NAME);
        let mut saved =
            Self { contents: T::default(), path, on_disk: None, warning: None, is_failing: false };
        let outcome = saved.refresh();
        saved.report(outcome);
        saved
    }

    /// Applies `change` on top of whatever an editor or a second game has saved meanwhile, and saves that.
    /// If the disk fails, the change still holds until the game ends.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let refreshed = self.refresh();
        let result = change(&mut self.contents);
        let outcome = refreshed.and_then(|()| self.write());
        self.report(outcome);
        result
    }

    /// Takes up what a second game has saved meanwhile. Any fault is left for the next change to deal with.
    pub fn catch_up(&mut self) {
        if let Ok(Some(bytes)) = storage::read(&self.path, MOST_BYTES)
            && Some(&bytes) != self.on_disk.as_ref()
            && let Ok(contents) = parse(&bytes)
        {
            (self.contents, self.on_disk) = (contents, Some(bytes));
        }
    }

    /// What has gone wrong since the last call, in a sentence for the player.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// After this has succeeded, the file is safe to replace.
    fn refresh(&mut self) -> Result<(), String> {
        let bytes =
            storage::read(&self.path, MOST_BYTES).map_err(|cause| format!("cannot be read: {cause}"))?;
        match bytes.as_deref().filter(|_| bytes != self.on_disk).map(parse) {
            Some(Err(fault)) => return self.set_aside(&fault),
            Some(Ok(contents)) => self.contents = contents,
            None => {}
        }
        self.on_disk = bytes;
        Ok(())
    }

    fn set_aside(&mut self, fault: &str) -> Result<(), String> {
        let mut names = (1..).map(|number| self.path.with_added_extension(format!("aside-{number}")));
        let aside = names.find(|path| !storage::exists(path)).expect("the numbers do not end");
        storage::rename(&self.path, &aside)
            .map_err(|cause| format!("{fault}, and cannot be moved: {cause}"))?;
        self.warn(format!("{} {fault}. It has been kept as {}", T::FILE_NAME, aside.display()));
        self.on_disk = None;
        Ok(())
    }

    fn write(&mut self) -> Result<(), String> {
        let mut text = to_text(&self.contents);
        if let Some(old) = self.on_disk.as_deref().filter(|_| T::IS_TOML) {
            text = toml_update::update(&encoding_rs::UTF_8.decode(old).0, &text);
        }
        let folder = self.path.parent().map_or(Ok(()), storage::make_folder);
        folder
            .and_then(|()| storage::write(&self.path, text.as_bytes()))
            .map_err(|cause| format!("cannot be saved: {cause}"))?;
        self.on_disk = Some(text.into_bytes());
        Ok(())
    }

    fn report(&mut self, outcome: Result<(), String>) {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let (Err(fault), false) = (outcome, was_failing) {
            self.warn(format!("{} {fault}. Changes last until you quit.", self.path.display()));
        }
    }

    /// It goes to standard error at once, since there may never be another frame to show it in.
    fn warn(&mut self, message: String) {
        print_error(format_args!("warning: {message}"));
        self.warning = Some(message);
    }
}

fn to_text<T: SaveFile>(contents: &T) -> String {
    match T::IS_TOML {
        true => toml::to_string(contents).expect("the contents suit TOML"),
        false => serde_json::to_string_pretty(contents).expect("the contents suit JSON") + "\n",
    }
}

/// Gives what a file with some bytes holds once the game has saved it again, or why it would be set aside.
pub type Resaver = fn(&[u8]) -> Result<String, String>;

pub fn resave<T: SaveFile>(bytes: &[u8]) -> Result<String, String> {
    parse::<T>(bytes).map(|contents| to_text(&contents))
}

fn parse<T: SaveFile>(bytes: &[u8]) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err("is damaged (it is not UTF-8 text)".into());
    }
    match deserialize::<T, Header>(&text)?.format {
        newer if newer > T::NEWEST_FORMAT => Err(format!("is from a newer Seaglow (format {newer})")),
        _ => deserialize::<T, T>(&text),
    }
}

fn deserialize<T: SaveFile, Part: DeserializeOwned>(text: &str) -> Result<Part, String> {
    let part = match T::IS_TOML {
        true => toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            format!("{} at line {}", error.message(), before.filter(|&byte| byte == b'\n').count() + 1)
        }),
        false => serde_json::from_str(text).map_err(|error| error.to_string()),
    };
    part.map_err(|cause| format!("is damaged ({cause})"))
}
