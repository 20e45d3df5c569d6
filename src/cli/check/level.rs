//! Plays one level on each difficulty, and prints its warnings.

use std::collections::BTreeSet;

use super::trial::Trial;
use crate::cli::options;
use crate::level::format::Name;
use crate::level::{Error, Level, Problem};
use crate::math::Tick;
use crate::platform::host::print_error;
use crate::platform::time;
use crate::render::ui::Typeface;
use crate::sim::{Difficulty, Setup};

/// So that an error that is on all of them is told of the usual one.
const ORDER: [Difficulty; 4] = [Difficulty::Normal, Difficulty::Lunatic, Difficulty::Easy, Difficulty::Hard];

#[derive(clap::Args)]
pub struct Effort {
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

/// For a level with no end, it returns the least time for which that was played.
pub fn check(
    level: &Level,
    shown_path: &str,
    typeface: &Typeface,
    args: &Effort,
) -> Result<Option<Tick>, Error> {
    let mut endless_ticks = None;
    let mut warnings: BTreeSet<_> =
        level.warnings().iter().cloned().chain(undrawable_texts(&level.program().texts, typeface)).collect();
    let (deadline, mut unplayed) = (time::now() + f64::from(args.seconds), String::new());
    let difficulties = args.difficulty.map_or(ORDER.to_vec(), |only| vec![only]);
    let hurting = [false].into_iter().chain(level.program().answers_damage().then_some(true));
    let trials = Vec::from_iter(
        hurting.flat_map(|hurts| difficulties.iter().map(move |&difficulty| (difficulty, hurts))),
    );
    let outcome = trials.iter().enumerate().try_for_each(|(done, &(difficulty, hurts_units))| {
        let setup = Setup { difficulty, seed: args.seed, ..Setup::default() };
        let trial = Trial {
            level,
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
        print_error(format_args!(
            "warning: time ran out for {shown_path}; `--seconds` gives it longer. Left unplayed:\n{unplayed}"
        ));
    }
    outcome.map(|()| endless_ticks)
}

pub fn undrawable_texts<'a>(
    texts: impl IntoIterator<Item = &'a Name>,
    typeface: &Typeface,
) -> impl Iterator<Item = Problem> {
    texts.into_iter().filter_map(|text| {
        let letter = typeface.first_missing_letter(text)?;
        let message = format!(
            "no font on this system has `{letter}` (U+{:04X}), so it is drawn as a box",
            u32::from(letter)
        );
        Some(Problem::warning(text.span, message))
    })
}
