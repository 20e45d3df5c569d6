use std::path::PathBuf;

use super::Failure;
use super::options::RunOptions;
use crate::app::{self, Plan, Play};
use crate::level::Level;

/// Play one level
#[derive(clap::Args)]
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
    (plan.seed, plan.record_to) = (args.options.seed, args.record);
    let has_failed = app::run(|app| Box::new(Play::new(plan, app)));
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}
