mod balance;
mod report;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::report::Report;
use super::failure::Failure;
use super::options;
use super::output::print_json;
use super::scenario::{ScenarioOptions, endless, overdue, progress, seconds};
use crate::level::Error;
use crate::pilot::Scenario;
use crate::pilot::person::Skill;
use crate::pilot::solver::{self, Solution, Verdict};
use crate::platform::host::print_error;
use crate::platform::storage;
use crate::replay::{Metadata, Recorder};
use crate::sim::Stock;

/// Look for a way through a level without a hit
///
/// The pilot plays by looking ahead, under the real rules and with no bombs. A boss must be beaten, not
/// waited out. If it finds no way the status is 1, which is not proof that there is none.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow solve twilight --difficulty lunatic -o run.replay
  seaglow solve pattern.xml --ticks 1200
  seaglow solve mine.toml --skill regular")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioOptions,
    /// Save the run as a replay, if it has no hit
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Start with this much power, as a ship would that had come through earlier waves or stages
    #[arg(long, value_name = "N")]
    power: Option<u32>,
    /// Play as a model of a person, and report its hits in each wave and phase
    #[arg(long, value_parser = skill(), conflicts_with = "output")]
    skill: Option<&'static Skill>,
    /// With --skill: how many runs, with seeds that count up from --seed
    #[arg(long, value_name = "N", default_value = "6", requires = "skill", value_parser = clap::value_parser!(u16).range(1..=1000))]
    seeds: u16,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn skill() -> impl TypedValueParser<Value = &'static Skill> {
    PossibleValuesParser::new(Skill::ALL.map(|skill| skill.name))
        .map(|name| Skill::ALL.iter().find(|skill| skill.name == name).expect("it is one of their names"))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut scenario = args.scenario.load()?;
    let rules = scenario.level.rules();
    scenario.setup.carried =
        args.power.map(|power| Stock { power: power.min(rules.shots.max_power), ..Stock::new(rules) });
    if scenario.is_endless() {
        return Err(endless(&scenario.level, "has no end").into());
    }
    if let Some(skill) = args.skill {
        return balance::run(&scenario, skill, args.seeds, args.json);
    }
    args.output.as_deref().map(options::check_replaceable_by_replay).transpose()?;
    let solution = solve(&scenario)?;
    let report = Report::of(&scenario.level, &solution);
    if let Some(path) = args.output.filter(|_| report.cleared) {
        save(&scenario, &solution, &path)?;
    }
    if args.json {
        print_json(&report)?;
    } else {
        report.print()?;
    }
    report.explain_failure();
    if report.cleared { Ok(()) } else { Err(Failure::Reported) }
}

fn solve(scenario: &Scenario) -> Result<Solution, Error> {
    let bar = progress(scenario.ticks.map(u64::from));
    let mut announced = Vec::new();
    let solution = solver::solve(scenario, |game| {
        let (name, time) = (scenario.level.section_name(game.section()), seconds(game.tick()));
        bar.set_position(game.tick().into());
        bar.set_message(format!("{time:.0} s into the level: {name}"));
        // A log gets a line for each wave or phase instead.
        if bar.is_hidden() && game.tick() > 0 && !announced.contains(&game.section()) {
            announced.push(game.section());
            print_error(format_args!("solving {name}"));
        }
    })?;
    if solution.verdict == Verdict::Endless { Err(overdue(&scenario.level)) } else { Ok(solution) }
}

fn save(scenario: &Scenario, solution: &Solution, path: &Path) -> Result<(), Error> {
    Recorder::whole_run(
        &Metadata { by_pilot: true, ..Metadata::default() },
        scenario.start(),
        &solution.inputs,
    )
    .and_then(|bytes| storage::write(path, &bytes))
    .map_err(|cause| Error::plain(format!("cannot write {}: {cause}", path.display())))
}
