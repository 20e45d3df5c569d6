//! Named places in a level's files, by which a bullet or an error is traced to its cause.

use super::error::printable;
use super::{Problem, Span, limits};

/// Something in a level that an error can name and point at.
pub trait Located {
    fn name(&self) -> &str;

    fn span(&self) -> Span;
}

/// The place in a file that fires a bullet: an emitter, or a BulletML `<fire>`.
#[derive(Debug, Default)]
pub struct Origin {
    pub name: String,
    pub span: Span,
}

/// An index into a program's origins.
pub type OriginId = u16;

impl Origin {
    /// The name is cut short, since one long label may name thousands of places.
    pub fn new(name: &str, span: Span) -> Self {
        Self { name: printable(&String::from_iter(name.chars().take(limits::SHOWN_CHARS))), span }
    }

    pub fn add(all: &mut Vec<Self>, name: &str, span: Span) -> Result<OriginId, Problem> {
        let too_many =
            |_| Problem::new(span, format!("a level may fire from at most {} places", OriginId::MAX));
        let id = OriginId::try_from(all.len()).map_err(too_many)?;
        all.push(Self::new(name, span));
        Ok(id)
    }
}

/// Where it is written changes no run.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Located for Origin {
    fn name(&self) -> &str {
        &self.name
    }

    fn span(&self) -> Span {
        self.span
    }
}
