mod game;
mod level;
mod stand_in;
mod trial;

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

pub use self::game::check_game;
pub use self::level::Effort;
use super::failure::Failure;
use super::options::campaign_of;
use crate::campaign::LevelSource;
use crate::level::Error;
use crate::math::Tick;
use crate::platform::host::print_error;

/// Report every error in levels and games
///
/// Some errors show only when a level runs, so each wave and phase is also played to its end, on each difficulty.
/// What has no end is played for 2 minutes of game time, and once for up to 20.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow check mine.toml pattern.xml
  seaglow check moths")]
pub struct Args {
    /// Built-in names, .toml levels, BulletML .xml files, or games' folders or packs
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        match check(path, &args.effort) {
            Ok(endless_ticks) => {
                writeln!(std::io::stdout(), "{}: ok", path.display())?;
                // Scripts take any word on this stream for a warning.
                if let Some(ticks) = endless_ticks.filter(|_| std::io::stderr().is_terminal()) {
                    print_error(format_args!(
                        "note: it has no end, and was played for at least {}\n",
                        trial::minutes(ticks)
                    ));
                }
            }
            Err(error) => {
                print_error(format_args!("{error}\n"));
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

/// For a level with no end, it returns the least time for which that was played.
fn check(path: &Path, effort: &Effort) -> Result<Option<Tick>, Error> {
    let source = LevelSource::find(path, None, None)?;
    if source.is_whole_game() {
        return check_game(source.folder, effort).map(|_| None);
    }
    let (level, campaign) = (source.load()?, campaign_of(&source)?);
    level::check(&level, &path.display().to_string(), &campaign.presentation.skin.typeface, effort)
}
