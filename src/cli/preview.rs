use std::path::PathBuf;

use super::failure::Failure;
use super::options::{self, RunOptions};
use crate::app::{self, Start};
use crate::level::Level;
use crate::studio::Files;

/// Watch a level while you write it: it reloads on save, scrubs and inspects
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow preview mine.toml
  seaglow preview examples/spiral
  seaglow preview twilight --phase Drizzle")]
pub struct Args {
    /// A built-in name, a .toml level or a BulletML .xml file
    level: PathBuf,
    /// Start from this boss phase or wave
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (files, setup) = (Files::open(&args.level)?, args.options.setup());
    let section = match args.phase.map(|name| (Level::load(&args.level), name)) {
        Some((Ok(level), name)) => {
            Some(level.section_name(Some(options::section(&level, &name)?)).to_owned())
        }
        // The preview shows why the level does not load, and looks for the name once it does.
        Some((Err(_), name)) => Some(name),
        None => None,
    };
    app::run(Start::Preview(Box::new(files), setup, section));
    Ok(())
}
