mod balance;
mod report;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use self::report::{GameReport, Report};
use super::destination;
use super::failure::Failure;
use super::output::print_report;
use super::remix::RemixOptions;
use super::scenario::{ScenarioOptions, endless, overdue, progress, seconds};
use crate::level::{Error, Level};
use crate::pilot::person::Skill;
use crate::pilot::solver::{self, Solution, Verdict};
use crate::pilot::{Ambition, Scenario};
use crate::platform::host::print_error;
use crate::platform::storage;
use crate::replay::{Metadata, Recorder, RunKind};
use crate::sim::Stock;

/// Look for a way through a level without a hit
///
/// The pilot plays by looking ahead, under the real rules and with no bombs. A boss must be beaten, not
/// waited out. If it finds no way the status is 1, which is not proof that there is none.
/// A game is played from stage to stage, with what each one leaves.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow solve twilight --difficulty lunatic -o run.replay
  seaglow solve pattern.xml --ticks 1200
  seaglow solve mine.toml --skill regular
  seaglow solve dive --ship marlin --goal score")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioOptions,
    /// Save the run as a replay, if it has no hit
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Start with this much power, as a ship would that had come through earlier waves or stages
    #[arg(long, value_name = "N")]
    power: Option<u32>,
    /// What to play for besides not being hit
    #[arg(long, default_value = "clear", value_parser = ambition(), conflicts_with = "skill")]
    goal: Ambition,
    #[command(flatten)]
    remix: RemixOptions,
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

fn ambition() -> impl TypedValueParser<Value = Ambition> {
    PossibleValuesParser::new(Ambition::VARIANTS).try_map(|name| name.parse())
}

fn skill() -> impl TypedValueParser<Value = &'static Skill> {
    PossibleValuesParser::new(Skill::ALL.map(|skill| skill.name))
        .map(|name| Skill::ALL.iter().find(|skill| skill.name == name).expect("it is one of their names"))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let source = args.scenario.source()?;
    let mut scenario = Scenario { ambition: args.goal, ..args.scenario.load(&source)? };
    let remix = args.remix.load(&source)?;
    let mut later_stages = match &remix {
        Some(remix) => remix.legs.iter().map(|leg| leg.level.clone()).collect(),
        None => source.load_all()?,
    };
    scenario.level = later_stages.remove(0);
    let rules = scenario.level.rules();
    scenario.setup.carried =
        args.power.map(|power| Stock { power: power.min(rules.player.max_power), ..Stock::new(rules) });
    scenario.setup = remix.iter().fold(scenario.setup, |setup, remix| remix.start(setup));
    if !later_stages.is_empty() && (args.skill.is_some() || scenario.ticks.is_some()) {
        return Err(
            Error::plain("`--skill` and `--ticks` are for one stage; choose it with `--stage`").into()
        );
    }
    if let Some(skill) = args.skill {
        check_has_end(&scenario)?;
        return balance::run(&scenario, skill, args.seeds, args.json);
    }
    args.output.as_deref().map(destination::check_replaceable_by_replay).transpose()?;
    let runs = solve_in_turn(scenario, &later_stages)?;
    let reports = Vec::from_iter(runs.iter().map(|(scenario, solution)| Report::of(scenario, solution)));
    let last = reports.last().expect("there is a first stage");
    if let Some(path) = args.output.filter(|_| last.cleared) {
        let kind = match &remix {
            Some(remix) => remix.kind(),
            None if runs[0].0.setup.section.is_some() => RunKind::Practice,
            None if source.is_whole_game() => RunKind::Dive,
            None => RunKind::Level,
        };
        let day = remix.and_then(|remix| remix.day);
        save(
            &runs,
            &Metadata { by_pilot: true, mode: Some(kind.to_string()), day, ..Metadata::default() },
            &path,
        )
        .map_err(|cause| Error::plain(format!("cannot write {}: {cause}", path.display())))?;
    }
    match source.is_whole_game() {
        true => print_report(&GameReport::of(&reports), args.json)?,
        false => print_report(last, args.json)?,
    }
    last.explain_failure();
    if last.cleared { Ok(()) } else { Err(Failure::Reported) }
}

fn check_has_end(scenario: &Scenario) -> Result<(), Error> {
    if scenario.is_endless() { Err(endless(&scenario.level, "has no end")) } else { Ok(()) }
}

/// It stops at the first stage that is not cleared.
fn solve_in_turn(first: Scenario, later_stages: &[Level]) -> Result<Vec<(Scenario, Solution)>, Error> {
    let (mut runs, mut later_stages, mut next) = (Vec::new(), later_stages.iter(), Some(first));
    while let Some(scenario) = next {
        check_has_end(&scenario)?;
        let solution = solve(&scenario)?;
        let following = later_stages.next().filter(|_| solution.verdict == Verdict::Cleared);
        next = following.map(|level| scenario.followed_by(solution.stock, level));
        runs.push((scenario, solution));
    }
    Ok(runs)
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

fn save(runs: &[(Scenario, Solution)], metadata: &Metadata, path: &Path) -> std::io::Result<()> {
    let stages = runs.iter().map(|(scenario, solution)| (scenario.start(), &solution.inputs[..]));
    storage::write(path, &Recorder::whole_run(metadata, stages)?)
}
