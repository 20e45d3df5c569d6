//! Plays a level through once, with a ghost.

use std::collections::BTreeSet;

use indicatif::ProgressBar;

use super::stand_in::StandIn;
use crate::level::{Error, Level, Problem};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Scenario;
use crate::platform::time;
use crate::sim::{Game, Setup};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
/// What has no end is played for this long.
const ENDLESS_TICKS: Tick = 2 * MINUTE;
/// A thorough trial goes on for up to [`Scenario::LONGEST`], until it has moved so many bullets. Work is counted and
/// not timed, so that every machine gives the same verdict.
const ENDLESS_MOVES: u64 = 50_000_000;
/// A wave that lasts longer is taken to have no end, whatever its keys say.
const LONGEST_WAVE: Tick = 60 * MINUTE;

pub struct Trial<'a> {
    pub level: &'a Level,
    pub setup: Setup,
    pub stand_in: StandIn,
    pub is_thorough: bool,
    /// The real time at which to give up.
    pub deadline: f64,
    pub findings: &'a mut Findings,
    /// The trial moves this on by one for each wave or phase, and by one more for what comes before them.
    pub bar: &'a ProgressBar,
}

/// What all the trials of a level have shown, besides an error.
#[derive(Default)]
pub struct Findings {
    pub warnings: BTreeSet<Problem>,
    /// The least time for which anything with no end was played, if there was any.
    pub endless_ticks: Option<Tick>,
}

/// How far a run has come.
#[derive(Default)]
struct Progress {
    /// The waves and phases that have begun, and the tick in which the last one did.
    begun: BTreeSet<usize>,
    last_began: Tick,
    /// The ticks for which nothing with an end has been under way, and the bullets that have moved in them.
    endless_ticks: Tick,
    endless_moves: u64,
}

enum Stop {
    Done,
    /// What was under way had no end.
    SeenEnough,
    /// With what was left of the wave or phase, in words.
    OutOfTime(String),
}

impl Trial<'_> {
    /// Returns, in words, each part that it had no time to play.
    pub fn play(mut self) -> Result<Vec<String>, Error> {
        let mut whole = Progress::default();
        let (mut left, has_ended) = match self.run(None, &mut whole)? {
            Stop::Done => (Vec::new(), true),
            Stop::SeenEnough => (Vec::new(), false),
            Stop::OutOfTime(rest) => (vec![rest], false),
        };
        let program = self.level.program();
        for section in 0..program.sections.len() {
            // A run that has ended has begun all that a player can come to, but for what it passed over.
            if !whole.begun.contains(&section)
                && (!has_ended || program.may_pass_over(&program.sections[section]))
                && let Stop::OutOfTime(rest) = self.run(Some(section), &mut Progress::default())?
            {
                left.push(rest);
            }
        }
        Ok(left)
    }

    /// Plays the level, or one wave or phase of it.
    fn run(&mut self, section: Option<usize>, progress: &mut Progress) -> Result<Stop, Error> {
        let setup = Setup { section, skips_lead_in: true, runs_once: true, ..self.setup.clone() };
        let scenario = Scenario::new(self.level.clone(), setup);
        let mut game = scenario.ghost();
        let outcome = loop {
            if time::now() >= self.deadline {
                let name = self.level.section_name(game.section().or(section));
                break Ok(Stop::OutOfTime(match game.tick() - progress.last_began {
                    ..TICKS_PER_SECOND => format!("`{name}`"),
                    ticks => format!("`{name}` after {} of play", minutes(ticks)),
                }));
            }
            let input = self.stand_in.act(&mut game);
            if let Err(error) = game.step(input) {
                break Err(error);
            }
            if game.section().is_some_and(|section| progress.begun.insert(section)) {
                progress.last_began = game.tick();
                self.bar.inc(1);
            }
            if scenario.is_done(&game) {
                break Ok(Stop::Done);
            }
            if !game.tick().is_multiple_of(TICKS_PER_SECOND) {
                continue;
            }
            self.bar.set_message(minutes(game.tick()));
            if self.has_seen_enough(&game, progress) {
                if !game.view().awaits_units() {
                    let least = self.findings.endless_ticks.get_or_insert(game.tick());
                    *least = game.tick().min(*least);
                    break Ok(Stop::SeenEnough);
                }
                game.destroy_awaited_units();
                *progress = Progress {
                    begun: std::mem::take(&mut progress.begun),
                    last_began: game.tick(),
                    ..Progress::default()
                };
            }
        };
        self.findings.warnings.extend(game.view().warnings());
        outcome.map_err(|error| match section {
            Some(_) => error.with_note(format_args!(
                "ticks count from the start of `{}`",
                self.level.section_name(section)
            )),
            None => error,
        })
    }

    /// Whether all that is under way has no end, and has been played for long enough. It is asked once a second.
    fn has_seen_enough(&self, game: &Game, progress: &mut Progress) -> bool {
        if game.view().has_an_end_in_sight(Scenario::LONGEST) {
            progress.endless_ticks = 0;
            progress.endless_moves = 0;
            return game.tick() - progress.last_began >= LONGEST_WAVE;
        }
        progress.endless_ticks += TICKS_PER_SECOND;
        progress.endless_moves += game.bullet_count() as u64 * u64::from(TICKS_PER_SECOND);
        let goes_on = self.is_thorough && progress.endless_moves < ENDLESS_MOVES;
        progress.endless_ticks >= if goes_on { Scenario::LONGEST } else { ENDLESS_TICKS }
    }
}

/// Writes a time as `2:05`.
pub fn minutes(ticks: Tick) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
