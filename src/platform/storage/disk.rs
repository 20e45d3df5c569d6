//! Files on a disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Folders;

/// Whether the player can open the game's folders, to add and rename files.
pub const HAS_OPEN_FOLDERS: bool = true;

#[cfg(feature = "app")]
impl Folders {
    /// `SEAGLOW_HOME`, else the system's usual folders, else one in the working folder.
    pub fn of_user() -> Self {
        use etcetera::app_strategy::{AppStrategy, AppStrategyArgs, choose_native_strategy};

        if let Some(home) = std::env::var_os("SEAGLOW_HOME").filter(|home| !home.is_empty()) {
            return Self::both(home);
        }
        let name = AppStrategyArgs { app_name: "Seaglow".into(), ..AppStrategyArgs::default() };
        match choose_native_strategy(name) {
            Ok(system) => Self { settings: system.config_dir(), data: system.data_dir() },
            Err(_) => Self::both("seaglow"),
        }
    }
}

/// The first `most` bytes of a file, or `None` if there is no such file.
pub fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Replaces a file in one step: whatever happens, it holds all of the old bytes or all of the new.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, |mut file| file.write_all(bytes))
}

/// A file that is being written: it can `Write` and `Seek`. Nothing is held back in a buffer.
pub type Output = File;

/// Every file that the program writes is made here. It takes the place of the old one only once `begin` has succeeded, which
/// may keep it, to write more.
pub fn replace<T>(path: &Path, begin: impl FnOnce(Output) -> io::Result<T>) -> io::Result<T> {
    let old = path.metadata().ok();
    // A pipe or a device holds nothing to lose, and must stay what it is.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return begin(File::create(path)?);
    }
    // Through a link, so that a file kept elsewhere stays linked.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension(format!("{}.draft", std::process::id()));
    let write_draft = || {
        let file = File::create(&draft)?;
        if let Some(old) = old {
            // A rename would pass over the file's own protection.
            File::options().write(true).open(&path)?;
            file.set_permissions(old.permissions())?;
        }
        let result = begin(file.try_clone()?)?;
        file.sync_all().and_then(|()| fs::rename(&draft, &path)).map(|()| result)
    };
    write_draft().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Other games wait at [`lock`] until this is dropped.
pub struct Lock {
    _file: Option<File>,
}

/// Lets one game at a time read and then replace the files of a folder, which it makes if need be.
///
/// A disk that cannot lock is used without, and whatever is wrong with it shows in the write that follows.
pub fn lock(folder: &Path) -> Lock {
    let file = make_folder(folder).and_then(|()| File::create(folder.join(".lock")));
    Lock { _file: file.ok().filter(|file| file.lock().is_ok()) }
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Changes whenever a file is saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub bytes: u64,
    modified: Option<SystemTime>,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| Stamp { bytes: file.len(), modified: file.modified().ok() })
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The plain files in a folder, in the order of their names. A folder that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    entries(folder, Path::is_file)
}

/// As [`files_in`], for the folders in it.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    entries(folder, Path::is_dir)
}

fn entries(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| is_wanted(path)).collect();
    paths.sort();
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_never_touches_the_old_bytes() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("scores.json");
        write(&path, b"old").unwrap();
        let old = File::open(&path).unwrap();
        write(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(old).unwrap(), "old");
        assert_eq!(read(&path, 9).unwrap().unwrap(), b"new");
        assert_eq!(files_in(path.parent().unwrap()), [path]);
    }

    #[test]
    fn a_write_that_fails_half_way_leaves_the_old_file_and_no_draft() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("map.png");
        write(&path, b"old").unwrap();
        let fill_the_disk =
            |mut file: File| file.write_all(b"ne").and(Err::<(), _>(ErrorKind::StorageFull.into()));
        assert!(replace(&path, fill_the_disk).is_err());
        assert_eq!((fs::read(&path).unwrap(), files_in(home.path())), (b"old".into(), vec![path]));
    }
}
