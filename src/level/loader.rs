//! What every stage of loading shares: the files read so far and the problems found so far.

use std::collections::BTreeSet;

use super::error::printable;
use super::files::{self, Bundle, Folder};
use super::format::At;
use super::limits;
use super::{Problem, Rules, Sources};

pub const BACKSLASH_HELP: &str =
    r#"between double quotes a backslash starts an escape; in a path write `/`, as in "parts/boss.toml""#;

pub struct Loader {
    pub folder: Folder,
    pub rules: Rules,
    pub bundle: Bundle,
    pub sources: Sources,
    /// In the order of the text. A problem in an emitter that others extend is found once for each.
    pub problems: BTreeSet<Problem>,
    /// Every path that was asked for, found or not.
    pub wanted: BTreeSet<String>,
}

impl Loader {
    pub fn new(folder: Folder, rules: Rules) -> Self {
        let (bundle, sources, problems, wanted) = Default::default();
        Self { folder, rules, bundle, sources, problems, wanted }
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.is_full(problem.is_warning) {
            self.problems.insert(problem);
        }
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
            Problem::new(written.span, format!("the path `{}` leaves the level's folder", written.value))
                .with_help("a level reads only files beside or below it")
        })
    }

    /// Reads a file that the level names, and returns its path from the level's folder and its bytes.
    pub fn read(&mut self, written: &At<String>, limit: usize) -> Result<(String, Vec<u8>), Problem> {
        let path = self.resolve(written)?;
        if let Some(bytes) = self.bundle.get(&path) {
            return Ok((path, bytes.clone()));
        }
        self.wanted.insert(path.clone());
        let unreadable = |cause| unreadable(written, cause);
        let bytes = self.folder.read(&path, limit, false).map_err(unreadable)?;
        if !files::has_room(&self.bundle, bytes.len()) {
            let (files, mebibytes) = (limits::FILES, limits::TOTAL_BYTES >> 20);
            return Err(unreadable(format!("a level is limited to {files} files and {mebibytes} MiB")));
        }
        self.bundle.insert(path.clone(), bytes.clone());
        Ok((path, bytes))
    }

    /// Music and sounds are not kept with the level's other files.
    pub fn read_audio(&mut self, written: &At<String>) -> Result<Vec<u8>, Problem> {
        let path = self.resolve(written)?;
        let bytes = self.folder.read_audio(&path).map_err(|cause| unreadable(written, cause));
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

fn unreadable(written: &At<String>, cause: String) -> Problem {
    let problem = Problem::new(written.span, format!("cannot read `{}`: {cause}", printable(written)));
    if written.contains(char::is_control) { problem.with_help(BACKSLASH_HELP) } else { problem }
}
