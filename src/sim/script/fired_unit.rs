//! A unit that an emitter has fired in this tick.

use crate::level::looks::Tint;
use crate::level::program::OriginId;
use crate::math::{Point, Tick};
use crate::sim::world::Arguments;
use crate::sim::world::components::Tag;
use crate::sim::world::random::Seed;
use crate::sim::world::steering::Following;

/// A fired unit waits for its entity.
#[derive(Clone, Debug)]
pub struct FiredUnit {
    pub seed: Seed,
    /// An index into the program's units.
    pub kind: usize,
    pub arguments: Arguments,
    /// The unit has this number in a layer of `count`.
    pub index: u32,
    pub count: u32,
    pub origin: OriginId,
    pub position: Point,
    pub heading: f64,
    pub speed: f64,
    pub tint: Tint,
    /// The tick of its last move.
    pub expires: Tick,
    /// Every fired unit has one, so that all share an archetype, and are in the same order in any copy of the world.
    pub following: Following,
    pub tag: Tag,
    /// The serial number of the unit that fired it, however indirectly.
    pub owner: Option<u64>,
}
