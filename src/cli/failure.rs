use std::io::ErrorKind;

use crate::level::Error;

/// Why a command ends with status 1.
pub enum Failure {
    Error(Error),
    /// The command has said all that there is to say.
    Reported,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// For writes to standard output. An error with a file is made by [`Error::plain`], to name the file.
impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::Reported,
            _ => Error::plain(format!("cannot write the result: {error}")).into(),
        }
    }
}
