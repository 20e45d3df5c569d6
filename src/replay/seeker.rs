//! Moves a game to any tick of a run, forwards or back.

use std::ops::Range;

use super::checks::Checks;
use super::snapshots::Snapshots;
use super::{Stage, Survey, Track};
use crate::math::Tick;
use crate::sim::Game;

/// The work is done a little at a time: methods that take `has_time` stop when it says no, after at least a tick.
pub struct Seeker {
    game: Game,
    /// Runs ahead of `game` to survey the rest. It is made again when needed.
    scout: Option<Game>,
    course: Course,
}

/// A run, and what is known of it so far.
struct Course {
    track: Track,
    length: Tick,
    checks: Checks,
    survey: Survey,
    snapshots: Snapshots,
}

impl Course {
    fn end(&self) -> Tick {
        self.survey.failure.as_ref().map_or(self.length, |(failed, _)| self.length.min(failed - 1))
    }

    /// Whichever game is the first to run a tick surveys it.
    fn advance(&mut self, game: &mut Game) {
        let section = game.section();
        match self.track.step(game) {
            Err(error) => {
                self.survey.failure = Some((game.tick(), error));
                *game = self.restore(game.tick() - 1);
            }
            Ok(()) if game.tick() > self.survey.ticks() => {
                self.survey.observe(game, section);
                self.snapshots.offer(game);
                if self.survey.first_bad_tick.is_none() && self.checks.contradict(game) {
                    self.survey.first_bad_tick = Some(game.tick());
                }
            }
            Ok(()) => {}
        }
    }

    fn restore(&self, tick: Tick) -> Game {
        let mut game = self.snapshots.restore(tick);
        self.track.place_ship(&mut game);
        game
    }

    /// Returns whether `game` arrived, or came as near as the run goes.
    fn run_to(&mut self, game: &mut Game, tick: Tick, mut has_time: impl FnMut() -> bool) -> bool {
        /// Restoring a snapshot costs about as much as this many ticks.
        const WORTH_A_JUMP: Tick = 16;
        let tick = tick.min(self.end());
        if game.tick() > tick || self.snapshots.tick_before(tick) > game.tick() + WORTH_A_JUMP {
            *game = self.restore(tick);
        }
        while game.tick() < tick.min(self.end()) {
            self.advance(game);
            if !has_time() {
                break;
            }
        }
        game.tick() == tick.min(self.end())
    }
}

impl Seeker {
    /// Enough for a seek to be quick in a stage that ends with 100,000 bullets.
    pub const BUDGET_BYTES: usize = 256 << 20;

    /// `start` is at tick 0. The snapshots take about `budget_bytes` at most.
    pub fn new(start: Game, track: Track, length: Tick, budget_bytes: usize) -> Self {
        let (checks, survey) = Default::default();
        let course = Course { track, length, checks, survey, snapshots: Snapshots::new(start, budget_bytes) };
        Self { game: course.restore(0), scout: None, course }
    }

    pub fn of_stage(stage: &Stage, budget_bytes: usize) -> Self {
        let track = Track { inputs: stage.inputs.clone(), ..Track::default() };
        let mut seeker = Self::new(stage.start(), track, stage.ticks(), budget_bytes);
        seeker.course.checks = stage.checks.clone();
        seeker
    }

    /// Takes over, from the same run of the level before it was edited, as much as the edit cannot have changed.
    /// Call it before any seek.
    pub fn inherit(&mut self, earlier: &Self) {
        if (self.game.setup(), self.track()) == (earlier.game.setup(), earlier.track()) {
            self.course.survey = earlier.survey().clone();
            self.course.survey.cut(self.course.snapshots.inherit(&earlier.course.snapshots));
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn track(&self) -> &Track {
        &self.course.track
    }

    pub fn survey(&self) -> &Survey {
        &self.course.survey
    }

    /// The last tick that can be reached: the run's length, or less once the level is found to fail.
    pub fn end(&self) -> Tick {
        self.course.end()
    }

    pub fn set_length(&mut self, length: Tick) {
        self.course.length = length;
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.course.snapshots.bytes()
    }

    /// Goes towards `tick`, and returns whether it is there, or at the end.
    pub fn seek(&mut self, tick: Tick, has_time: impl FnMut() -> bool) -> bool {
        self.course.run_to(&mut self.game, tick, has_time)
    }

    /// Surveys more of the run, which makes seeking there quick. Returns whether all of it is done.
    pub fn scout(&mut self, has_time: impl FnMut() -> bool) -> bool {
        let end = self.end();
        if self.survey().ticks() < end {
            let mut scout = self.scout.take().unwrap_or_else(|| self.course.restore(end));
            self.scout = (!self.course.run_to(&mut scout, end, has_time)).then_some(scout);
        }
        self.survey().ticks() >= self.end()
    }

    /// Shows `visit` the game after each of `ticks`, and leaves the seeker where it is.
    pub(super) fn visit(&self, ticks: Range<Tick>, mut visit: impl FnMut(&Game)) {
        let mut game = self.course.restore(ticks.start);
        while game.tick() + 1 < ticks.end && self.course.track.step(&mut game).is_ok() {
            if ticks.contains(&game.tick()) {
                visit(&game);
            }
        }
    }

    /// Changes what is done after the present tick, or where the ship is put in it.
    pub fn rewrite(&mut self, change: impl FnOnce(&mut Track)) {
        let tick = self.game.tick();
        change(&mut self.course.track);
        self.course.track.place_ship(&mut self.game);
        self.course.survey.cut(tick);
        self.course.snapshots.cut(tick);
        self.scout = None;
    }
}
