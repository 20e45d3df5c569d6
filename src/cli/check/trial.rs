//! Plays a level through on one difficulty, with a ghost that does not fire, within a limit of real time.

use std::collections::BTreeSet;

use crate::level::{Error, Level, Problem};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::Scenario;
use crate::platform::time;
use crate::sim::{Game, Input, Setup};

const MINUTE: Tick = 60 * TICKS_PER_SECOND;
/// What has no end is played for 20 minutes in a thorough trial and for 2 in another, or until this much real time is spent.
const SECONDS_FOR_ENDLESS: f64 = 2.0;
/// But for this long at least.
const LEAST_ENDLESS_TICKS: Tick = 10 * TICKS_PER_SECOND;
/// How long a unit or a phase lasts in a trial that hurts it.
const TICKS_TO_DESTROY: Tick = 4 * TICKS_PER_SECOND;
/// The share of the time that is kept for the waves and phases which the whole run does not reach.
const RESERVE: f64 = 0.25;

pub struct Trial<'a> {
    pub level: &'a Level,
    pub setup: Setup,
    pub is_thorough: bool,
    /// Whether units are hurt all the time, so that what they do then is played too.
    pub hurts_units: bool,
    pub warnings: &'a mut BTreeSet<Problem>,
    /// The least time for which anything with no end was played, if there was any.
    pub endless_ticks: &'a mut Option<Tick>,
}

/// How far a run has come.
#[derive(Default)]
struct Progress {
    /// The waves and phases that have begun, and the tick in which the last one did.
    begun: BTreeSet<usize>,
    last_began: Tick,
    /// The tick, and the real time, since which nothing with an end has been under way.
    endless_since: Option<(Tick, f64)>,
}

impl Trial<'_> {
    /// Returns, in words, each part that it had no time to play.
    pub fn play(mut self, seconds: f64) -> Result<Vec<String>, Error> {
        let (sections, deadline) = (self.level.program().sections.len(), time::now() + seconds);
        let mut whole = Progress::default();
        let Some(cut) = self.run(None, &mut whole, deadline - seconds * RESERVE)? else {
            return Ok(Vec::new());
        };
        let unreached = Vec::from_iter((0..sections).filter(|section| !whole.begun.contains(section)));
        let mut left = vec![cut];
        for (done, &section) in unreached.iter().enumerate() {
            let share = (deadline - time::now()) / (unreached.len() - done) as f64;
            left.extend(self.run(Some(section), &mut Progress::default(), time::now() + share)?);
        }
        Ok(left)
    }

    /// Plays the level, or one wave or phase of it. Returns what is left of the one in which time ran out.
    fn run(
        &mut self,
        section: Option<usize>,
        progress: &mut Progress,
        deadline: f64,
    ) -> Result<Option<String>, Error> {
        let setup = Setup { section, skips_lead_in: true, runs_once: true, ..self.setup.clone() };
        let scenario = Scenario::new(self.level.clone(), setup);
        let mut game = scenario.ghost();
        let outcome = loop {
            if time::now() >= deadline {
                let name = self.level.section_name(game.section().or(section));
                break Ok(Some(match (game.tick() - progress.last_began) / TICKS_PER_SECOND {
                    0 => format!("`{name}`"),
                    seconds => format!("`{name}` after {}:{:02}", seconds / 60, seconds % 60),
                }));
            }
            if self.hurts_units {
                game.wear_down_units(TICKS_TO_DESTROY);
            }
            if let Err(error) = game.step(Input::default()) {
                break Err(error);
            }
            if game.section().is_some_and(|section| progress.begun.insert(section)) {
                progress.last_began = game.tick();
            }
            if scenario.is_done(&game) {
                break Ok(None);
            }
            if game.tick().is_multiple_of(TICKS_PER_SECOND) && self.has_seen_enough(&game, progress) {
                if !game.view().awaits_units() {
                    *self.endless_ticks =
                        Some(self.endless_ticks.map_or(game.tick(), |least| least.min(game.tick())));
                    break Ok(None);
                }
                game.destroy_awaited_units();
                progress.endless_since = None;
            }
        };
        self.warnings.extend(game.view().warnings());
        outcome.map_err(|error| match section {
            Some(_) => error.with_note(format_args!(
                "ticks count from the start of `{}`",
                self.level.section_name(section)
            )),
            None => error,
        })
    }

    /// Whether all that is under way has no end, and has been played for long enough.
    fn has_seen_enough(&self, game: &Game, progress: &mut Progress) -> bool {
        if game.view().has_an_end_in_sight() {
            progress.endless_since = None;
        }
        let (tick, began) = *progress.endless_since.get_or_insert((game.tick(), time::now()));
        let played = game.tick() - tick;
        played >= if self.is_thorough { 20 * MINUTE } else { 2 * MINUTE }
            || played >= LEAST_ENDLESS_TICKS && time::now() - began > SECONDS_FOR_ENDLESS
    }
}
