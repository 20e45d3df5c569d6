//! The state of one running emitter.

use serde::{Deserialize, Serialize};

use super::random::{RandomStream, Seed};
use super::thread::Root;
use super::{AnchorId, Anchors, BulletStyle};
use crate::level::limits;
use crate::level::program::Call;
use crate::math::{NEVER, Point, Tick};

/// The values of a `with` table. One of the `params` that has not been given is not a number.
pub type Arguments = [f64; limits::WITH_NAMES];

pub const NO_ARGUMENTS: Arguments = [f64::NAN; _];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunningEmitter {
    /// An index into the program's emitters.
    pub emitter: usize,
    pub random: RandomStream,
    pub arguments: Arguments,
    pub started: Tick,
    /// When its volleys next begin again, and when the next volley comes. Either may be [`NEVER`].
    pub next_repeat: Tick,
    pub next_volley: Tick,
    /// `None` until it has started.
    pub repetition: Option<Repetition>,
    /// How often its volleys have begun, and how many have been fired since they last did.
    pub loops: u32,
    pub volleys_done: u32,
    /// `None` if they are endless.
    pub volleys: Option<u32>,
    /// Bullets so far. It numbers their random streams.
    pub fired: u64,
    /// The style is evaluated with the first bullet, so that its keys can use the same names as that bullet's.
    pub style: Option<BulletStyle>,
    /// Only for an emitter whose bullets follow it or end with it.
    pub anchor: Option<AnchorId>,
    /// Only while a BulletML pattern is running.
    pub root: Option<Box<Root>>,
}

/// The values of `repeat` and `repeats`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Repetition {
    pub every: Option<Tick>,
    pub times: Option<u32>,
}

impl RunningEmitter {
    /// The emitter does nothing until the tick `start`.
    pub fn new(call: &Call, seed: Seed, start: Tick) -> Self {
        Self {
            emitter: call.target,
            random: RandomStream::new(seed),
            started: start,
            next_repeat: start,
            next_volley: NEVER,
            ..Self::default()
        }
    }

    /// The next tick in which it has something to do.
    pub fn due(&self) -> Tick {
        self.next_repeat.min(self.next_volley)
    }

    pub fn has_started(&self) -> bool {
        self.repetition.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.due() == NEVER
    }

    /// Whether it has more to fire, or bullets that need to know where it is.
    pub fn is_needed(&self) -> bool {
        !self.is_done() || self.is_anchored()
    }

    /// Whether its host has to tell it where it is in every tick, even once it is done.
    pub fn is_anchored(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn move_anchor(&self, anchors: &Anchors, position: Point, last_move: Point) {
        if let Some(anchor) = self.anchor {
            anchors.move_to(anchor, position, last_move);
        }
    }

    /// Ends it, and with it its carriers.
    pub fn stop(&mut self, anchors: &Anchors) {
        self.next_repeat = NEVER;
        self.next_volley = NEVER;
        self.root = None;
        if let Some(anchor) = self.anchor.take() {
            anchors.end(anchor);
        }
    }
}
