use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use super::options::RunOptions;
use crate::level::{Error, Level};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::sim::{Game, Input, Setup};

/// How long each wave and phase is tried for.
const TRIAL_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// Waves and phases that are tried, at most.
const TRIALS: usize = 100;

/// Report every error in level files
///
/// Some errors show only when a level runs, so its start, and each wave and phase, is also played for ten seconds.
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow check mine.toml pattern.xml")]
pub struct Args {
    /// Built-in names, .toml levels or BulletML .xml files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        match check(path, &args.run) {
            Ok(()) => writeln!(std::io::stdout(), "{}: ok", path.display())?,
            Err(error) => {
                eprintln!("{error}\n");
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

fn check(path: &Path, options: &RunOptions) -> Result<(), Error> {
    let level = Level::load(path)?;
    let mut warnings: std::collections::BTreeSet<_> = level.warnings().iter().cloned().collect();
    let program = level.program();
    // A wave that starts with the level is tried along with it.
    let later = program.sections.iter().enumerate().filter(|(_, section)| {
        section.phase.is_some() || program.spawns[section.spawn].at.constant() != Some(0.0)
    });
    let outcome =
        [None].into_iter().chain(later.map(|(index, _)| Some(index)).take(TRIALS)).try_for_each(|section| {
            let mut game = Game::with_setup(
                &level,
                Setup { section, is_ghost: true, runs_once: true, ..options.setup() },
            );
            let outcome = (0..TRIAL_TICKS).try_for_each(|_| game.step(Input::default()));
            warnings.extend(game.warnings());
            outcome
        });
    warnings.iter().for_each(|warning| eprintln!("{}\n", level.explain(warning)));
    outcome
}
