//! One saved file, which is never overwritten unless it was understood.

use std::path::{Path, PathBuf};

use super::save_file::{self, Reading, SaveFile};
use super::toml_update;
use crate::platform::host::print_error;
use crate::platform::storage;
use crate::words::say;

pub const MOST_BYTES: usize = 16 << 20;

/// Reads as its contents.
pub struct Saved<T> {
    contents: T,
    /// It lies beside the usual one, if a newer release has written that.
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
        let outcome = saved.refresh().map(|newer| saved.contents = newer.unwrap_or_default());
        saved.report(outcome);
        saved
    }

    /// Applies `change` on top of whatever an editor or a second game has saved meanwhile, and saves that.
    /// If the disk fails, the change still holds until the game ends.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let _lock = self.path.parent().map(storage::lock);
        let refreshed = self.refresh().map(|newer| self.take_up(newer));
        let result = change(&mut self.contents);
        let outcome = refreshed.and_then(|()| self.write());
        self.report(outcome);
        result
    }

    /// Takes up what a second game has saved meanwhile. Any fault is left for the next change to deal with.
    pub fn catch_up(&mut self) {
        if let Ok(Some(bytes)) = storage::read(&self.path, MOST_BYTES)
            && Some(&bytes) != self.on_disk.as_ref()
            && let Reading { contents: contents @ Some(_), newer_format: None, .. } = save_file::read(&bytes)
            // An editor empties a file before it fills it.
            && !bytes.is_empty()
        {
            self.take_up(contents);
            self.on_disk = Some(bytes);
        }
    }

    fn take_up(&mut self, newer: Option<T>) {
        if let Some(mut newer) = newer {
            newer.keep_own(&self.contents);
            self.contents = newer;
        }
    }

    /// What has gone wrong since the last call, in a sentence for the player.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Returns what the file holds, if that has changed. After this has succeeded, the file is safe to write.
    fn refresh(&mut self) -> Result<Option<T>, String> {
        let bytes = storage::read(&self.path, MOST_BYTES)
            .map_err(|cause| say!("file-unreadable", cause = cause.to_string()))?;
        let Some(changed) = bytes.as_deref().filter(|_| bytes != self.on_disk) else {
            self.on_disk = bytes;
            return Ok(None);
        };
        let Reading { contents, newer_format, faults } = save_file::read(changed);
        if let Some(format) = newer_format {
            self.step_aside(format);
            return Ok(self.refresh()?.or(contents));
        }
        if contents.is_none() {
            self.set_aside(&faults[0])?;
            return Ok(None);
        }
        if let [first, others @ ..] = &faults[..] {
            self.warn(say!(
                "file-has-mistakes",
                file = T::FILE_NAME,
                first = first.to_string(),
                more = others.len()
            ));
        }
        self.on_disk = bytes;
        Ok(contents)
    }

    /// Leaves a newer release's file to that release, and goes on in one beside it.
    fn step_aside(&mut self, format: u32) {
        self.path.add_extension(format!("format-{}", T::NEWEST_FORMAT));
        self.on_disk = None;
        if !storage::exists(&self.path) {
            let (name, own) = (T::FILE_NAME, self.path.display());
            self.warn(say!(
                "file-is-newer",
                file = name.to_string(),
                format = format.to_string(),
                own = own.to_string()
            ));
        }
    }

    fn set_aside(&mut self, fault: &str) -> Result<(), String> {
        let mut names = (1..).map(|number| self.path.with_added_extension(format!("aside-{number}")));
        let aside = names.find(|path| !storage::exists(path)).expect("the numbers do not end");
        storage::rename(&self.path, &aside)
            .map_err(|cause| say!("file-immovable", fault = fault.to_string(), cause = cause.to_string()))?;
        self.warn(say!(
            "file-set-aside",
            file = T::FILE_NAME,
            fault = fault.to_string(),
            aside = aside.display().to_string()
        ));
        self.on_disk = None;
        Ok(())
    }

    fn write(&mut self) -> Result<(), String> {
        let mut text = save_file::to_text(&self.contents);
        if let Some(old) = self.on_disk.as_deref().filter(|_| T::IS_TOML) {
            let (old, _, is_malformed) = encoding_rs::UTF_8.decode(old);
            match toml_update::update(&old, &text).filter(|_| !is_malformed) {
                Some(updated) => text = updated,
                None => self.set_aside("its good keys are saved anew")?,
            }
        }
        storage::write(&self.path, text.as_bytes())
            .map_err(|cause| say!("file-unwritable", cause = cause.to_string()))?;
        self.on_disk = Some(text.into_bytes());
        Ok(())
    }

    fn report(&mut self, outcome: Result<(), String>) {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let (Err(fault), false) = (outcome, was_failing) {
            self.warn(say!("file-is-failing", file = self.path.display().to_string(), fault = fault));
        }
    }

    /// It goes to standard error at once, since there may never be another frame to show it in.
    fn warn(&mut self, message: String) {
        print_error(format_args!("warning: {message}"));
        self.warning = Some(message);
    }
}
