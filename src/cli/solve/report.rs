//! What `solve` says of a run, to people and as JSON.

use std::fmt;

use serde::Serialize;

use crate::cli::scenario::seconds;
use crate::level::{Level, Place};
use crate::math::Tick;
use crate::pilot::Scenario;
use crate::pilot::solver::{Solution, Verdict};
use crate::platform::host::print_error;
use crate::sim::Culprit;

#[derive(Serialize)]
pub struct Report<'a> {
    name: &'a str,
    pub cleared: bool,
    /// The run lasted until `--ticks`, which asks only that the ship survives.
    #[serde(skip)]
    is_cut_short: bool,
    ticks: usize,
    hits: u32,
    score: u64,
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
    score: u64,
    flares: u32,
}

fn culprit(level: &Level, culprit: Culprit) -> (&str, Place) {
    let program = level.program();
    match culprit {
        Culprit::Bullet(origin) => level.origin(origin),
        Culprit::Unit(id) => {
            let body = program.body(id);
            (&body.name, level.place(body.span))
        }
    }
}

impl<'a> Report<'a> {
    pub fn of(scenario: &'a Scenario, solution: &Solution) -> Self {
        let level = &scenario.level;
        let sections = &solution.log.sections;
        let section = level.section_name(sections.last().and_then(|last| last.section));
        let sections = sections.iter().map(|section| Section {
            name: level.section_name(section.section),
            start: section.start,
            ticks: section.ticks,
            power: section.power,
            most_bullets: section.most_bullets,
            score: section.scores[1].saturating_sub(section.scores[0]),
            flares: section.flares,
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
            name: level.name(),
            score: solution.stock.score,
            cleared: solution.verdict == Verdict::Cleared,
            is_cut_short: scenario.ticks == Some(solution.inputs.len() as Tick),
            ticks: solution.inputs.len(),
            hits: trapped.is_some().into(),
            trapped,
            timed_out,
            sections: sections.collect(),
        }
    }

    pub fn explain_failure(&self) {
        if let Some(Trapped { tick, position: [x, y], section, emitter, file, line }) = &self.trapped {
            let time = seconds(*tick);
            print_error(format_args!(
                "The pilot was trapped in `{section}` at tick {tick} ({time:.1} s), at {x:.0},{y:.0},"
            ));
            print_error(format_args!("by `{emitter}` ({file}:{line})."));
        }
        if let Some(TimedOut { section, health_left }) = self.timed_out {
            print_error(format_args!(
                "`{section}` ran out of time with {:.0}% of its health left.",
                (health_left * 100.0).ceil()
            ));
        }
        if !self.cleared {
            print_error("This is not proof that there is no way through.");
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "   Start      Took  Power  Bullets      Score  Wave or phase")?;
        for &Section { name, start, ticks, power, most_bullets, score, .. } in &self.sections {
            let (start, took) = (seconds(start), seconds(ticks));
            writeln!(out, "{start:6.1} s  {took:6.1} s  {power:5}  {most_bullets:7}  {score:9}  {name}")?;
        }
        if self.cleared {
            let feat =
                if self.is_cut_short { "Survived without a hit for" } else { "Cleared without a hit in" };
            write!(out, "{feat} {} ticks ({:.1} s).", self.ticks, seconds(self.ticks as Tick))
        } else {
            write!(out, "Not cleared.")
        }
    }
}

/// Of the stages of a game, up to the first that was not cleared.
#[derive(Serialize)]
pub struct GameReport<'a> {
    cleared: bool,
    ticks: usize,
    hits: u32,
    score: u64,
    stages: &'a [Report<'a>],
}

impl<'a> GameReport<'a> {
    pub fn of(stages: &'a [Report<'a>]) -> Self {
        Self {
            cleared: stages.iter().all(|stage| stage.cleared),
            ticks: stages.iter().map(|stage| stage.ticks).sum(),
            hits: stages.iter().map(|stage| stage.hits).sum(),
            score: stages.last().map_or(0, |stage| stage.score),
            stages,
        }
    }
}

impl fmt::Display for GameReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, stage) in (1..).zip(self.stages) {
            writeln!(out, "Stage {number}: {}\n{stage}\n", stage.name)?;
        }
        let outcome = if self.cleared { "was cleared" } else { "was not cleared" };
        write!(out, "The game {outcome}. The score is {}.", self.score)
    }
}
