use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::check::{Effort, check_game};
use super::destination::check_replaceable_by_pack;
use super::failure::Failure;
use crate::campaign::{locate_game, pack};
use crate::game::profile::file_name;
use crate::level::{Bundle, Error, Folder, GAME_FILE};
use crate::platform::storage;

/// A file whose name holds one of these goes into the pack with whatever is used from its folder.
const NOTICES: [&str; 8] =
    ["attribution", "licen", "copying", "notice", "credit", "readme", "ofl", "authors"];

/// Check a game, and write it as one zip file
///
/// The pack holds the files that the game uses, and any licence, credits or README that lies beside them.
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow pack moths -o game.zip")]
pub struct Args {
    /// The folder that holds the game.toml
    folder: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = pack::FILE_NAME)]
    output: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(Args { folder: path, output, effort }: Args) -> Result<(), Failure> {
    let cannot_write =
        |cause: &dyn std::fmt::Display| Error::plain(format!("cannot write {}: {cause}", output.display()));
    let no_game =
        || Error::plain(format!("{} is not a game: a game is a folder with a {GAME_FILE}", path.display()));
    let folder = locate_game(&path)?.ok_or_else(no_game)?;
    check_replaceable_by_pack(&output)?;
    let files = read_all(&folder, check_game(folder.clone(), &effort)?)?;
    let bytes = pack::zip(&files).map_err(|cause| cannot_write(&cause))?;
    // It is held to the limits by the code that a player's Seaglow will use.
    pack::unpack(&output.display().to_string(), &bytes)?;
    storage::write(&output, &bytes).map_err(|cause| cannot_write(&cause))?;
    let (count, kilobytes) = (files.len(), bytes.len().div_ceil(1000));
    Ok(writeln!(std::io::stdout(), "Wrote {}: {count} files, {kilobytes} kB.", output.display())?)
}

fn read_all(folder: &Folder, mut paths: BTreeSet<String>) -> Result<Bundle, Error> {
    let prefixes = paths.iter().map(|path| path[..path.rfind('/').map_or(0, |slash| slash + 1)].to_owned());
    paths.extend(BTreeSet::from_iter(prefixes).iter().flat_map(|prefix| notices_in(folder, prefix)));
    let read = |path: String| match folder.read(&path, pack::MOST_BYTES, false) {
        Ok(bytes) => Ok((path, bytes)),
        Err(cause) => Err(Error::plain(format!("cannot read {}: {cause}", folder.shown_path(&path)))),
    };
    paths.into_iter().map(read).collect()
}

/// `prefix` is the path of one of the game's folders, with its last slash.
fn notices_in(game: &Folder, prefix: &str) -> Vec<String> {
    let names: Vec<String> = match game {
        Folder::Disk(root) => storage::files_in(&Path::new(".").join(root).join(prefix))
            .iter()
            .map(|file| file_name(file))
            .collect(),
        Folder::Pack { files, .. } => {
            files.keys().filter_map(|path| path.strip_prefix(prefix)).map(String::from).collect()
        }
        _ => Vec::new(),
    };
    let is_notice =
        |name: &&String| !name.contains('/') && NOTICES.iter().any(|word| name.to_lowercase().contains(word));
    names.iter().filter(is_notice).map(|name| format!("{prefix}{name}")).collect()
}
