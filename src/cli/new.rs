use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use toml_edit::DocumentMut;

use super::failure::Failure;
use crate::campaign::MOST_TITLE_LETTERS;
use crate::level::{Error, GAME_FILE, format};
use crate::platform::{storage, time};

const STARTER: &str = include_str!("../../assets/starter.toml");
static STARTER_GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/starter_game");
/// The first line of each starter level names it.
const SCHEMA_FILE: &str = "level.schema.json";

/// Write a starter level or game to make your own
///
/// A schema file is put beside it, from which editors complete keys. No file is ever overwritten.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow new mine
  seaglow new moths --game")]
pub struct Args {
    /// The level's file, with or without .toml, or the game's folder
    name: PathBuf,
    /// Write a small, complete game: stages, ships, rules and art
    #[arg(long)]
    game: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.game { write_game(&args.name) } else { write_level(args.name) }
}

fn write_game(folder: &Path) -> Result<(), Failure> {
    if storage::exists(folder) && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(already_exists(folder));
    }
    let whole_path = std::path::absolute(folder).unwrap_or_default();
    let name = whole_path.file_name().map_or("game".into(), |name| name.to_string_lossy());
    write(&folder.join(SCHEMA_FILE), format::schema())?;
    for file in [&STARTER_GAME].into_iter().chain(STARTER_GAME.dirs()).flat_map(Dir::files) {
        match file.path() == GAME_FILE {
            true => {
                write(&folder.join(GAME_FILE), manifest_of(&name, file.contents_utf8().unwrap_or_default()))?
            }
            false => write(&folder.join(file.path()), file.contents())?,
        }
    }
    let game = quoted(folder);
    Ok(writeln!(
        io::stdout(),
        "Wrote a game in {}. Open its {GAME_FILE} in a text editor, and then:\n\n\
         Play it:                          seaglow play {game}\n\
         Watch a stage change as you save: seaglow preview {game} --stage 1\n\
         Make it one file to hand out:     seaglow pack {game} -o game.zip",
        folder.display()
    )?)
}

/// The starter's, with a title from the folder's name, and an id that no other new game has.
fn manifest_of(name: &str, starter: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters))
    };
    let words = Vec::from_iter(name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalised));
    let title = String::from_iter(words.join(" ").chars().take(MOST_TITLE_LETTERS));
    let id = format!("{name}-{:x}", (time::since_1970() * 1e3) as u64);
    let mut manifest: DocumentMut = starter.parse().expect("the embedded game is valid");
    for (key, text) in [("title", title), ("id", id)].into_iter().filter(|(_, text)| !text.is_empty()) {
        let value = manifest[key].as_value_mut().expect("the starter has the key");
        let comments = value.decor().clone();
        *value = text.into();
        *value.decor_mut() = comments;
    }
    manifest.to_string()
}

fn already_exists(path: &Path) -> Failure {
    Error::plain(format!("{} already exists; choose another name", path.display())).into()
}

fn write_level(mut path: PathBuf) -> Result<(), Failure> {
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("toml"))
        && !path.add_extension("toml")
    {
        return Err(Error::plain(format!("`{}` is not a name for a file", path.display())).into());
    }
    if storage::exists(&path) {
        return Err(already_exists(&path));
    }
    // The level comes last, so that the same command can be tried again if either fails.
    let schema = path.with_file_name(SCHEMA_FILE);
    if storage::stamp(&schema).is_none_or(|old| old.bytes == 0) {
        write(&schema, format::schema())?;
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

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let written = path
        .parent()
        .map_or(Ok(()), storage::make_folder)
        .and_then(|()| storage::write(path, contents.as_ref()));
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
