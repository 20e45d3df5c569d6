//! Flags and values that several commands share.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::level::{Error, Level, Problem, Span, limits};
use crate::math::Point;
use crate::replay;
use crate::sim::{Difficulty, Setup};

#[derive(clap::Args)]
pub struct RunOptions {
    /// The seed of all chance in the level [default: 0, but a new one for each run in `play`]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = seed)]
    pub seed: Option<u64>,
    #[arg(long, default_value = "normal", value_parser = difficulty())]
    pub difficulty: Difficulty,
}

impl RunOptions {
    pub fn setup(&self) -> Setup {
        Setup { difficulty: self.difficulty, seed: self.seed.unwrap_or(0), ..Setup::default() }
    }
}

pub fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name))
        .map(|name| Difficulty::named(&name).unwrap_or_default())
}

/// A negative seed stands for the same 64 bits.
pub fn seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    if text.starts_with('-') { text.parse().map(i64::cast_unsigned) } else { text.parse() }
}

pub fn finite(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}

/// `X,Y`, in field units.
pub fn point(text: &str) -> Result<Point, String> {
    let (x, y) = text.split_once(',').ok_or("expected X,Y, such as 0,240")?;
    let units = [finite(x)?, finite(y)?];
    if units.iter().any(|units| units.abs() > limits::POSITION) {
        return Err(format!("a position is limited to {} from the centre", limits::POSITION));
    }
    Ok(units.into())
}

/// The index of the wave or boss phase that is called `name`, in any case.
pub fn section(level: &Level, name: &str) -> Result<usize, Error> {
    let names = || level.program().sections.iter().map(|section| section.name.as_str());
    names().position(|other| other.to_lowercase() == name.to_lowercase()).ok_or_else(|| {
        let help = Problem::unknown(Span::default(), "", name, names()).help;
        let help = help.map(|help| format!("; {help}")).unwrap_or_default();
        Error::plain(format!("`{}` has no wave or phase called `{name}`{help}", level.name()))
    })
}

/// So that a slip, such as naming the level, destroys nothing.
pub fn check_replaceable_by_replay(path: &Path) -> Result<(), Error> {
    match path.metadata().is_ok_and(|file| file.len() > 0) && !replay::is_replay(path) {
        true => {
            Err(Error::plain(format!("cannot record to {}: it exists and is not a replay", path.display())))
        }
        false => Ok(()),
    }
}

/// Refuses an `output` that is one of the files of `level`, which was loaded from `source`.
pub fn check_is_not_level_file(output: &Path, source: &Path, level: &Level) -> Result<(), Error> {
    let Ok(real_output) = output.canonicalize() else { return Ok(()) };
    let is_output = |file| source.with_file_name(file).canonicalize().is_ok_and(|file| file == real_output);
    match level.files().1.keys().any(is_output) {
        true => Err(Error::plain(format!("cannot write {}: it is a part of the level", output.display()))),
        false => Ok(()),
    }
}
