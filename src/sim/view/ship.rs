//! The ship, its shots and the items that it can collect.

use hecs::Component;

use super::View;
use crate::math::Point;
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{Pickup, Ship, Shot, single};

/// One component of an entity, with where the entity is and its last move. It reads as that component.
#[derive(Clone, Copy, Debug)]
pub struct Moving<T> {
    component: T,
    pub position: Point,
    pub velocity: Point,
}

impl<T> std::ops::Deref for Moving<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.component
    }
}

impl<T: Copy> From<(&T, &Position, &Velocity)> for Moving<T> {
    fn from((&component, position, velocity): (&T, &Position, &Velocity)) -> Self {
        Self { component, position: position.0, velocity: velocity.0 }
    }
}

impl View<'_> {
    pub fn ship(self) -> Moving<Ship> {
        single(&mut self.world.query::<(&Ship, &Position, &Velocity)>()).into()
    }

    /// Oldest first.
    pub fn shots(self) -> Vec<Moving<Shot>> {
        self.sorted(|shot: &Shot| shot.serial)
    }

    /// Oldest first.
    pub fn pickups(self) -> Vec<Moving<Pickup>> {
        self.sorted(|pickup: &Pickup| pickup.serial)
    }

    fn sorted<T: Component + Copy>(self, serial: fn(&T) -> u64) -> Vec<Moving<T>> {
        let mut all: Vec<_> =
            self.world.query::<(&T, &Position, &Velocity)>().iter().map(Moving::from).collect();
        all.sort_unstable_by_key(|moving| serial(moving));
        all
    }
}
