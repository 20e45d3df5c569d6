//! TOML and BulletML text to a checked [`Level`], or to errors with their places. Nothing here runs a level.

pub mod bulletml;
pub mod catalogue;
mod compile;
mod document;
pub mod edit;
mod error;
pub mod expr;
mod files;
pub mod format;
pub mod image;
pub mod limits;
mod loader;
pub mod looks;
pub mod media;
mod needs;
mod origin;
pub mod program;
pub mod rules;
pub mod sheet;
pub mod slot;
mod sources;
mod zone;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

pub use error::{Error, Problem};
pub use files::{BUILT_IN, Bundle, Folder};
pub use rules::Rules;
pub use sources::{Place, Sources, Span};
pub use zone::Zone;

use self::loader::Loader;
use self::program::{OriginId, Program};
use crate::math::Point;

/// A checked level, ready to be played by any number of [`Game`](crate::Game)s. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Level(Arc<Loaded>);

#[derive(Debug)]
struct Loaded {
    program: Program,
    rules: Rules,
    /// The path in `bundle` of the file that names the others.
    main_file: String,
    bundle: Bundle,
    sources: Sources,
    warnings: Vec<Problem>,
}

impl Level {
    /// Loads a `.toml` level, a BulletML `.xml` file, or a built-in level by its name, such as `twilight`.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let (folder, main_file) = locate(name_or_path.as_ref())?;
        Self::from_folder(folder, &main_file, Rules::default()).0
    }

    /// Reads a level that uses no other file. A `file_name` that ends in `.xml` makes it BulletML.
    pub fn parse(file_name: &str, contents: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let folder = Folder::Memory(Bundle::from([(file_name.to_owned(), contents.into())]));
        Self::from_folder(folder, file_name, Rules::default()).0
    }

    pub fn name(&self) -> &str {
        &self.0.program.name
    }

    /// Also returns the path from `folder` of every file that the level asked for, whether or not it loaded.
    pub(crate) fn from_folder(
        folder: Folder,
        main_file: &str,
        rules: Rules,
    ) -> (Result<Self, Error>, BTreeSet<String>) {
        let mut loader = Loader::new(folder, rules);
        loader.wanted.insert(main_file.to_owned());
        let program = read_program(&mut loader, main_file);
        let Loader { rules, bundle, sources, problems, wanted, .. } = loader;
        let problems: Vec<_> = problems.into_iter().collect();
        let level = program.and_then(|program| match program {
            Some(program) if problems.iter().all(|problem| problem.is_warning) => {
                let main_file = main_file.to_owned();
                Ok(Self(Arc::new(Loaded { program, rules, main_file, bundle, sources, warnings: problems })))
            }
            _ => Err(Error::report(&problems, &sources)),
        });
        (level, wanted)
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// How far from the centre the ship may go.
    pub(crate) fn ship_bounds(&self) -> Point {
        let gap = self.rules().ship.edge_gap;
        self.program().half_field - Point::new(gap, gap)
    }

    /// The main file's path, and every file that the level uses: enough to load it again anywhere.
    pub(crate) fn files(&self) -> (&str, &Bundle) {
        (&self.0.main_file, &self.0.bundle)
    }

    pub(crate) fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// Shows a problem with its place and its line.
    pub(crate) fn explain(&self, problem: &Problem) -> Error {
        Error::report(std::slice::from_ref(problem), &self.0.sources)
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        self.0.sources.place(span)
    }

    /// What comes before the first wave or phase is called by the level's name.
    pub(crate) fn section_name(&self, section: Option<usize>) -> &str {
        section.map_or(self.name(), |section| &self.program().sections[section].name)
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
    paths.filter_map(|path| path.strip_suffix(".toml")).collect()
}

/// The folder that holds a level, and its main file's path in it. A file on disk wins over a built-in name.
pub fn locate(name_or_path: &Path) -> Result<(Folder, String), Error> {
    let text = name_or_path.to_string_lossy();
    if !name_or_path.is_file() && built_in_names().contains(&&*text) {
        return Ok((Folder::BuiltIn, format!("{text}.toml")));
    }
    match (name_or_path.parent(), name_or_path.file_name()) {
        (Some(folder), Some(file)) if name_or_path.extension().is_some() || name_or_path.exists() => {
            Ok((Folder::Disk(folder.to_owned()), file.to_string_lossy().into_owned()))
        }
        _ => {
            let help = Problem::unknown(Span::default(), "level", &text, built_in_names()).help;
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            Err(Error::plain(format!("`{text}` is neither a file nor a built-in level{help}")))
        }
    }
}

/// Fails if the main file cannot be read. Any other problem has a place, and is left in `loader`.
fn read_program(loader: &mut Loader, main_file: &str) -> Result<Option<Program>, Error> {
    let bytes = loader.folder.read(main_file, limits::FILE_BYTES, true);
    let bytes = bytes.map_err(|cause| {
        Error::plain(format!("cannot read {}: {cause}", loader.folder.shown_path(main_file)))
    })?;
    loader.bundle.insert(main_file.to_owned(), bytes.clone());
    let is_bare_bulletml = bulletml::is_bulletml(main_file);
    let file = if is_bare_bulletml {
        let name = toml::Value::from(main_file.rsplit('/').next().unwrap_or(main_file));
        let level = format!("spawn = [{{ emitter = {name}, y = -200 }}]");
        document::read(loader, main_file, level.as_bytes())
    } else {
        document::read(loader, main_file, &bytes)
    };
    let default_name = Path::new(main_file).file_stem().unwrap_or_default().to_string_lossy();
    let Some(file) = file else { return Ok(None) };
    let mut program = Program { is_bare_bulletml, ..compile::compile(loader, &file, &default_name) };
    if let ([emitter], [pattern], true) = (&program.emitters[..], &program.patterns[..], is_bare_bulletml) {
        // No message may show the line that was made up above.
        program.origins[usize::from(emitter.origin)].span = pattern.root.span;
        program.texts.iter_mut().for_each(|name| name.span = pattern.root.span);
    }
    Ok(Some(program))
}
