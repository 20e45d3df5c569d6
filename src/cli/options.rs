//! Flags and values that several commands share.

use std::ops::RangeBounds;
use std::path::Path;
use std::rc::Rc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::campaign::{Campaign, LevelSource};
use crate::level::{Error, Level, limits};
use crate::math::Point;
use crate::sim::{Difficulty, Setup};

#[derive(clap::Args)]
pub struct RunOptions {
    /// The seed of all chance in the level [default: 0, but a new one for each run in `play`]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// [default: normal]
    #[arg(long, value_parser = difficulty())]
    pub difficulty: Option<Difficulty>,
    /// One of the game's ships, or a ship's file [default: its first]
    #[arg(long, value_name = "NAME")]
    pub ship: Option<String>,
    /// One stage of a game, by its number or its file
    #[arg(long, value_name = "STAGE")]
    pub stage: Option<String>,
}

impl RunOptions {
    pub fn setup(&self) -> Setup {
        Setup {
            difficulty: self.difficulty.unwrap_or_default(),
            seed: self.seed.unwrap_or(0),
            ..Setup::default()
        }
    }

    /// Whether any flag says how the run starts.
    pub fn chooses_start(&self) -> bool {
        self.seed.is_some() || self.difficulty.is_some() || self.ship.is_some()
    }

    /// In a game, `section` chooses the stage that has that wave or phase.
    pub fn source(&self, path: &Path, section: Option<&str>) -> Result<LevelSource, Error> {
        let source = LevelSource::find(path, self.stage.as_deref(), self.ship.as_deref())?;
        match section {
            Some(name) => source.with_stage_of(name),
            None => Ok(source),
        }
    }

    /// The level, and a start from its wave or phase `section`.
    pub fn load(&self, source: &LevelSource, section: Option<&str>) -> Result<(Level, Setup), Error> {
        let level = source.load()?;
        let section = section.map(|name| level.find_section(name)).transpose()?;
        Ok((level, Setup { section, ..self.setup() }))
    }
}

/// The game whose menus, font and saved data a level is played with.
pub fn campaign_of(source: &LevelSource) -> Result<Rc<Campaign>, Error> {
    source.game().map_or_else(|| Ok(Campaign::built_in()), |folder| Campaign::load(folder.clone()))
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

/// `rule` says the range in words, and is the error for a number outside it.
pub fn within(text: &str, range: impl RangeBounds<f64>, rule: &str) -> Result<f64, String> {
    Some(finite(text)?).filter(|number| range.contains(number)).ok_or_else(|| rule.into())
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
