//! `solve --skill`: how often a model of a person is hit in each wave and phase.

use std::io::Write;

use rayon::prelude::*;
use serde::Serialize;

use crate::cli::failure::Failure;
use crate::cli::output::print_json;
use crate::cli::scenario::{overdue, progress, seconds};
use crate::level::Error;
use crate::pilot::person::{self, Skill};
use crate::pilot::{Log, Scenario, SectionLog};
use crate::sim::PhaseEnd;

const NOTE: &str = "These are a model's figures, not those of people.";
/// The chart's longest bar, in characters, and the fewest hits that it stands for.
const BAR: f64 = 24.0;
const LEAST_SCALE: f64 = 2.0;

#[derive(Serialize)]
struct Report<'a> {
    note: &'a str,
    skill: &'a str,
    difficulty: &'a str,
    seeds: Vec<u64>,
    #[serde(flatten)]
    whole: Figures,
    sections: Vec<Section<'a>>,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct Figures {
    mean_hits: f64,
    hits_by_seed: Vec<u32>,
    mean_ticks: f64,
    /// Phases that ran out of time, in all runs together.
    timeouts: usize,
}

pub fn run(scenario: &Scenario, skill: &'static Skill, seeds: u16, is_json: bool) -> Result<(), Failure> {
    let seeds: Vec<_> = (0..seeds).map(|index| scenario.setup.seed.wrapping_add(index.into())).collect();
    let logs = play(scenario, skill, &seeds)?;
    let mut order = Vec::new();
    for played in logs.iter().flat_map(|log| &log.sections) {
        order.extend((!order.contains(&played.section)).then_some(played.section));
    }
    let sections = order.into_iter().map(|section| Section {
        name: scenario.level.section_name(section),
        figures: Figures::of(&logs, |played| played.section == section),
    });
    let report = Report {
        note: NOTE,
        skill: skill.name,
        difficulty: scenario.setup.difficulty.name(),
        seeds,
        whole: Figures::of(&logs, |_| true),
        sections: sections.collect(),
    };
    Ok(if is_json { print_json(&report) } else { report.print() }?)
}

fn play(scenario: &Scenario, skill: &'static Skill, seeds: &[u64]) -> Result<Vec<Log>, Error> {
    let bar = progress(Some(seeds.len() as u64));
    bar.tick();
    let logs = seeds.par_iter().map(|&seed| {
        let mut scenario = scenario.clone();
        scenario.setup.seed = seed;
        let log = person::play(&scenario, skill)?.ok_or_else(|| overdue(&scenario.level));
        bar.inc(1);
        log
    });
    // Collected whole, so that which error is returned does not depend on the threads.
    logs.collect::<Vec<_>>().into_iter().collect()
}

impl Figures {
    fn of(logs: &[Log], is_counted: impl Fn(&&SectionLog) -> bool + Copy) -> Self {
        let all = || logs.iter().flat_map(|log| &log.sections).filter(is_counted);
        let hits = |log: &Log| log.sections.iter().filter(is_counted).map(|section| section.hits).sum();
        let mean = |figure: fn(&SectionLog) -> u32| {
            all().map(figure).map(f64::from).sum::<f64>() / logs.len() as f64
        };
        Self {
            mean_hits: mean(|section| section.hits),
            hits_by_seed: logs.iter().map(hits).collect(),
            mean_ticks: mean(|section| section.ticks),
            timeouts: all().filter(|section| section.end == Some(PhaseEnd::TimedOut)).count(),
        }
    }

    fn columns(&self) -> String {
        let [least, most] =
            [Iterator::min, Iterator::max].map(|pick| pick(self.hits_by_seed.iter()).unwrap_or(&0));
        let (range, took) = (format!("{least}-{most}"), self.mean_ticks * seconds(1));
        format!("{:5.1}  {range:>7}  {took:6.1} s  {:8}", self.mean_hits, self.timeouts)
    }
}

impl Report<'_> {
    fn print(&self) -> std::io::Result<()> {
        const TITLE: &str = "Wave or phase";
        let mut out = std::io::stdout().lock();
        let (skill, difficulty, runs) = (self.skill, self.difficulty, self.seeds.len());
        let width =
            self.sections.iter().map(|section| section.name.chars().count()).fold(TITLE.len(), usize::max);
        let scale = self.sections.iter().map(|section| section.figures.mean_hits).fold(LEAST_SCALE, f64::max);
        writeln!(out, "Skill: {skill}. Difficulty: {difficulty}. Seeds: {runs}.\n{NOTE}\n")?;
        writeln!(out, "{TITLE:width$}   Hits    Range      Took  Timeouts")?;
        for Section { name, figures } in &self.sections {
            let bar = "█".repeat((figures.mean_hits / scale * BAR).ceil() as usize);
            writeln!(out, "{}", format!("{name:width$}  {}  {bar}", figures.columns()).trim_end())?;
        }
        writeln!(out, "{:width$}  {}", "In all", self.whole.columns())
    }
}
