use std::path::PathBuf;

use super::failure::Failure;
use super::options::{self, RunOptions};
use crate::app::{self, Start};
use crate::campaign::Campaign;
use crate::studio::Files;

/// Watch a level while you write it: it reloads on save, scrubs and inspects
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow preview mine.toml
  seaglow preview examples/spiral
  seaglow preview twilight --phase Drizzle
  seaglow preview moths --stage 2")]
pub struct Args {
    /// A built-in name, a .toml level, a BulletML .xml file, or a game's folder or pack
    level: PathBuf,
    /// Start from this boss phase or wave
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut source = args.options.source(&args.level, None)?;
    let mut section = args.phase;
    // Otherwise the preview shows why the level does not load, and looks for the name once it does.
    if let Some(name) = section.as_mut().filter(|_| source.load_all().is_ok()) {
        source = source.with_stage_of(name)?;
        let (level, setup) = args.options.load(&source, Some(name))?;
        *name = level.section_name(setup.section).to_owned();
    }
    let campaign = options::campaign_of(&source).unwrap_or_else(|_| Campaign::built_in());
    app::run(campaign, Start::Preview(Box::new(Files::open(source)?), args.options.setup(), section));
    Ok(())
}
