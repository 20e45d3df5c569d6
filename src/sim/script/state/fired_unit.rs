//! A unit that an emitter has fired in this tick.

use crate::level::looks::Tint;
use crate::math::Tick;
use crate::sim::script::env::Arguments;
use crate::sim::script::style::BulletStart;
use crate::sim::world::random::Seed;
use crate::sim::world::steering::Following;

/// It waits for its entity.
#[derive(Clone, Debug)]
pub struct FiredUnit {
    pub seed: Seed,
    /// An index into the program's units.
    pub kind: usize,
    pub arguments: Arguments,
    /// Its number in its layer, and the size of that.
    pub index: u32,
    pub count: u32,
    pub start: BulletStart,
    pub tint: Tint,
    /// The tick of its last move.
    pub expires: Tick,
    pub following: Option<Following>,
    /// The serial number of the unit that fired it, however indirectly.
    pub owner: Option<u64>,
}
