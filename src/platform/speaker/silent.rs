//! For systems that have no back end.

use super::Source;

pub(crate) struct Speaker;

impl Speaker {
    pub(crate) fn open(_: Source) -> Self {
        Self
    }
}
