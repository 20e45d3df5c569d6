use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::Failure;
use super::options::RunOptions;
use crate::app::{self, Plan, Play};
use crate::level::{Error, Level};
use crate::replay;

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
    let mut plan = Plan::level(Level::load(args.level)?, args.options.difficulty);
    args.record.as_deref().map(check_record_path).transpose()?;
    (plan.seed, plan.record_to) = (args.options.seed, args.record);
    let has_failed = app::run(|app| Box::new(Play::new(plan, app)));
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// A mistake is reported before the run is played, and a slip such as naming the level destroys nothing.
fn check_record_path(path: &Path) -> Result<(), Error> {
    let refuse = |cause: &dyn Display| Error::plain(format!("cannot record to {}: {cause}", path.display()));
    let file = File::options().append(true).create(true).open(path).map_err(|cause| refuse(&cause))?;
    match file.metadata().is_ok_and(|file| file.len() > 0) && !replay::is_replay(path) {
        true => Err(refuse(&"it exists and is not a replay")),
        false => Ok(()),
    }
}
