//! The state hash. Replays hold it, so what it covers and how can never change.

use super::View;
use crate::math::Point;
use crate::sim::world::bullets::Bullet;
use crate::sim::world::components::{Contact, Position};
use crate::sim::world::random::mix;
use crate::sim::world::{Pickup, Shot, Stock, Unit};

/// The first word of each kind of record.
const GAME: u64 = 0;
const UNIT: u64 = 1;
const BULLET: u64 = 2;
const SHOT: u64 = 3;
const ITEM: u64 = 4;

impl View<'_> {
    /// [`Game::hash`](crate::Game::hash) says what it covers.
    pub fn hash(self) -> u64 {
        let Stock { score, lives, bombs, power, grazes, extra_lives, continues } = self.player.stock;
        let ship = self.ship();
        let counts = [
            self.tick,
            self.player.status as u32,
            ship.hit_at.unwrap_or(0),
            ship.safe_until,
            lives,
            bombs,
            power,
            grazes,
            extra_lives,
            continues,
        ];
        let mut sum = counts
            .into_iter()
            .fold(record([GAME, word(ship.position), score]), |state, count| mix(state, count.into()));
        let mut add = |record: u64| sum = sum.wrapping_add(record);
        for (unit, position) in &mut self.world.query::<(&Unit, &Position)>() {
            add(record([UNIT, unit.serial, word(position.0), unit.health.map_or(u64::MAX, u64::from)]));
        }
        self.bullet_rows().for_each(|Bullet { position, velocity, collider, .. }| {
            let marks =
                u64::from(collider.hitbox.0 as u32) << 1 | u64::from(collider.contact != Contact::None);
            add(record([BULLET, word(position.0), word(velocity.0), marks]));
        });
        for (_, position) in &mut self.world.query::<(&Shot, &Position)>() {
            add(record([SHOT, word(position.0)]));
        }
        for (pickup, position) in &mut self.world.query::<(&Pickup, &Position)>() {
            add(record([ITEM, word(position.0), pickup.item as u64]));
        }
        sum
    }
}

fn record<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    words.into_iter().fold(0, mix)
}

fn word(point: Point) -> u64 {
    u64::from(point.x.0 as u32) << 32 | u64::from(point.y.0 as u32)
}
