//! What one system leaves for a later one in the same tick. The buffers keep their capacity from tick to tick.

use hecs::Entity;

use super::{Commands, Item, Loot, PhaseEnd, ShotGrid, Sprite};
use crate::math::Point;

#[derive(Default)]
pub struct Requests {
    pub commands: Commands,
    pub shot_grid: ShotGrid,
    /// Where each shot hit, and the sprite of the unit that it hit.
    pub shot_hits: OldestFirst<(Point, Sprite)>,
    /// What the ship has reached, and where.
    pub collected: OldestFirst<(Item, Point)>,
    /// The serial numbers of the units that have a shield.
    pub shielded: Vec<u64>,
    pub ended_units: OldestFirst<EndedUnit>,
    pub loot: Vec<Loot>,
    /// Every bullet turns into score at the end of this tick.
    pub clears_field: bool,
    /// A phase has run out of time, before which the stage had earned this much.
    pub timed_out_after: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct EndedUnit {
    pub entity: Entity,
    pub end: UnitEnd,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UnitEnd {
    Destroyed,
    Gone,
    Phase(PhaseEnd),
}

/// Values that a query finds in storage order, handed on in the order of their entities' serial numbers.
pub struct OldestFirst<T>(Vec<(u64, T)>);

impl<T> Default for OldestFirst<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> OldestFirst<T> {
    pub fn push(&mut self, serial: u64, value: T) {
        self.0.push((serial, value));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.0.sort_unstable_by_key(|&(serial, _)| serial);
        self.0.drain(..).map(|(_, value)| value)
    }
}
