//! Plays one level on each difficulty, and prints its warnings.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::stand_in::StandIn;
use super::trial::{Findings, Trial};
use crate::cli::options;
use crate::cli::scenario::progress;
use crate::level::format::Name;
use crate::level::{Error, Level, Problem, limits};
use crate::math::Tick;
use crate::platform::host::print_error;
use crate::platform::time;
use crate::render::ui::{Shaper, Typeface};
use crate::sim::{Coverage, Difficulty, Setup};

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
    /// Give up on a level after this long, and fail [default: no limit]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, String> {
    options::within(text, 0.0.., "a time cannot be negative")
}

impl Effort {
    /// Leaves out each difficulty on which the level must play as it does on an earlier one.
    fn difficulties(&self, level: &Level) -> Vec<Difficulty> {
        let differ =
            |a: Difficulty, b: Difficulty| level.program().contrasts.contains(a as usize, b as usize);
        let mut distinct = Vec::new();
        for difficulty in self.difficulty.map_or(ORDER.to_vec(), |only| vec![only]) {
            if distinct.iter().all(|&earlier| differ(earlier, difficulty)) {
                distinct.push(difficulty);
            }
        }
        distinct
    }
}

/// For a level with no end, it returns the least time for which that was played.
pub fn check(
    level: &Level,
    shown_path: &str,
    typeface: &Typeface,
    args: &Effort,
) -> Result<Option<Tick>, Error> {
    let mut findings = Findings::default();
    findings.warnings.extend(level.warnings().iter().cloned());
    findings.warnings.extend(undrawable_texts(&level.program().texts, typeface));
    let outcome = play_all_trials(level, shown_path, args, &mut findings);
    findings.warnings.iter().for_each(|warning| print_error(format_args!("{}\n", level.explain(warning))));
    outcome.map(|()| findings.endless_ticks)
}

fn play_all_trials(
    level: &Level,
    shown_path: &str,
    args: &Effort,
    findings: &mut Findings,
) -> Result<(), Error> {
    let deadline = args.seconds.map_or(f64::INFINITY, |seconds| time::now() + seconds);
    let coverage = Arc::new(Coverage::new(level.program()));
    let difficulties = args.difficulties(level);
    let trials = Vec::from_iter(
        StandIn::all_for(level.program())
            .iter()
            .flat_map(|&stand_in| difficulties.iter().map(move |&difficulty| (stand_in, difficulty))),
    );
    let parts = level.program().sections.len() + 1;
    let bar = &progress(Some((trials.len() * parts) as u64));
    let mut unplayed = String::new();
    for (done, &(stand_in, difficulty)) in trials.iter().enumerate() {
        let conditions = format!("on {}{}", difficulty.name(), stand_in.description());
        bar.set_prefix(format!("{shown_path} {conditions}: "));
        bar.set_position((done * parts) as u64);
        let setup =
            Setup { difficulty, seed: args.seed, coverage: Some(coverage.clone()), ..Setup::default() };
        let trial = Trial { level, setup, stand_in, is_thorough: done == 0, deadline, findings, bar };
        let left = trial.play().map_err(|error| match (stand_in, difficulty) {
            (StandIn::Still, Difficulty::Normal) => error,
            _ => error.with_note(format_args!("this is {conditions}")),
        })?;
        if !left.is_empty() {
            unplayed += &format!("\n  {conditions}: {}", left.join(", "));
        }
    }
    if !unplayed.is_empty() {
        return Err(Error::plain(format!(
            "time ran out for {shown_path}, so it has not been checked; without `--seconds` it is played through. Left unplayed:{unplayed}"
        )));
    }
    warn_of_gaps(level, &coverage, args, findings);
    Ok(())
}

/// A place that has a warning already has been given the reason why it never runs.
fn warn_of_gaps(level: &Level, coverage: &Coverage, args: &Effort, findings: &mut Findings) {
    // The emitters of a level with no spawn are for a host program to start.
    if level.program().spawns.is_empty() {
        return;
    }
    let on = args.difficulty.map(|only| format!(" on {}", only.name())).unwrap_or_default();
    let mut explained = BTreeSet::from_iter(findings.warnings.iter().map(|warning| warning.span));
    let gaps = coverage.gaps(level.program()).into_iter().filter(|gap| explained.insert(gap.span));
    let help = format!("no trial{on} came to it, so it has not been checked in play");
    findings.warnings.extend(gaps.take(limits::ERRORS).map(|gap| gap.with_help(&*help)));
}

pub fn undrawable_texts<'a>(
    texts: impl IntoIterator<Item = &'a Name>,
    typeface: &Typeface,
) -> impl Iterator<Item = Problem> {
    let mut shaper = Shaper::new(typeface.clone());
    texts.into_iter().filter(|text| !text.is_ascii()).filter_map(move |text| {
        let letter = shaper.first_missing_letter(text)?;
        let message = format!(
            "no font on this system has `{letter}` (U+{:04X}), so it is drawn as a box",
            u32::from(letter)
        );
        Some(Problem::warning(text.span, message))
    })
}
