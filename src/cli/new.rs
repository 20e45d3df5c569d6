use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::level::{Error, format};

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
    if path.extension().is_none_or(|extension| extension != "toml") && !path.add_extension("toml") {
        return Err(Error::plain(format!("`{}` is not a name for a file", path.display())).into());
    }
    let unwritten = |path: &Path, error: io::Error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::plain(format!("{} already exists; choose another name", path.display()))
        }
        _ => Error::plain(format!("cannot write {}: {error}", path.display())),
    };
    write_new(&path, STARTER).map_err(|error| unwritten(&path, error))?;
    let schema = path.with_file_name(SCHEMA_FILE);
    match write_new(&schema, &format::schema()) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            return Err(unwritten(&schema, error).into());
        }
        _ => {}
    }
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

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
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
