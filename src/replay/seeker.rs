//! Moves a game to any tick of a run, forwards or back.

use std::ops::Range;

use super::checksums::Checksums;
use super::snapshots::Snapshots;
use super::{InputTrack, MarkKind, Overview, Replay, Stage};
use crate::level::Level;
use crate::math::Tick;
use crate::sim::{BulletView, Game, Input, Setup};

/// The work is done a little at a time: methods that take `has_time` stop when it says no, after at least a tick.
pub struct Seeker {
    game: Game,
    /// Runs ahead of `game` to scan the rest. It is made again when needed.
    scanner: Option<Game>,
    playback: Playback,
}

/// A run, and what is known of it so far.
struct Playback {
    track: InputTrack,
    length: Tick,
    checksums: Checksums,
    overview: Overview,
    snapshots: Snapshots,
}

impl Playback {
    fn end(&self) -> Tick {
        self.overview.failure.as_ref().map_or(self.length, |(failed, _)| self.length.min(failed - 1))
    }

    /// Whichever game is the first to run a tick scans it.
    fn advance(&mut self, game: &mut Game, ticks_to_go: Tick) {
        let section = game.section();
        match self.track.step(game) {
            Err(error) => {
                self.overview.failure = Some((game.tick(), error));
                self.restore_into(game, game.tick() - 1);
            }
            Ok(()) if game.tick() > self.overview.ticks() => {
                self.overview.observe(game, section);
                self.snapshots.offer(game, ticks_to_go);
                if self.overview.first_bad_tick.is_none() && self.checksums.differ_from(game) {
                    self.overview.first_bad_tick = Some(game.tick());
                }
            }
            Ok(()) => self.snapshots.offer(game, ticks_to_go),
        }
    }

    fn restore(&self, tick: Tick) -> Game {
        let mut game = self.snapshots.before(0).clone();
        self.restore_into(&mut game, tick);
        game
    }

    /// Makes `game` a copy of the latest snapshot that is not after `tick`.
    fn restore_into(&self, game: &mut Game, tick: Tick) {
        game.clone_from(self.snapshots.before(tick));
        game.set_level(self.snapshots.before(0).level());
        self.track.place_ship(game);
    }

