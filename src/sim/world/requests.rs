//! What one system leaves for a later one in the same tick. The buffers keep their capacity from tick to tick.

use hecs::Entity;

use super::{Commands, Item, Loot, PhaseEnd, Sprite, Targets};
use crate::math::Point;

#[derive(Default)]
pub struct Requests {
    pub commands: Commands,
    /// The shots and the units as they move in this tick. The units are listed only if bullets may damage them.
    pub shots: Targets,
    pub units: Targets,
    /// Bullets have stopped some of the shots at these places.
    pub craters: Targets,

    /// Where each hit on a unit was, and the sprite of that unit.
    pub hits: OldestFirst<(Point, Sprite)>,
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

impl UnitEnd {
    /// Whether the player has won.
    pub fn is_defeat(self) -> bool {
        matches!(self, Self::Destroyed | Self::Phase(PhaseEnd::Won))
    }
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

    /// The order is that of storage.
    pub fn unordered(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.0.sort_unstable_by_key(|&(serial, _)| serial);
        self.0.drain(..).map(|(_, value)| value)
    }
}
