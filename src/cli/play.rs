use std::fs::File;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::options::{self, RunOptions};
use crate::app::{self, Start};
use crate::game::run::RunPlan;
use crate::level::{Error, Level};

/// Play one level
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow play twilight --difficulty hard
  seaglow play mine.toml --record run.replay")]
pub struct Args {
    /// A built-in name, a .toml level or a BulletML .xml file
    level: PathBuf,
    /// Also save the run's replay here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut plan = RunPlan::level(Level::load(args.level)?, args.options.difficulty);
    args.record.as_deref().map(check_record_path).transpose()?;
    (plan.seed, plan.record_to) = (args.options.seed, args.record);
    let has_failed = app::run(Start::Play(plan));
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// A mistake is reported before the run is played.
fn check_record_path(path: &Path) -> Result<(), Error> {
    options::check_replaceable_by_replay(path)?;
    let opened = File::options().append(true).create(true).open(path);
    opened.map(drop).map_err(|cause| Error::plain(format!("cannot record to {}: {cause}", path.display())))
}
