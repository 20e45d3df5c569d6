use std::fs::File;
use std::path::{Path, PathBuf};

use super::destination;
use super::failure::Failure;
use super::options::{self, RunOptions};
use super::remix::RemixOptions;
use crate::app::{self, Start};
use crate::game::run::RunPlan;
use crate::level::Error;

/// Play a level or a game
///
/// A game opens at its title screen, unless a flag says how to start it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow play twilight --difficulty hard
  seaglow play mine.toml --record run.replay
  seaglow play dive --daily today
  seaglow play game.zip")]
pub struct Args {
    /// A built-in name, a .toml level, a BulletML .xml file, or a game's folder or pack
    level: PathBuf,
    /// Also save the run's replay here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    remix: RemixOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (source, difficulty) = (args.options.source(&args.level, None)?, args.options.setup().difficulty);
    let campaign = options::campaign_of(&source)?;
    // Even for the title screen, so that a stage that does not load is reported at once.
    let remix = args.remix.load(&source)?;
    let opens_title =
        source.is_whole_game() && !args.options.chooses_start() && args.record.is_none() && remix.is_none();
    let mut plan = match remix {
        Some(remix) => RunPlan::remix(remix, difficulty),
        None if source.is_whole_game() => RunPlan::dive(&campaign, &source.ship_of(&campaign)?, difficulty)?,
        None => RunPlan::level(source.load()?, difficulty),
    };
    args.record.as_deref().map(check_record_path).transpose()?;
    (plan.seed, plan.record_to) = (args.options.seed, args.record);
    let has_failed = app::run(campaign, if opens_title { Start::Title } else { Start::Play(plan) });
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// A mistake is reported before the run is played.
fn check_record_path(path: &Path) -> Result<(), Error> {
    destination::check_replaceable_by_replay(path)?;
    let opened = File::options().append(true).create(true).open(path);
    opened.map(drop).map_err(|cause| Error::plain(format!("cannot record to {}: {cause}", path.display())))
}
