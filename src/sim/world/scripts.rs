//! The components in which a bullet's steps keep their state. Those of BulletML are in `thread.rs`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::random::Seed;
use super::{AnchorId, RunningEmitter};
use crate::math::{Point, Tick};

/// The next tick in which a bullet's script has something to do, or [`NEVER`](crate::math::NEVER).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wakes(pub Tick);

/// Says that a bullet runs the steps of an emitter. The values that they need are in its locals.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Steps {
    /// This indexes the program's volleys.
    pub volley: u32,
    pub first_move: Tick,
}

/// The [bits](crate::level::program::Reaction::bit) of the steps that are waiting for a condition or an event.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Waiting(pub u32);

/// Marks a bullet whose steps wait for something that must be looked for in every tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Watchful;

/// What a bullet hands on to the emitters that it starts.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lineage {
    pub seed: Seed,
    /// This is the serial number of the unit that fired the bullet, however indirectly.
    pub owner: Option<u64>,
}

/// An emitter that rides on a bullet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rider {
    /// The step with this index started it.
    pub step: usize,
    pub emitter: RunningEmitter,
}

/// A row keeps the capacity of its riders for the next bullet, so that a steady flow allocates nothing.
pub type Riders = Vec<Rider>;

/// The emitter that a carrier, or a laser that follows it, ends with.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tether(pub Option<AnchorId>);

/// Where a bullet's `life` or `range` ran out, from then until the next tick, in which its steps fire from there.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ending(pub Option<Point>);

/// What a bullet counts for against the limit on heavy ones.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Weight(pub u32);

impl Weight {
    /// So many steps, ticks of trail, or BulletML frames and parameters take about as much memory as a rider.
    pub const ENTRIES: usize = 32;
}

/// The values of the names that a bullet was fired with, which only a tool asks for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Label {
    #[serde(skip)]
    pub values: Arc<[f64]>,
}
