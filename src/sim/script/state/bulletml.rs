//! The state of running BulletML.

use std::ops::Range;

use super::stack::Stack;
use crate::math::{Point, Ramp, Tick};
use crate::sim::script::style::BulletStyle;
use crate::sim::world::random::RandomStream;
use crate::sim::world::steering::Trajectory;

/// One thread of commands: that of a fired bullet, or of one of a pattern's `top` actions.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub source: ThreadSource,
    pub random: RandomStream,
    /// Bullets so far. It numbers their random streams.
    pub fired: u64,
    pub stack: Stack,
    pub queue: ActionQueue,
    /// The tick that its commands have reached. It lags behind after each change to the next action.
    pub clock: Tick,
    /// The last that it worked out, to which a `sequence` amount is added.
    pub last_direction: Option<f64>,
    pub last_speed: Option<f64>,
    /// Across and down.
    pub accel: [Ramp; 2],
    /// What it counts for against the limit on scripted bullets, beyond one.
    pub weight: usize,
}

/// What all the threads of one running pattern have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThreadSource {
    /// Indices into the program's emitters and patterns.
    pub emitter: u32,
    pub pattern: u32,
    pub style: BulletStyle,
}

/// The actions that a thread has still to begin, one after another.
#[derive(Clone, Debug, Default)]
pub struct ActionQueue {
    /// The index of the `<bullet>` whose actions they are, or `None` for the pattern's `top` actions.
    pub bullet: Option<u32>,
    pub actions: Range<u32>,
}

impl Thread {
    /// The next tick after `tick` in which it has a command to run.
    pub fn resumes(&self, tick: Tick) -> Option<Tick> {
        (!self.stack.is_empty() || !self.queue.actions.is_empty()).then(|| self.clock.max(tick + 1))
    }

    /// The last tick in which its `accel` changes.
    pub fn accel_ends(&self) -> Tick {
        self.accel[0].ends().max(self.accel[1].ends())
    }
}

/// The body that a pattern's `top` actions share. It is no bullet, and moves relative to its host.
#[derive(Clone, Debug)]
pub struct Root {
    pub offset: Point,
    /// Direction, speed, and the two parts of the drift.
    pub motion: [f64; 4],
    /// Each has ramps of its own, and where several change one quantity the last one's value stands.
    pub threads: Vec<(Thread, Trajectory)>,
}
