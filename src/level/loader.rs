//! What every stage of loading shares: the files read so far and the problems found so far.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::{Error, printable};
use super::files::{self, Bundle, Folder};
use super::format::At;
use super::limits;
use super::wording::deceptive_character;
use super::{Problem, Sources};

pub const BACKSLASH_HELP: &str =
    r#"between double quotes a backslash starts an escape; in a path write `/`, as in "parts/boss.toml""#;

/// What is kept of the files from which something was loaded.
#[derive(Debug)]
pub struct SourceFiles {
    /// The path in `bundle` of the file that names the others.
    pub main_file: String,
    /// Enough to load it again anywhere.
    pub bundle: Bundle,
    pub sources: Sources,
    pub warnings: Vec<Problem>,
}

impl SourceFiles {
    /// Shows a problem with its place and its line.
    pub fn explain(&self, problem: &Problem) -> Error {
        Error::report(std::slice::from_ref(problem), &self.sources)
    }
}

/// What came of loading something.
pub struct Outcome<T> {
    pub result: Result<T, Error>,
    /// The path from the folder of every file that was asked for, whether or not it could be read.
    pub wanted: BTreeSet<String>,
}

impl<T> Outcome<T> {
    /// For one of several parts, whose files and errors are gathered.
    pub fn keep(self, wanted: &mut BTreeSet<String>, errors: &mut Vec<Error>) -> Option<T> {
        wanted.extend(self.wanted);
        self.result.map_err(|error| errors.push(error)).ok()
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome { result: self.result.map(convert), wanted: self.wanted }
    }
}

pub struct Loader {
    /// What is being loaded, for messages: a level, a ship or a game.
    pub subject: &'static str,
    pub folder: Folder,
    pub bundle: Bundle,
    pub sources: Sources,
    /// In the order of the text. A problem in an emitter that others extend is found once for each.
    pub problems: BTreeSet<Problem>,
    /// Every path that was asked for, found or not.
    pub wanted: BTreeSet<String>,
}

impl Loader {
    /// Hands `read` the main file's bytes. It may return `None` only once it has reported an error.
    pub fn load<T>(
        subject: &'static str,
        folder: Folder,
        main_file: &str,
        read: impl FnOnce(&mut Self, &[u8]) -> Option<T>,
    ) -> Outcome<(T, SourceFiles)> {
        let main_file = main_file.to_owned();
        let sources = Sources::default();
        let problems = BTreeSet::new();
        let wanted = BTreeSet::from([main_file.clone()]);
        let bytes = match folder.read(&main_file, limits::FILE_BYTES, true) {
            Ok(bytes) => bytes,
            Err(cause) => {
                let error = Error::plain(format!("cannot read {}: {cause}", folder.shown_path(&main_file)));
                return Outcome { result: Err(error), wanted };
            }
        };
        let bundle = Bundle::from([(main_file.clone(), bytes.clone())]);
        let mut loader = Self { subject, folder, bundle, sources, problems, wanted };
        let value = read(&mut loader, &bytes).filter(|_| !loader.has_errors());
        let Self { bundle, sources, problems, wanted, .. } = loader;
        let problems = Vec::from_iter(problems);
        let result = match value {
            Some(value) => Ok((value, SourceFiles { main_file, bundle, sources, warnings: problems })),
            None => Err(Error::report(&problems, &sources)),
        };
        Outcome { result, wanted }
    }

    pub fn report(&mut self, mut problem: Problem) {
        if self.is_full(problem.is_warning) {
            return;
        }
        if !problem.is_warning
            && let Some(help) = deceptive_character(self.sources.text_around(problem.span))
        {
            problem = problem.with_help(help);
        }
        self.problems.insert(problem);
    }

    /// Reports the problem in `result`, if there is one, so that loading can go on to find others.
    pub fn ok<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| !problem.is_warning)
    }

    /// Whether there are more errors than anyone would read, so that there is no use in looking for others.
    pub fn has_given_up(&self) -> bool {
        self.is_full(false)
    }

    fn is_full(&self, of_warnings: bool) -> bool {
        self.problems.iter().filter(|problem| problem.is_warning == of_warnings).count() >= limits::ERRORS
    }

    /// The path from the level's folder of a file that the level names.
    pub fn resolve(&self, written: &At<String>) -> Result<String, Problem> {
        files::resolve(&self.sources.containing(written.span).path, written).ok_or_else(|| {
            let owner = if self.subject == "level" { "level" } else { "game" };
            Problem::new(written.span, format!("the path `{}` leaves the {owner}'s folder", written.value))
                .with_help(format!("a {owner} reads only files beside or below it; copy this one there"))
        })
    }

    /// Reads a file that the level names, and returns its path from the level's folder and its bytes.
    pub fn read(&mut self, written: &At<String>, limit: usize) -> Result<(String, Arc<[u8]>), Problem> {
        let path = self.resolve(written)?;
        if let Some(bytes) = self.bundle.get(&path) {
            return Ok((path, bytes.clone()));
        }
        self.wanted.insert(path.clone());
        let unreadable = |cause| unreadable(written, &path, cause);
        let bytes = self.folder.read(&path, limit, false).map_err(unreadable)?;
        if !files::has_room(&self.bundle, bytes.len()) {
            let files = limits::FILES;
            let mebibytes = limits::TOTAL_BYTES >> 20;
            return Err(unreadable(format!(
                "a {} is limited to {files} files and {mebibytes} MiB",
                self.subject
            )));
        }
        self.bundle.insert(path.clone(), bytes.clone());
        Ok((path, bytes))
    }

    /// For music, sounds and other large files that are not kept with the rest.
    pub fn read_apart(&mut self, written: &At<String>) -> Result<Arc<[u8]>, Problem> {
        let path = self.resolve(written)?;
        let bytes = self.folder.read_audio(&path).map_err(|cause| unreadable(written, &path, cause));
        self.wanted.insert(path);
        bytes
    }

    /// Whether music or a sound that cannot be had is an error. A replay plays without it.
    pub fn needs_audio(&self) -> bool {
        !matches!(self.folder, Folder::Recorded { .. })
    }

    /// Keeps a file's text for error messages, and returns the offset of its spans.
    pub fn add_source(&mut self, path: &str, text: &str) -> usize {
        self.sources.add(path.to_owned(), self.folder.shown_path(path), text.to_owned())
    }
}

/// `path` is the one from the folder that `written` comes to.
fn unreadable(written: &At<String>, path: &str, cause: String) -> Problem {
    let problem = Problem::new(written.span, format!("cannot read `{}`: {cause}", printable(written)));
    if written.contains(char::is_control) {
        problem.with_help(BACKSLASH_HELP)
    } else if !written.contains('.') {
        problem.with_help("this names a file, which needs its ending")
    } else if path != written.value {
        problem.with_help(format!(
            "a path starts at the file that it is written in, so this is `{}`",
            printable(path)
        ))
    } else {
        problem
    }
}
