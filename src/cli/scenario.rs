//! What `solve` and `safespots` share: the flags that say what to play, and the showing of progress.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::options::{self, RunOptions};
use crate::level::{Error, Level};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Scenario;
use crate::sim::Setup;

#[derive(clap::Args)]
pub struct ScenarioOptions {
    /// A built-in name, a .toml level or a BulletML .xml file
    pub level: PathBuf,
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
    pub fn load(&self) -> Result<Scenario, Error> {
        let level = Level::load(&self.level)?;
        let section = self.phase.as_ref().map(|name| options::section(&level, name)).transpose()?;
        Ok(Scenario { level, setup: Setup { section, ..self.run.setup() }, ticks: self.ticks })
    }
}

/// A line on standard error, which is drawn only on a terminal and goes when it is dropped.
pub fn progress(length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{bar:32} {percent}% {msg}" } else { "{spinner} {msg}" };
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
