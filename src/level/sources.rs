//! The text of a level's files, laid end to end so that one pair of numbers names any place in them.

use std::ops::Range;

/// A stretch of text, in bytes from the start of the first file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Debug)]
pub struct Source {
    /// From the level's folder, with forward slashes.
    pub path: String,
    /// As the user would type it.
    pub shown_path: String,
    pub text: String,
    /// Where the text begins among all the others.
    pub offset: usize,
}

impl Source {
    /// The bytes of this file's text that `span` covers.
    pub fn range(&self, span: Span) -> Range<usize> {
        let local = |place: u32| self.text.floor_char_boundary((place as usize).saturating_sub(self.offset));
        local(span.start)..local(span.end)
    }
}

/// A place in a file, for people: lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Returns the offset that turns a place in `text` into a place in a [`Span`].
    pub fn add(&mut self, path: String, shown_path: String, text: String) -> usize {
        // The gap of one keeps the end of a file apart from the start of the next.
        let offset = self.0.last().map_or(0, |last| last.offset + last.text.len() + 1);
        self.0.push(Source { path, shown_path, text, offset });
        offset
    }

    pub fn containing(&self, span: Span) -> &Source {
        &self.0[self.0.partition_point(|source| source.offset <= span.start as usize) - 1]
    }

    pub fn text(&self, span: Span) -> &str {
        let source = self.containing(span);
        &source.text[source.range(span)]
    }

    /// Returns the first line of the text at `span`, with the character on either side.
    pub fn text_around(&self, span: Span) -> &str {
        let source = self.containing(span);
        let Range { start, end } = source.range(span);
        let end = source.text[start..end].find('\n').map_or(end + 1, |length| start + length);
        &source.text
            [source.text.floor_char_boundary(start.saturating_sub(1))..source.text.ceil_char_boundary(end)]
    }

    pub fn place(&self, span: Span) -> Place {
        let source = self.containing(span);
        let before = &source.text[..source.range(span).start];
        Place {
            file: source.shown_path.clone(),
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|&letter| letter != '\n').count() + 1,
        }
    }
}
