//! TOML and BulletML text to a checked [`Level`], or to errors with their places. Nothing here runs a level.

pub mod atlas;
pub mod bulletml;
mod cache;
pub mod catalogue;
mod compile;
pub mod document;
pub mod edit;
mod error;
pub mod expr;
mod files;
pub mod format;
pub mod image;
pub mod limits;
pub mod live;
pub mod loader;
pub mod looks;
pub mod media;
mod needs;
mod origin;
pub mod program;
pub mod rules;
pub mod sheet;
pub mod ship;
pub mod slot;
mod sources;
mod wording;
mod zone;

use std::path::Path;
use std::sync::Arc;

pub use error::{Error, Mark, Problem, printable};
pub use files::{BUILT_IN, Bundle, Folder, GAME_FILE, SHIPS_FOLDER, resolve, shared};
pub use rules::{Forward, Rules};
pub use ship::ShipKind;
pub use sources::{Place, Sources, Span};
pub use wording::plain_words;
pub use zone::Zone;

use self::loader::{Loader, Outcome, SourceFiles};
use self::program::{OriginId, Program};
use crate::math::Point;

/// A checked level, ready to be played by any number of [`Game`](crate::Game)s. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Level(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    program: Program,
    rules: Rules,
    files: SourceFiles,
}

impl Level {
    /// Loads a `.toml` level, a BulletML `.xml` file, or a built-in level by its name, such as `twilight`.
    ///
    /// The level has Seaglow's ship and rules, even if it is a stage of another game. [`Start`](crate::Start) gives it others.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let (folder, main_file) = locate(name_or_path.as_ref())?;
        Self::from_folder(folder, &main_file, Rules::default()).result
    }

    /// Reads a level that uses no other file. A `file_name` that ends in `.xml` makes it BulletML.
    pub fn parse(file_name: &str, contents: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let folder = Folder::Memory(Bundle::from([(file_name.to_owned(), contents.into().into())]));
        Self::from_folder(folder, file_name, Rules::default()).result
    }

    /// As players are shown it.
    pub fn name(&self) -> &str {
        &self.0.program.name
    }

    pub(crate) fn from_folder(folder: Folder, main_file: &str, rules: Rules) -> Outcome<Self> {
        let stem = Path::new(main_file).file_stem().unwrap_or_default().to_string_lossy();
        Self::from_folder_as(folder, main_file, &stem, rules)
    }

    /// It has `default_name` unless its file gives it one.
    pub(crate) fn from_folder_as(
        folder: Folder,
        main_file: &str,
        default_name: &str,
        rules: Rules,
    ) -> Outcome<Self> {
        let loaded = Loader::load("level", folder, main_file, |loader, bytes| {
            read_program(loader, main_file, default_name, bytes, &rules)
        });
        loaded.map(|(program, files)| Self(Arc::new(Loaded { program, rules, files })))
    }

    /// The same level under other rules. It may lose its own music and sounds.
    pub(crate) fn under(&self, rules: Rules) -> Result<Self, Error> {
        if rules == *self.rules() {
            return Ok(self.clone());
        }
        let (main_file, files) = self.files();
        Self::from_folder(
            Folder::Recorded { files: files.clone(), audio_folders: Vec::new() },
            main_file,
            rules,
        )
        .result
    }

    /// One in which nothing happens.
    pub(crate) fn empty(rules: Rules) -> Self {
        let text = if rules.forward.is_up() { "spawn = []" } else { "field = [640, 480]" };
        let folder = Folder::Memory(Bundle::from([("empty.toml".into(), shared(text.as_bytes()))]));
        Self::from_folder(folder, "empty.toml", rules).result.expect("it has nothing that could be wrong")
    }

    #[inline]
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// How far from the centre the ship may go.
    pub(crate) fn ship_bounds(&self) -> Point {
        let gap = self.rules().player.edge_gap;
        self.program().half_field - Point::new(gap, gap)
    }

    /// The main file's path, and every file that the level uses: enough to load it again anywhere.
    pub(crate) fn files(&self) -> (&str, &Bundle) {
        (&self.0.files.main_file, &self.0.files.bundle)
    }

    pub(crate) fn warnings(&self) -> &[Problem] {
        &self.0.files.warnings
    }

    /// Shows a problem with its place and its line.
    pub(crate) fn explain(&self, problem: &Problem) -> Error {
        self.0.files.explain(problem)
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        self.0.files.sources.place(span)
    }

    /// The path of the file that holds a spawn.
    pub(crate) fn file_of(&self, spawn: &program::Spawn) -> &str {
        &self.0.files.sources.containing(spawn.span).path
    }

    /// What comes before the first wave or phase is called by the level's name.
    pub(crate) fn section_name(&self, section: Option<usize>) -> &str {
        section.map_or(self.name(), |section| &self.program().sections[section].name)
    }

    /// The index of the wave or boss phase that is called `name`, in any case.
    pub(crate) fn find_section(&self, name: &str) -> Result<usize, Error> {
        let names = || self.program().sections.iter().map(|section| section.name.as_str());
        let message = format!("`{}` has no wave or phase called `{name}`", self.name());
        let found = names().position(|other| other.to_lowercase() == name.to_lowercase());
        found.ok_or_else(|| Error::unknown(message, name, names()))
    }

    /// The name and the place of what fired a bullet.
    pub(crate) fn origin(&self, id: OriginId) -> (&str, Place) {
        let origin = self.0.program.origin(id);
        (&origin.name, self.place(origin.span))
    }
}

