//! Files in the browser's database, by their paths. Each function does as its namesake for a disk.
//!
//! The page holds them all in memory and saves behind the game's back, so nothing here waits or fails: it is
//! the page that tells the player of a store that is full.

use std::collections::BTreeSet;
use std::io::{self, Cursor, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Folders;
use crate::platform::page;

pub const HAS_OPEN_FOLDERS: bool = false;

static SETTINGS_FOLDER: OnceLock<PathBuf> = OnceLock::new();

impl Folders {
    pub fn of_user() -> Self {
        Self { settings: SETTINGS_FOLDER.get().cloned().unwrap_or_default(), data: PathBuf::new() }
    }
}

/// Gives each format of the settings a folder of its own, since all games on a host such as itch.io share one
/// database, whatever their releases. A format's file starts as a copy of the latest earlier one.
pub fn keep_settings_apart(file_name: &str, format: u32) {
    let folder_of = |format: u32| PathBuf::from(format!("settings/{format}"));
    let own = SETTINGS_FOLDER.get_or_init(|| folder_of(format)).join(file_name);
    // Release 0.1 keeps its file in no folder.
    let mut earlier = (1..format).rev().map(folder_of).chain([PathBuf::new()]);
    if !exists(&own)
        && let Some(bytes) = earlier.find_map(|folder| whole(&folder.join(file_name)))
    {
        write(&own, &bytes).ok();
    }
}

fn whole(path: &Path) -> Option<Vec<u8>> {
    page::send("readFile", &path.to_string_lossy(), &[])
}

fn all_files() -> impl Iterator<Item = PathBuf> {
    page::ask::<BTreeSet<PathBuf>>("listFiles").into_iter().flatten()
}

pub fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = whole(path);
    bytes.iter_mut().for_each(|bytes| bytes.truncate(most));
    Ok(bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::send("writeFile", &path.to_string_lossy(), bytes);
    Ok(())
}

/// Each flush replaces the whole file.
pub struct Output {
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        write(&self.path, self.bytes.get_ref())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

pub fn replace<T>(path: &Path, begin: impl FnOnce(Output) -> io::Result<T>) -> io::Result<T> {
    begin(Output { path: path.to_owned(), bytes: Cursor::default() })
}

pub struct Lock;

pub fn lock(_: &Path) -> Lock {
    Lock
}

/// A folder is only the start of its files' paths.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub bytes: u64,
    checksum: u32,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    whole(path).map(|bytes| Stamp { bytes: bytes.len() as u64, checksum: crc32fast::hash(&bytes) })
}

pub fn exists(path: &Path) -> bool {
    all_files().any(|file| file.starts_with(path))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &whole(from).ok_or(ErrorKind::NotFound)?).and_then(|()| remove(from))
}

pub fn remove(path: &Path) -> io::Result<()> {
    page::tell("removeFile", &path.to_string_lossy());
    Ok(())
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    all_files().filter(|file| file.parent() == Some(folder)).collect()
}

pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let child = |file: PathBuf| Some(folder.join(file.parent()?.strip_prefix(folder).ok()?.iter().next()?));
    all_files().filter_map(child).collect::<BTreeSet<_>>().into_iter().collect()
}
