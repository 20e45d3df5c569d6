//! Where a level's files come from. Nothing outside the level's own folder can be read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use unicode_normalization::UnicodeNormalization;

use super::cache::Cache;
use super::limits;

pub static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The file that makes a folder a game, and the folder beside it that holds the game's ships.
pub const GAME_FILE: &str = "game.toml";
pub const SHIPS_FOLDER: &str = "ships/";

/// A level's files by their paths from its folder, with forward slashes.
pub type Bundle = BTreeMap<String, Arc<[u8]>>;

/// Returns the copy of a file's contents that all its users share.
pub fn shared(bytes: &[u8]) -> Arc<[u8]> {
    static FILES: Cache<[u8]> = Cache::new();
    FILES.get_or(bytes, || bytes.into())
}

#[derive(Clone, Debug)]
pub enum Folder {
    Disk(PathBuf),
    BuiltIn,
    Memory(Bundle),
    /// A game's zip file, unpacked. `name` is that file's, for messages.
    Pack {
        name: String,
        files: Arc<Bundle>,
        /// Some names are in a code page, which a zip file does not record.
        has_unreadable_names: bool,
    },
    /// What a replay holds of a level, and where its music and sounds may be.
    Recorded {
        files: Bundle,
        audio_folders: Vec<Folder>,
    },
}

impl Folder {
    pub fn shown_path(&self, path: &str) -> String {
        match self {
            Self::Disk(folder) => folder.join(path).display().to_string(),
            Self::Pack { name, .. } => format!("{name}/{path}"),
            Self::BuiltIn | Self::Memory(_) | Self::Recorded { .. } => path.to_owned(),
        }
    }

    /// Returns the paths of the files in a subfolder that have an ending, in order. Hidden ones are left out.
    pub fn list(&self, subfolder: &str, ending: &str) -> Vec<String> {
        let within = |name: &std::ffi::OsStr| format!("{subfolder}/{}", name.to_string_lossy());
        let mut paths = match self {
            Self::Disk(folder) => {
                let entries = folder.join(subfolder).read_dir().into_iter().flatten().flatten();
                Vec::from_iter(entries.map(|entry| within(&entry.file_name())))
            }
            Self::BuiltIn => {
                let files = BUILT_IN.get_dir(subfolder).into_iter().flat_map(Dir::files);
                files.filter_map(|file| file.path().file_name()).map(within).collect()
            }
            Self::Pack { files, .. } => files.keys().cloned().collect(),
            Self::Memory(files) | Self::Recorded { files, .. } => files.keys().cloned().collect(),
        };
        paths.retain(|path| {
            let path = path.to_lowercase();
            let name = path.strip_prefix(subfolder).and_then(|rest| rest.strip_prefix('/'));
            name.is_some_and(|name| name.ends_with(ending) && !name.starts_with('.') && !name.contains('/'))
        });
        paths.sort();
        paths
    }

    pub fn read_audio(&self, path: &str) -> Result<Arc<[u8]>, String> {
        let read = |folder: &Self| folder.read(path, limits::AUDIO_FILE_BYTES, false);
        let Self::Recorded { audio_folders, .. } = self else { return read(self) };
        let mut folders = audio_folders.iter().chain([&Self::BuiltIn]);
        folders.find_map(|folder| read(folder).ok()).ok_or_else(|| "it is gone".into())
    }

    /// Reads a file of at most `limit` bytes. Only the file that the user named may be a link to elsewhere.
    pub fn read(&self, path: &str, limit: usize, named_by_user: bool) -> Result<Arc<[u8]>, String> {
        let missing = || "there is no such file".to_owned();
        let bytes = match self {
            Self::Disk(folder) => {
                shared(&read_from_disk(folder, path, limit, named_by_user).map_err(|e| e.to_string())?)
            }
            Self::BuiltIn => shared(BUILT_IN.get_file(path).ok_or_else(missing)?.contents()),
            Self::Pack { files, has_unreadable_names: true, .. } if !path.is_ascii() => {
                let cause = "the names in the pack are not UTF-8; make it again with `seaglow pack`";
                find_loosely(files, path).ok_or(cause)?.clone()
            }
            Self::Pack { files, .. } => find_loosely(files, path).ok_or_else(missing)?.clone(),
            Self::Memory(bundle) | Self::Recorded { files: bundle, .. } => {
                bundle.get(path).ok_or_else(missing)?.clone()
            }
        };
        if bytes.len() > limit {
            return Err(format!("it is larger than the limit of {} MiB", limit >> 20));
        }
        Ok(bytes)
    }
}

/// Windows and macOS pass over case and the way that an accent is stored, so a folder that works there must work zipped.
fn find_loosely<'a>(files: &'a Bundle, path: &str) -> Option<&'a Arc<[u8]>> {
    let folded = |path: &str| String::from_iter(path.nfd().flat_map(char::to_lowercase));
    let wanted = folded(path);
    files.get(path).or_else(|| files.iter().find(|(path, _)| folded(path) == wanted).map(|(_, bytes)| bytes))
}

fn read_from_disk(folder: &Path, path: &str, limit: usize, named_by_user: bool) -> std::io::Result<Vec<u8>> {
    let path = folder.join(path);
    if !named_by_user {
        if !path.canonicalize()?.starts_with(Path::new(".").join(folder).canonicalize()?) {
            return Err(std::io::Error::other("it is a link that leaves the level's folder"));
        }
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err(std::io::Error::other("it is not a plain file"));
        }
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The path from the level's folder that `written` means inside the file `from`, unless it leaves the folder.
pub fn resolve(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// Whether one more file of `bytes` keeps `bundle` within the limits on a whole level.
pub fn has_room(bundle: &Bundle, bytes: usize) -> bool {
    bundle.len() < limits::FILES
        && bundle.values().map(|bytes| bytes.len()).sum::<usize>() + bytes <= limits::TOTAL_BYTES
}

#[cfg(test)]
mod tests {
    use super::resolve;

    #[test]
    fn paths_are_relative_to_their_file_and_stay_in_the_folder() {
        assert_eq!(resolve("parts/a.toml", "./b.toml").as_deref(), Some("parts/b.toml"));
        assert_eq!(resolve("parts/a.toml", r"..\art\b.png").as_deref(), Some("art/b.png"));
        for outside in ["../../b.toml", "/etc/passwd", r"C:\b.toml", r"\\host\b.toml"] {
            assert_eq!(resolve("parts/a.toml", outside), None, "{outside}");
        }
    }
}
