mod balance;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::Failure;
use super::errand::{ErrandOptions, print_json, progress, seconds, section_name};
use crate::level::program::Kind;
use crate::level::{Error, Level, Place};
use crate::math::Tick;
use crate::pilot::Errand;
use crate::pilot::person::Skill;
use crate::pilot::solver::{self, Solution, Verdict};
use crate::replay::{Notes, Recorder};
use crate::sim::{Culprit, Stock};

/// Look for a way through a level without a hit
///
/// The pilot plays by looking ahead, under the real rules and with no bombs. A boss must be beaten, not
/// waited out. If it finds no way the status is 1, which is not proof that there is none.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    errand: ErrandOptions,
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

#[derive(Serialize)]
struct Report<'a> {
    cleared: bool,
    ticks: usize,
    hits: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    trapped: Option<Trapped<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timed_out: Option<TimedOut<'a>>,
    sections: Vec<Section<'a>>,
}

#[derive(Serialize)]
struct Trapped<'a> {
    tick: Tick,
    position: [f64; 2],
    section: &'a str,
    /// Or the unit whose body it was.
    emitter: &'a str,
    file: String,
    line: usize,
}

#[derive(Serialize)]
struct TimedOut<'a> {
    section: &'a str,
    health_left: f32,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    start: Tick,
    ticks: Tick,
    power: u32,
    most_bullets: usize,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut errand = args.errand.load()?;
    let rules = errand.level.rules();
    errand.setup.carried =
        args.power.map(|power| Stock { power: power.min(rules.shots.max_power), ..Stock::new(rules) });
    if errand.is_endless() {
        return Err(endless(&errand.level, "has no end").into());
    }
    if let Some(skill) = args.skill {
        return balance::run(&errand, skill, args.seeds, args.json);
    }
    let solution = solve(&errand)?;
    let report = Report::of(&errand.level, &solution);
    if let Some(path) = args.output.filter(|_| report.cleared) {
        save(&errand, &solution, &path)?;
    }
    if args.json {
        print_json(&report)?;
    } else {
        report.print()?;
    }
    report.explain_failure();
    if report.cleared { Ok(()) } else { Err(Failure::Reported) }
}

fn solve(errand: &Errand) -> Result<Solution, Error> {
    let bar = progress(errand.ticks.map(u64::from));
    let mut announced = Vec::new();
    let solution = solver::solve(errand, |game| {
        let (name, time) = (section_name(&errand.level, game.section()), seconds(game.tick()));
        bar.set_position(game.tick().into());
        bar.set_message(format!("{time:.0} s into the level: {name}"));
        // A log gets a line for each wave or phase instead.
        if bar.is_hidden() && game.tick() > 0 && !announced.contains(&game.section()) {
            announced.push(game.section());
            eprintln!("solving {name}");
        }
    })?;
    if solution.verdict == Verdict::Endless { Err(overdue(&errand.level)) } else { Ok(solution) }
}

fn save(errand: &Errand, solution: &Solution, path: &Path) -> Result<(), Error> {
    Recorder::whole_run(&Notes { by_pilot: true, ..Notes::default() }, errand.start(), &solution.inputs)
        .and_then(|bytes| std::fs::write(path, bytes))
        .map_err(|cause| Error::plain(format!("cannot write {}: {cause}", path.display())))
}

fn overdue(level: &Level) -> Error {
    endless(level, &format!("has not ended after {} minutes", seconds(Errand::LONGEST) / 60.0))
}

fn endless(level: &Level, why: &str) -> Error {
    Error::plain(format!("`{}` {why}; say how long to survive it, as with `--ticks 1200`", level.name()))
}

fn culprit(level: &Level, culprit: Culprit) -> (&str, Place) {
    let program = level.program();
    match culprit {
        Culprit::Bullet(origin) => level.origin(origin),
        Culprit::Unit { spawn } => {
            let (kind, target) = (program.spawns[spawn].kind, program.spawns[spawn].call.target);
            let body =
                if kind == Kind::Boss { &program.bosses[target].body } else { &program.units[target].body };
            (&body.name, level.place(body.span))
        }
    }
}

impl<'a> Report<'a> {
    fn of(level: &'a Level, solution: &Solution) -> Self {
        let stretches = &solution.log.stretches;
        let section = section_name(level, stretches.last().and_then(|last| last.section));
        let sections = stretches.iter().map(|stretch| Section {
            name: section_name(level, stretch.section),
            start: stretch.start,
            ticks: stretch.ticks,
            power: stretch.power,
            most_bullets: stretch.most_bullets,
        });
        let (mut trapped, mut timed_out) = (None, None);
        match solution.verdict {
            Verdict::Trapped(touch, ship) => {
                let (emitter, Place { file, line, .. }) = culprit(level, touch.culprit);
                trapped =
                    Some(Trapped { tick: touch.tick, position: ship.units(), section, emitter, file, line });
            }
            Verdict::TimedOut(health_left) => timed_out = Some(TimedOut { section, health_left }),
            Verdict::Cleared | Verdict::Endless => {}
        }
        Self {
            cleared: solution.verdict == Verdict::Cleared,
            ticks: solution.inputs.len(),
            hits: trapped.is_some().into(),
            trapped,
            timed_out,
            sections: sections.collect(),
        }
    }

    fn print(&self) -> std::io::Result<()> {
        let mut out = std::io::stdout().lock();
        writeln!(out, "   Start      Took  Power  Bullets  Wave or phase")?;
        for &Section { name, start, ticks, power, most_bullets } in &self.sections {
            let (start, took) = (seconds(start), seconds(ticks));
            writeln!(out, "{start:6.1} s  {took:6.1} s  {power:5}  {most_bullets:7}  {name}")?;
        }
        if self.cleared {
            writeln!(
                out,
                "Cleared without a hit in {} ticks ({:.1} s).",
                self.ticks,
                seconds(self.ticks as Tick)
            )
        } else {
            writeln!(out, "Not cleared.")
        }
    }

    fn explain_failure(&self) {
        if let Some(Trapped { tick, position: [x, y], section, emitter, file, line }) = &self.trapped {
            let time = seconds(*tick);
            eprintln!("The pilot was trapped in `{section}` at tick {tick} ({time:.1} s), at {x:.0},{y:.0},");
            eprintln!("by `{emitter}` ({file}:{line}).");
        }
        if let Some(TimedOut { section, health_left }) = self.timed_out {
            eprintln!(
                "`{section}` ran out of time with {:.0}% of its health left.",
                (health_left * 100.0).ceil()
            );
        }
        if !self.cleared {
            eprintln!("This is not proof that there is no way through.");
        }
    }
}
