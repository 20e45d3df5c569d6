mod trial;

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use self::trial::Trial;
use super::failure::Failure;
use super::options;
use crate::level::{Error, Level, Problem};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::platform::host::print_error;
use crate::platform::time;
use crate::render::ui::first_missing_letter;
use crate::sim::{Difficulty, Setup};

/// So that an error that is on all of them is told of the usual one.
const ORDER: [Difficulty; 4] = [Difficulty::Normal, Difficulty::Lunatic, Difficulty::Easy, Difficulty::Hard];

/// Report every error in level files
///
/// Some errors show only when a level runs, so each wave and phase is also played to its end, on each difficulty.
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
    /// Spend at most this long on playing each level
    #[arg(long, value_name = "N", default_value = "30")]
    seconds: u32,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in &args.levels {
        match check(path, &args) {
            Ok(None) => writeln!(std::io::stdout(), "{}: ok", path.display())?,
            Ok(Some(ticks)) => {
                let seconds = ticks / TICKS_PER_SECOND;
                writeln!(std::io::stdout(), "{}: ok", path.display())?;
                // Scripts take any word on this stream for a warning.
                if std::io::stderr().is_terminal() {
                    print_error(format_args!(
                        "note: it has no end, and was played for at least {}:{:02}\n",
                        seconds / 60,
                        seconds % 60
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
fn check(path: &Path, args: &Args) -> Result<Option<Tick>, Error> {
    let mut endless_ticks = None;
    let level = Level::load(path)?;
    let mut warnings: BTreeSet<_> =
        level.warnings().iter().cloned().chain(undrawable_texts(&level)).collect();
    let (deadline, mut unplayed) = (time::now() + f64::from(args.seconds), String::new());
    let difficulties = args.difficulty.map_or(ORDER.to_vec(), |only| vec![only]);
    let hurting = [false].into_iter().chain(level.program().answers_damage().then_some(true));
    let trials = Vec::from_iter(
        hurting.flat_map(|hurts| difficulties.iter().map(move |&difficulty| (difficulty, hurts))),
    );
    let outcome = trials.iter().enumerate().try_for_each(|(done, &(difficulty, hurts_units))| {
        let setup = Setup { difficulty, seed: args.seed, ..Setup::default() };
        let trial = Trial {
            level: &level,
            setup,
            is_thorough: done == 0,
            hurts_units,
            warnings: &mut warnings,
            endless_ticks: &mut endless_ticks,
        };
        let left = trial.play((deadline - time::now()) / (trials.len() - done) as f64);
        let left = left.map_err(|error| match difficulty {
            Difficulty::Normal => error,
            _ => error.with_note(format_args!("this is on {}", difficulty.name())),
        })?;
        if !left.is_empty() {
            let under_fire = if hurts_units { ", under fire" } else { "" };
            unplayed += &format!("  on {}{under_fire}: {}\n", difficulty.name(), left.join(", "));
        }
        Ok(())
    });
    warnings.iter().for_each(|warning| print_error(format_args!("{}\n", level.explain(warning))));
    if !unplayed.is_empty() {
        let path = path.display();
        print_error(format_args!(
            "warning: time ran out for {path}; `--seconds` gives it longer. Left unplayed:\n{unplayed}"
        ));
    }
    outcome.map(|()| endless_ticks)
}

fn undrawable_texts(level: &Level) -> impl Iterator<Item = Problem> {
    level.program().texts.iter().filter_map(|text| {
        let letter = first_missing_letter(text)?;
        let message = format!(
            "no font on this system has `{letter}` (U+{:04X}), so it is drawn as a box",
            u32::from(letter)
        );
        Some(Problem::warning(text.span, message))
    })
}