    /// Returns whether `game` arrived, or came as near as the run goes.
    fn run_to(
        &mut self,
        game: &mut Game,
        tick: Tick,
        is_awaited: bool,
        mut has_time: impl FnMut() -> bool,
    ) -> bool {
        /// Restoring a snapshot costs about as much as this many ticks.
        const WORTH_PER_JUMP: Tick = 4;
        let tick = tick.min(self.end());
        if game.tick() > tick || self.snapshots.tick_before(tick) > game.tick() + WORTH_PER_JUMP {
            self.restore_into(game, tick);
        }
        while game.tick() < tick.min(self.end()) {
            self.advance(game, if is_awaited { tick - game.tick() - 1 } else { 0 });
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
    pub fn new(start: Game, track: InputTrack, length: Tick, budget_bytes: usize) -> Self {
        let (checksums, overview) = Default::default();
        let playback =
            Playback { track, length, checksums, overview, snapshots: Snapshots::new(start, budget_bytes) };
        Self { game: playback.restore(0), scanner: None, playback }
    }

    /// A run in which the ship stands still and is a ghost, as it is in the preview until it is flown.
    pub fn of_level(level: &Level, length: Tick) -> Self {
        let start = Game::with_setup(level, Setup { is_ghost: true, ..Setup::default() });
        Self::new(start, InputTrack::default(), length, Self::BUDGET_BYTES)
    }

    /// Its first stage.
    pub fn of_replay(replay: &Replay) -> Self {
        Self::of_stage(&replay.stages()[0], Self::BUDGET_BYTES)
    }

    pub fn of_stage(stage: &Stage, budget_bytes: usize) -> Self {
        let track = InputTrack { inputs: stage.inputs.clone(), ..InputTrack::default() };
        let mut seeker = Self::new(stage.start(), track, stage.ticks(), budget_bytes);
        seeker.playback.checksums = stage.checksums.clone();
        seeker
    }

    /// Takes over, from the same run of the level before it was edited, as much as the edit cannot have changed.
    /// Call it before any seek.
    pub fn inherit(&mut self, earlier: &Self) {
        if (self.game.setup(), self.track()) == (earlier.game.setup(), earlier.track()) {
            self.playback.overview = earlier.overview().clone();
            self.playback.overview.cut(self.playback.snapshots.inherit(&earlier.playback.snapshots));
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn track(&self) -> &InputTrack {
        &self.playback.track
    }

    pub fn overview(&self) -> &Overview {
        &self.playback.overview
    }

    /// The name and the last tick of each wave or phase that has been scanned to its end.
    pub fn finished_sections(&self) -> Vec<(&str, Tick)> {
        let marks = self.overview().marks.iter();
        let borders = Vec::from_iter(
            marks.filter(|mark| matches!(mark.kind, MarkKind::Section(_) | MarkKind::Cleared)),
        );
        let sections = borders.windows(2).filter_map(|pair| match pair[0].kind {
            MarkKind::Section(index) => Some((self.game.level().section_name(Some(index)), pair[1].tick - 1)),
            _ => None,
        });
        sections.collect()
    }

    /// The last tick that can be reached: the run's length, or less once the level is found to fail.
    pub fn end(&self) -> Tick {
        self.playback.end()
    }

    pub fn set_length(&mut self, length: Tick) {
        self.playback.length = length;
    }

    pub fn snapshot_bytes(&self) -> usize {
        self.playback.snapshots.bytes()
    }

    /// Goes towards `tick`, and returns whether it is there, or at the end.
    pub fn seek(&mut self, tick: Tick, has_time: impl FnMut() -> bool) -> bool {
        self.playback.run_to(&mut self.game, tick, true, has_time)
    }

    /// Scans more of the run, which makes seeking there quick. Returns whether all of it is done.
    pub fn scan(&mut self, has_time: impl FnMut() -> bool) -> bool {
        let end = self.end();
        if self.overview().ticks() < end {
            let mut scanner = self.scanner.take().unwrap_or_else(|| self.playback.restore(end));
            self.scanner = (!self.playback.run_to(&mut scanner, end, false, has_time)).then_some(scanner);
        }
        self.overview().ticks() >= self.end()
    }

    /// Returns the game as it was up to so many `ticks` ago, and the inputs since.
    pub fn look_back(&self, ticks: Tick) -> (Game, Vec<Input>) {
        let start = self.game.tick().saturating_sub(ticks);
        let mut game = self.playback.restore(start);
        while game.tick() < start && self.playback.track.step(&mut game).is_ok() {}
        (game, (start..self.game.tick()).map(|tick| self.track().input(tick + 1)).collect())
    }

    /// Shows `visit` the game after each of `ticks`, and leaves the seeker where it is.
    pub(super) fn visit(&self, ticks: Range<Tick>, mut visit: impl FnMut(&Game)) {
        let mut game = self.playback.restore(ticks.start);
        while game.tick() + 1 < ticks.end && self.playback.track.step(&mut game).is_ok() {
            if ticks.contains(&game.tick()) {
                visit(&game);
            }
        }
    }

    /// The values of `n`, `i`, `j` and the author's own names with which a bullet of the present tick was fired.
    ///
    /// Bullets do not keep them, so it plays again from ever further back. It finds none if that would take too long.
    pub fn names_of(&self, bullet: BulletView) -> Vec<(String, f64)> {
        /// In moves of a straight bullet, which makes a second or two.
        const MOST_COST: u64 = 1_500_000_000;
        let now = self.game.tick();
        let most_ticks = MOST_COST / self.game.view().tick_cost();
        let mut start = now;
        while start > 0 && u64::from(now - start) < most_ticks {
            let mut game = self.playback.restore(start.saturating_sub(1 + 2 * (now - start)));
            start = game.tick();
            game.setup_mut().labelled = Some(bullet.origin);
            while game.tick() < now && self.playback.track.step(&mut game).is_ok() {}
            if let Some(names) = game.view().names_of(bullet) {
                return names;
            }
        }
        Vec::new()
    }

    /// Changes what is done after the present tick, or where the ship is put in it.
    pub fn rewrite(&mut self, change: impl FnOnce(&mut InputTrack)) {
        let tick = self.game.tick();
        change(&mut self.playback.track);
        self.playback.track.place_ship(&mut self.game);
        self.playback.overview.cut(tick);
        self.playback.snapshots.cut(tick);
        self.scanner = None;
    }
}
