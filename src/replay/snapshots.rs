//! Copies of a run, spaced by the work between them and kept within a budget of memory.

use std::rc::Rc;

use crate::math::Tick;
use crate::sim::Game;

/// Work is counted in moves of a straight bullet.
const WORK_BETWEEN_COPIES: u64 = 2_500_000;

pub struct Snapshots {
    /// In the order of their ticks. The first is the start, which is never dropped.
    kept: Vec<Snapshot>,
    /// From the start to the last tick that was offered.
    work: u64,
    budget_bytes: usize,
}

#[derive(Clone)]
struct Snapshot {
    /// It may have been taken in the run of an earlier version of the level, and still name that one.
    game: Rc<Game>,
    /// From the start.
    work: u64,
    bytes: usize,
}

impl Snapshots {
    pub fn new(start: Game, budget_bytes: usize) -> Self {
        Self {
            kept: vec![Snapshot { bytes: start.view().snapshot_bytes(), game: start.into(), work: 0 }],
            work: 0,
            budget_bytes,
        }
    }

    /// Shares those of `earlier` that the edit of its level has left as they were. Returns the tick of the last.
    pub fn inherit(&mut self, earlier: &Self) -> Tick {
        let (level, offered) = (self.kept[0].game.level(), &earlier.kept[1..]);
        let unchanged = offered.partition_point(|snapshot| snapshot.game.view().is_also_a_run_of(level));
        self.kept.splice(1.., offered[..unchanged].iter().cloned());
        self.work = self.last_work();
        self.tick_before(Tick::MAX)
    }

    /// A copy of the latest that is not after `tick`.
    pub fn restore(&self, tick: Tick) -> Game {
        let mut game = self.before(tick).clone();
        game.set_level(self.before(0).level());
        game
    }

    pub fn tick_before(&self, tick: Tick) -> Tick {
        self.before(tick).tick()
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|snapshot| snapshot.bytes).sum()
    }

    /// Takes each tick of the run, in order, and keeps a few.
    pub fn offer(&mut self, game: &Game) {
        self.work += game.view().tick_cost();
        if self.work - self.last_work() < WORK_BETWEEN_COPIES {
            return;
        }
        let bytes = game.view().snapshot_bytes();
        // A copy costs as much as several ticks, so a huge crowd is copied more rarely.
        if self.work - self.last_work() >= bytes as u64 && bytes <= self.budget_bytes / 2 {
            self.kept.push(Snapshot { game: game.clone().into(), work: self.work, bytes });
            while self.bytes() > self.budget_bytes && self.kept.len() > 2 {
                self.thin();
            }
        }
    }

    /// Forgets all after `tick`.
    pub fn cut(&mut self, tick: Tick) {
        let count = self.count_up_to(tick);
        if count < self.kept.len() {
            self.kept.truncate(count);
            self.work = self.last_work();
        }
    }

    /// Drops the copy that leaves the shortest gap for the memory that it frees.
    fn thin(&mut self) {
        let loss = |index: usize| {
            let gap = (self.kept[index + 1].work - self.kept[index - 1].work) as f64;
            gap * gap / self.kept[index].bytes as f64
        };
        if let Some(least) = (1..self.kept.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.kept.remove(least);
        }
    }

    fn before(&self, tick: Tick) -> &Game {
        &self.kept[self.count_up_to(tick) - 1].game
    }

    fn last_work(&self) -> u64 {
        self.kept.last().map_or(0, |snapshot| snapshot.work)
    }

    fn count_up_to(&self, tick: Tick) -> usize {
        self.kept.partition_point(|snapshot| snapshot.game.tick() <= tick)
    }
}
