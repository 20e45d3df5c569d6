//! Problems with a level, and how they are shown.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level as Severity, Renderer, Snippet};

use super::limits::SHOWN_CHARS;
use super::sources::{Place, Sources, Span};

const SUGGESTION: &str = "did you mean";

/// Why a level could not be loaded or could not go on.
///
/// An error displays as a compiler's report does: each problem with its file, line and column, and the line itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    text: String,
    marks: Vec<Mark>,
}

/// One problem of an [`Error`], for an editor to mark.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The file is named as the report names it.
    pub file: String,
    /// Lines count from 1.
    pub line: usize,
    /// Columns count characters, from 1.
    pub column: usize,
    /// This says what is wrong, and then any advice, on one line.
    pub message: String,
}

impl Error {
    /// Each of its problems that has a place in a file, in the order of the report.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// An error that belongs to no one place in a file.
    pub(crate) fn plain(message: impl fmt::Display) -> Self {
        let text = format!("error: {message}").split('\n').map(printable).collect::<Vec<_>>().join("\n");
        Self { text, marks: Vec::new() }
    }

    pub(crate) fn with_note(self, note: impl fmt::Display) -> Self {
        Self { text: format!("{self}\nnote: {note}"), ..self }
    }

    /// There is at least one.
    pub(crate) fn joined(errors: &[Self]) -> Self {
        let text = Vec::from_iter(errors.iter().map(|error| &*error.text)).join("\n\n");
        Self { text, marks: errors.iter().flat_map(|error| error.marks.clone()).collect() }
    }

    /// Adds to `message` the one of `known` that `name` may be a slip for, or else all of them.
    pub(crate) fn unknown<'a>(
        message: impl fmt::Display,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let help = Problem::unknown(Span::default(), "", name, known).help;
        Self::plain(format!("{message}{}", help.map(|help| format!("; {help}")).unwrap_or_default()))
    }

    pub(crate) fn report(problems: &[Problem], sources: &Sources) -> Self {
        let rendered: Vec<_> = problems.iter().map(|problem| problem.render(sources)).collect();
        let mark = |Problem { span, message, help, .. }: &Problem| {
            let Place { file, line, column } = sources.place(*span);
            let message = help.iter().fold(message.to_string(), |message, help| format!("{message}; {help}"));
            Mark { file, line, column, message: printable(&message) }
        };
        Self {
            text: rendered.join("\n\n"),
            marks: problems.iter().filter(|problem| !problem.is_warning).map(mark).collect(),
        }
    }
}

/// A user's words, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The one of `known` that `word` may be a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (edits, other) = known.into_iter().map(|other| (strsim::osa_distance(word, other), other)).min()?;
    (edits <= word.chars().count().div_ceil(3)).then_some(other)
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

/// One error or warning at one place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub span: Span,
    pub message: Box<str>,
    pub help: Option<Box<str>>,
    pub is_warning: bool,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<Box<str>>) -> Self {
        Self { span, message: message.into(), help: None, is_warning: false }
    }

    pub fn warning(span: Span, message: impl Into<Box<str>>) -> Self {
        Self { is_warning: true, ..Self::new(span, message) }
    }

    /// "unknown `kind` `name`", with the nearest of `known` as a suggestion.
    pub fn unknown<'a>(span: Span, kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LONGEST_LIST: usize = 24;
        let name: String = name.chars().take(SHOWN_CHARS).collect();
        let known: Vec<_> = known.into_iter().filter(|other| other.len() <= 2 * SHOWN_CHARS).collect();
        let help = match nearest(&name, known.iter().copied()) {
            Some(other) => Some(format!("{SUGGESTION} `{other}`?")),
            None => (1..=LONGEST_LIST)
                .contains(&known.len())
                .then(|| format!("expected one of: {}", known.join(", "))),
        };
        Self { help: help.map(Into::into), ..Self::new(span, format!("unknown {kind} `{name}`")) }
    }

    /// Whether it is of an unknown name that is nearly a known one.
    pub fn is_likely_slip(&self) -> bool {
        self.help.as_ref().is_some_and(|help| help.starts_with(SUGGESTION))
    }

    pub fn with_help(self, help: impl Into<Box<str>>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn render(&self, sources: &Sources) -> String {
        let source = sources.containing(self.span);
        let mut range = source.range(self.span);
        // A whole table or element would bury the message: its first line says which one is meant.
        range.end = source.text[range.clone()].find(['\r', '\n']).map_or(range.end, |end| range.start + end);
        let severity = if self.is_warning { Severity::WARNING } else { Severity::ERROR };
        let snippet = Snippet::source(&source.text)
            .path(&source.shown_path)
            .annotation(AnnotationKind::Primary.span(range).label(self.help.as_deref()));
        Renderer::plain().render(&[severity.primary_title(&*self.message).element(snippet)])
    }
}