/// The names that [`Level::load`] knows, such as `twilight` and `examples/rain`.
pub fn built_in_names() -> Vec<&'static str> {
    let folders = std::iter::once(&BUILT_IN).chain(BUILT_IN.dirs());
    let paths = folders.flat_map(|folder| folder.files()).filter_map(|file| file.path().to_str());
    let is_level = |path: &&str| *path != GAME_FILE && !path.starts_with(SHIPS_FOLDER);
    paths.filter(is_level).filter_map(|path| path.strip_suffix(".toml")).collect()
}

/// The folder that holds a level, and its main file's path in it. A file on disk wins over a built-in name.
pub fn locate(name_or_path: &Path) -> Result<(Folder, String), Error> {
    let text = name_or_path.to_string_lossy();
    if !name_or_path.is_file() && built_in_names().contains(&&*text) {
        return Ok((Folder::BuiltIn, format!("{text}.toml")));
    }
    match (name_or_path.parent(), name_or_path.file_name()) {
        _ if name_or_path.is_dir() => Err(Error::plain(format!(
            "cannot read {text}: it is a folder; a level is a file, and a game's folder has a {GAME_FILE}"
        ))),
        (Some(folder), Some(file)) if name_or_path.extension().is_some() || name_or_path.exists() => {
            Ok((Folder::Disk(folder.to_owned()), file.to_string_lossy().into_owned()))
        }
        _ => {
            let message = format!("`{text}` is neither a file nor a built-in level");
            Err(Error::unknown(message, &text, built_in_names()))
        }
    }
}

fn read_program(
    loader: &mut Loader,
    main_file: &str,
    default_name: &str,
    bytes: &[u8],
    rules: &Rules,
) -> Option<Program> {
    let is_bare_bulletml = bulletml::is_bulletml(main_file);
    let file = if is_bare_bulletml {
        let name = toml::Value::from(main_file.rsplit('/').next().unwrap_or(main_file));
        let level = format!("spawn = [{{ emitter = {name}, y = -200 }}]");
        document::read(loader, main_file, level.as_bytes())
    } else {
        document::read(loader, main_file, bytes)
    };

    let mut program = Program { is_bare_bulletml, ..compile::compile(loader, &file?, rules, default_name) };
    if let ([emitter], [pattern], true) = (&program.emitters[..], &program.patterns[..], is_bare_bulletml) {
        // No message may show the line that was made up above.
        program.origins[usize::from(emitter.origin)].span = pattern.root.span;
        program.texts.iter_mut().for_each(|name| name.span = pattern.root.span);
    }
    Some(program)
}
