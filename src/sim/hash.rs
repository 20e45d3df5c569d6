//! The state hash. Replays hold it, so what it covers and how can never change.

use super::bullets::Birth;
use super::components::{Contact, Position};
use super::random::mix;
use super::stage::Unit;
use super::{Game, Stock};
use crate::math::Point;

/// The first word of each kind of record.
const GAME: u64 = 0;
const UNIT: u64 = 1;
const BULLET: u64 = 2;
const SHOT: u64 = 3;
const ITEM: u64 = 4;

impl Game {
    /// A digest of the state, equal for equal runs on every system. It takes time in proportion to the bullets.
    ///
    /// It covers the tick; the status; the ship's position and timers; the score and the rest of the stock; each
    /// unit's serial number, position and health; each bullet's position, velocity, hitbox and graze mark; and each
    /// shot's and item's position. Every record is mixed, and the results are summed, so their order is no part of it.
    pub fn hash(&self) -> u64 {
        let Stock { score, lives, bombs, power, grazes, extra_lives, continues } = self.stock;
        let ship = &self.ship;
        let counts = [
            self.tick,
            self.status as u32,
            ship.struck.unwrap_or(0),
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
        self.bullet_rows().for_each(|Birth { position, velocity, traits, .. }| {
            let marks = u64::from(traits.hitbox.0 as u32) << 1 | u64::from(traits.contact != Contact::None);
            add(record([BULLET, word(position.0), word(velocity.0), marks]));
        });
        self.shots.iter().for_each(|shot| add(record([SHOT, word(shot.position)])));
        self.drops.iter().for_each(|drop| add(record([ITEM, word(drop.position), drop.item as u64])));
        sum
    }
}

fn record<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    words.into_iter().fold(0, mix)
}

fn word(point: Point) -> u64 {
    u64::from(point.x.0 as u32) << 32 | u64::from(point.y.0 as u32)
}
