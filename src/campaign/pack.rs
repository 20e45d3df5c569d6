//! A game's folder as one zip file. A pack may be a stranger's, so it is unpacked only into memory, and within limits.

use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use zip::read::ZipFile;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::level::{Bundle, Error, Folder, GAME_FILE, resolve};
use crate::platform::storage;

/// A pack of this name beside the program, or beside the page, is played in place of Seaglow.
pub const FILE_NAME: &str = "game.zip";

pub const MOST_BYTES: usize = 128 << 20;
pub const MOST_UNPACKED_BYTES: u64 = 256 << 20;
pub const MOST_ENTRIES: usize = 4_096;

pub fn is_zip(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06")
}

pub fn is_named_zip(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// Whether a file on a disk is named or begins as a zip file does. A pipe is not looked into, which would empty it.
pub fn is_pack(path: &Path) -> bool {
    is_named_zip(path)
        || path.is_file() && storage::read(path, 4).is_ok_and(|start| is_zip(&start.unwrap_or_default()))
}

pub fn open(path: &Path) -> Result<Folder, Error> {
    let name = path.display().to_string();
    match storage::read(path, MOST_BYTES + 1) {
        Ok(Some(bytes)) => unpack(&name, &bytes),
        Ok(None) => Err(cannot_open(&name, "there is no such file")),
        Err(cause) => Err(cannot_open(&name, &cause.to_string())),
    }
}

/// `name` is the file's, for messages.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Folder, Error> {
    let read = || {
        let (files, has_unreadable_names) = read_entries(bytes)?;
        Ok(Folder::Pack {
            name: name.into(),
            files: Arc::new(within_game_folder(files)?),
            has_unreadable_names,
        })
    };
    read().map_err(|cause: String| cannot_open(name, &cause))
}

fn cannot_open(name: &str, cause: &str) -> Error {
    Error::plain(format!("cannot open the pack {name}: {cause}"))
}

/// Returns the files, and whether any of their names is not UTF-8.
fn read_entries(bytes: &[u8]) -> Result<(Bundle, bool), String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20));
    }
    let damaged = |cause| format!("it is not a zip file, or is damaged ({cause})");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MOST_ENTRIES {
        return Err(format!("it has {} entries, and the limit is {MOST_ENTRIES}", archive.len()));
    }
    // Nothing is unpacked until every entry has been looked at.
    let (mut wanted, mut unpacked_bytes) = (Vec::new(), 0u64);
    let mut has_unreadable_names = false;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        if let Some(path) = path_of(&entry)? {
            unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
            has_unreadable_names |= str::from_utf8(entry.name_raw()).is_err();
            wanted.push((index, path));
        }
    }
    if unpacked_bytes > MOST_UNPACKED_BYTES {
        return Err(format!("it unpacks to more than the limit of {} MiB", MOST_UNPACKED_BYTES >> 20));
    }
    let read = |(index, path): (usize, String)| {
        let unreadable = |cause: &dyn std::fmt::Display| format!("`{path}` cannot be unpacked ({cause})");
        let entry = archive.by_index(index).map_err(|cause| unreadable(&cause))?;
        let (size, mut contents) = (entry.size(), Vec::new());
        entry.take(size + 1).read_to_end(&mut contents).map_err(|cause| unreadable(&cause))?;
        if contents.len() as u64 > size {
            return Err(unreadable(&"it is larger than it says"));
        }
        Ok((path, contents.into()))
    };
    Ok((wanted.into_iter().map(read).collect::<Result<_, _>>()?, has_unreadable_names))
}

/// `None` for a folder, and for what macOS adds to a zip file.
fn path_of(entry: &ZipFile<impl Read>) -> Result<Option<String>, String> {
    // macOS and others write UTF-8 without setting the flag that says so.
    let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
    // No level can name a file with a colon, but one may lie beside the game, or be the folder around it.
    let path = resolve("", &name.replace(':', "\u{ff1a}"));
    let is_on_a_drive = matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let path =
        path.filter(|_| !is_on_a_drive).ok_or_else(|| format!("the entry `{name}` leaves the pack"))?;
    let is_added_by_macos = |part: &str| ["__MACOSX", ".DS_Store"].contains(&part) || part.starts_with("._");
    if entry.is_dir() || path.split('/').any(is_added_by_macos) {
        Ok(None)
    } else if entry.is_symlink() {
        Err(format!("the entry `{name}` is a link, which a pack may not hold"))
    } else if entry.encrypted() {
        Err(format!("the entry `{name}` needs a password, which a pack may not"))
    } else {
        Ok(Some(path))
    }
}

/// The game is the folder that holds the outermost `game.toml`, however many others enclose it.
fn within_game_folder(files: Bundle) -> Result<Bundle, String> {
    let folder_of = |path: &String| {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        name.eq_ignore_ascii_case(GAME_FILE).then(|| (folder.matches('/').count(), folder.to_owned()))
    };
    let mut folders = Vec::from_iter(files.keys().filter_map(folder_of));
    folders.sort();
    match &folders[..] {
        [] => Err(format!("it has no {GAME_FILE}, so it is not a game")),
        [(depth, one), (same, other), ..] if depth == same => {
            Err(format!("it holds more than one game: `{one}` and `{other}`"))
        }
        [(_, folder), ..] => {
            let within = |(path, bytes): (String, _)| Some((path.strip_prefix(folder)?.to_owned(), bytes));
            Ok(files.into_iter().filter_map(within).collect())
        }
    }
}

/// The same files give the same bytes, since no date is stored.
pub fn zip(files: &Bundle) -> std::io::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, SimpleFileOptions::default())?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
