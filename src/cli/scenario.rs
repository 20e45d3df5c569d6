//! The flags by which `solve` and `safespots` say what to play, and the showing of progress.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::options::RunOptions;
use crate::campaign::LevelSource;
use crate::level::{Error, Level};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Scenario;

#[derive(clap::Args)]
pub struct ScenarioOptions {
    /// A built-in name, a .toml level, a BulletML .xml file, or a game's folder or pack
    level: PathBuf,
    /// Play only this boss phase or wave
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    /// Stop after this many ticks, and ask only that the ship survives them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(Tick).range(1..=Scenario::LONGEST.into()))]
    ticks: Option<Tick>,
    #[command(flatten)]
    run: RunOptions,
}

impl ScenarioOptions {
    pub fn source(&self) -> Result<LevelSource, Error> {
        self.run.source(&self.level, self.phase.as_deref())
    }

    /// Of a whole game, it is the first stage.
    pub fn load(&self, source: &LevelSource) -> Result<Scenario, Error> {
        let (level, setup) = self.run.load(source, self.phase.as_deref())?;
        Ok(Scenario { ticks: self.ticks, ..Scenario::new(level, setup) })
    }
}

/// A line on standard error, which is drawn only on a terminal and goes when it is dropped.
pub fn progress(length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{bar:32} {percent}% {prefix}{msg}" } else { "{spinner} {msg}" };
    let bar = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

pub fn seconds(ticks: Tick) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

pub fn overdue(level: &Level) -> Error {
    endless(level, &format!("has not ended after {} minutes", seconds(Scenario::LONGEST) / 60.0))
}

pub fn endless(level: &Level, why: &str) -> Error {
    Error::plain(format!("`{}` {why}; say how long to survive it, as with `--ticks 1200`", level.name()))
}
