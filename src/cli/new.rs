use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::level::{Error, format};
use crate::platform::storage;

const STARTER: &str = include_str!("../../assets/starter.toml");
/// The starter's first line names it.
const SCHEMA_FILE: &str = "level.schema.json";

/// Write a starter level to make your own
///
/// A schema file is put beside it, from which editors complete keys. No file is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow new mine")]
pub struct Args {
    /// The level's file, with or without .toml
    name: PathBuf,
}

pub fn run(Args { name: mut path }: Args) -> Result<(), Failure> {
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml"))
        && !path.add_extension("toml")
    {
        return Err(Error::plain(format!("`{}` is not a name for a file", path.display())).into());
    }
    if storage::exists(&path) {
        return Err(Error::plain(format!("{} already exists; choose another name", path.display())).into());
    }
    // The level comes last, so that the same command can be tried again if either fails.
    let schema = path.with_file_name(SCHEMA_FILE);
    if storage::stamp(&schema).is_none_or(|old| old.bytes == 0) {
        write(&schema, &format::schema())?;
    }
    write(&path, STARTER)?;
    let (level, gif) = (quoted(&path), quoted(&path.with_extension("gif")));
    Ok(writeln!(
        io::stdout(),
        "Wrote {}. Open it in a text editor, and then:\n\n\
         Watch it change as you save:  seaglow preview {level}\n\
         Play it:                      seaglow play {level}\n\
         Share it:                     seaglow render {level} -o {gif} --from 360 --to 600",
        path.display()
    )?)
}

fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written = path
        .parent()
        .map_or(Ok(()), storage::make_folder)
        .and_then(|()| storage::write(path, text.as_bytes()));
    written.map_err(|error| Error::plain(format!("cannot write {}: {error}", path.display())))
}

/// As it must be typed into a shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.chars().all(|letter| letter.is_alphanumeric() || "._-/".contains(letter)) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
