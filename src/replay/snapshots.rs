//! Copies of a run, spaced by the work between them and kept within a budget of memory.

use std::rc::Rc;

use crate::math::Tick;
use crate::sim::Game;

/// Work is counted in moves of a straight bullet.
const WORK_BETWEEN_COPIES: u64 = 2_500_000;
/// Copying more bullets than this takes a noticeable share of a seek.
const CROWD: usize = 10_000;

pub struct Snapshots {
    /// In the order of their ticks. The first is the start, which is never dropped.
    kept: Vec<Snapshot>,
    /// From the start to each tick that has been offered.
    work: Vec<u64>,
    budget_bytes: usize,
}

#[derive(Clone)]
struct Snapshot {
    /// It may have been taken in the run of an earlier version of the level, and still name that one.
    game: Rc<Game>,
    bytes: usize,
}

impl Snapshots {
    pub fn new(start: Game, budget_bytes: usize) -> Self {
        Self {
            kept: vec![Snapshot { bytes: start.view().snapshot_bytes(), game: start.into() }],
            work: vec![0],
            budget_bytes,
        }
    }

    /// Shares those of `earlier` that the edit of its level has left as they were. Returns the tick of the last.
    pub fn inherit(&mut self, earlier: &Self) -> Tick {
        let level = self.kept[0].game.level();
        let offered = &earlier.kept[1..];
        let unchanged = offered.partition_point(|snapshot| snapshot.game.view().is_also_a_run_of(level));
        self.kept.splice(1.., offered[..unchanged].iter().cloned());
        let last = self.tick_before(Tick::MAX);
        self.work = earlier.work[..=last as usize].to_vec();
        last
    }

    pub fn tick_before(&self, tick: Tick) -> Tick {
        self.before(tick).tick()
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|snapshot| snapshot.bytes).sum()
    }

    /// Takes each tick of the run, the first time in order, and keeps a few.
    ///
    /// While somebody waits for a tick that is `ticks_to_go` ahead, copies of a crowd are no closer together than that. The
    /// gaps are filled when those ticks are next played.
    pub fn offer(&mut self, game: &Game, ticks_to_go: Tick) {
        let tick = game.tick();
        let place = self.count_up_to(game.tick());
        if tick as usize == self.work.len() {
            self.work.push(self.work[tick as usize - 1] + game.view().tick_cost());
        }
        let work = self.work[tick as usize];
        let is_last = place == self.kept.len();
        let gap =
            (work - self.work_to(place - 1)).min(if is_last { u64::MAX } else { self.work_to(place) - work });
        let is_put_off = game.bullet_count() > CROWD && tick - self.tick_before(tick) < ticks_to_go;
        if gap < WORK_BETWEEN_COPIES || is_put_off {
            return;
        }
        let bytes = game.view().snapshot_bytes();
        // A gap is not filled at the cost of another copy, or each seek would undo the last.
        let room =
            if is_last { self.budget_bytes / 2 } else { self.budget_bytes.saturating_sub(self.bytes()) };
        // A copy costs as much as several ticks, so a huge crowd is copied more rarely.
        if gap >= bytes as u64 && bytes <= room {
            self.kept.insert(place, Snapshot { game: game.clone().into(), bytes });
            while self.bytes() > self.budget_bytes && self.kept.len() > 2 {
                self.thin();
            }
        }
    }

    /// Forgets all after `tick`.
    pub fn cut(&mut self, tick: Tick) {
        self.kept.truncate(self.count_up_to(tick));
        self.work.truncate(tick as usize + 1);
    }

    /// Drops the copy that leaves the shortest gap for the memory that it frees.
    fn thin(&mut self) {
        let loss = |index: usize| {
            let gap = (self.work_to(index + 1) - self.work_to(index - 1)) as f64;
            gap * gap / self.kept[index].bytes as f64
        };
        if let Some(least) = (1..self.kept.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.kept.remove(least);
        }
    }

    /// Returns the latest that is not after `tick`.
    pub fn before(&self, tick: Tick) -> &Game {
        &self.kept[self.count_up_to(tick) - 1].game
    }

    fn work_to(&self, index: usize) -> u64 {
        self.work[self.kept[index].game.tick() as usize]
    }

    fn count_up_to(&self, tick: Tick) -> usize {
        self.kept.partition_point(|snapshot| snapshot.game.tick() <= tick)
    }
}
