use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::options;
use crate::level::program::Program;
use crate::level::{Error, Level};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::platform::host::print_error;
use crate::platform::time;
use crate::sim::{Difficulty, Game, Input, Setup};

/// How long each wave and phase is tried for.
const TRIAL_TICKS: Tick = 10 * TICKS_PER_SECOND;
const LATEST_SPAWN: Tick = 600 * TICKS_PER_SECOND;
/// Of real time, for all the trials of one level.
const PATIENCE_SECONDS: f64 = 30.0;
/// So that an error that is on all of them is told of the usual one.
const ORDER: [Difficulty; 4] = [Difficulty::Normal, Difficulty::Lunatic, Difficulty::Easy, Difficulty::Hard];

/// Report every error in level files
///
/// Some errors show only when a level runs, so each spawn, wave and phase is also played for ten seconds.
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow check mine.toml pattern.xml")]
pub struct Args {
    /// Built-in names, .toml levels or BulletML .xml files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The seed of all chance in the level
    #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true, value_parser = options::seed)]
    seed: u64,
    /// Play only on this one [default: all]
    #[arg(long, value_parser = options::difficulty())]
    difficulty: Option<Difficulty>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        match check(path, &args) {
            Ok(()) => writeln!(std::io::stdout(), "{}: ok", path.display())?,
            Err(error) => {
                print_error(format_args!("{error}\n"));
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

fn check(path: &Path, args: &Args) -> Result<(), Error> {
    let level = Level::load(path)?;
    let mut warnings: BTreeSet<_> = level.warnings().iter().cloned().collect();
    let (trials, deadline) = (trials(level.program()), time::now() + PATIENCE_SECONDS);
    let has_time = || time::now() < deadline;
    let mut difficulties = ORDER.into_iter().filter(|&each| args.difficulty.is_none_or(|only| only == each));
    let outcome = difficulties.try_for_each(|difficulty| {
        let outcome = trials.iter().take_while(|_| has_time()).try_for_each(|&(section, ticks)| {
            let setup = Setup {
                difficulty,
                seed: args.seed,
                section,
                is_ghost: true,
                runs_once: true,
                ..Setup::default()
            };
            let mut game = Game::with_setup(&level, setup);
            let outcome = (0..ticks).take_while(|_| has_time()).try_for_each(|_| game.step(Input::default()));
            warnings.extend(game.view().warnings());
            outcome
        });
        outcome.map_err(|error| match difficulty {
            Difficulty::Normal => error,
            _ => error.with_note(format_args!("this is on {}", difficulty.name())),
        })
    });
    warnings.iter().for_each(|warning| print_error(format_args!("{}\n", level.explain(warning))));
    if outcome.is_ok() && !has_time() {
        print_error(format_args!("warning: {} is too slow to be tried in full\n", path.display()));
    }
    outcome
}

/// Where each trial starts, and its ticks.
fn trials(program: &Program) -> Vec<(Option<usize>, Tick)> {
    let last_spawn = program.spawns.iter().filter_map(|spawn| spawn.at.constant()).fold(0.0, f64::max);
    // A wave that starts with the level is tried along with it.
    let later = program.sections.iter().enumerate().filter(|(_, section)| {
        section.phase.is_some() || program.spawns[section.spawn].at.constant() != Some(0.0)
    });
    let whole = (None, (last_spawn as Tick).min(LATEST_SPAWN) + TRIAL_TICKS);
    [whole].into_iter().chain(later.map(|(index, _)| (Some(index), TRIAL_TICKS))).collect()
}
