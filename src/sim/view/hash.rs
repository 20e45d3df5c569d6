//! The state hash. Replays hold it, so what it covers and how can never change.

use rayon::prelude::*;

use super::View;
use crate::math::Point;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::components::{Collider, Contact, Expiry, Position, Velocity};
use crate::sim::world::random::mix;
use crate::sim::world::{Pickup, Player, RunningEmitter, Shot, Stock, Unit};

/// The first word of each kind of record.
const GAME: u64 = 0;
const UNIT: u64 = 1;
const BULLET: u64 = 2;
const SHOT: u64 = 3;
const ITEM: u64 = 4;
const GLOW: u64 = 5;
const STATE: u64 = 6;
const WATER: u64 = 7;
const HOSTED: u64 = 8;
const TARGET: u64 = 9;

impl View<'_> {
    /// [`Game::hash`](crate::Game::hash) says what it covers.
    pub fn hash(self) -> u64 {
        let mut sum = match self.player {
            Some(player) => self.hash_player(player),
            None => record([GAME, word(self.scripts.globals.target), self.tick.into()]),
        };
        let mut add = |record: u64| sum = sum.wrapping_add(record);
        for (index, value) in (0..).zip(self.scripts.globals.state()) {
            add(record([STATE, index, value.to_bits()]));
        }
        for hosted in self.timeline.hosted.iter() {
            let RunningEmitter { emitter, next_repeat, next_volley, loops, volleys_done, fired, .. } =
                hosted.running;
            let start = record([
                HOSTED,
                hosted.serial(),
                emitter as u64,
                word(hosted.position),
                hosted.heading.to_bits(),
                fired,
            ]);
            let counts = [hosted.tag, next_repeat, next_volley, loops, volleys_done].map(u64::from);
            let given =
                hosted.arguments().iter().filter(|value| !value.is_nan()).map(|value| value.to_bits());
            add(counts.into_iter().chain(given).fold(start, mix));
        }
        for &(tag, target) in &self.scripts.globals.own_targets {
            add(record([TARGET, tag.into(), word(target)]));
        }
        if let Some(water) = self.water() {
            let [across, down] = &water.velocities;
            for (node, (x, y)) in (0..).zip(across.iter().zip(down)) {
                add(mix(WATER << 32 | node, u64::from(x.to_bits()) << 32 | u64::from(y.to_bits())));
            }
        }
        for (unit, position) in &mut self.world.query::<(&Unit, &Position)>() {
            add(record([UNIT, unit.serial, word(position.0), unit.health.map_or(u64::MAX, u64::from)]));
        }
        for pool in self.pools() {
            let world = self.world;
            add(hash_bullets(
                &pool.column(world),
                &pool.column(world),
                &pool.column(world),
                &pool.column(world),
            ));
        }
        for (_, position) in &mut self.world.query::<(&Shot, &Position)>() {
            add(record([SHOT, word(position.0)]));
        }
        for (pickup, position) in &mut self.world.query::<(&Pickup, &Position)>() {
            add(record([ITEM, word(position.0), pickup.item as u64]));
        }
        sum
    }

    fn hash_player(self, player: &Player) -> u64 {
        let Stock { score, lives, bombs, power, grazes, extra_lives, continues, glow, chain, kept: _ } =
            player.stock;
        let ship = self.ship();
        let timers = [self.tick, player.status as u32, ship.hit_at.unwrap_or(0), ship.safe_until];
        let counts = timers.into_iter().chain([lives, bombs, power, grazes, extra_lives, continues]);
        let hash =
            counts.fold(record([GAME, word(ship.position), score]), |state, count| mix(state, count.into()));
        // A run under rules with no Glow keeps the hash that it always had.
        if (glow, chain) == (0, 0) {
            hash
        } else {
            hash.wrapping_add(record([GLOW, glow.into(), chain.into()]))
        }
    }
}

/// A recording takes the hash once a second, and with a million bullets one core would miss a frame over it.
fn hash_bullets(
    positions: &[Position],
    velocities: &[Velocity],
    expiries: &[Expiry],
    colliders: &[Collider],
) -> u64 {
    let of_job = |job: usize| {
        let rows = job * ROWS_PER_JOB..positions.len().min((job + 1) * ROWS_PER_JOB);
        let records = rows.filter(|&row| expiries[row] != Expiry::VACANT).map(|row| {
            let Collider { hitbox, contact, tag, .. } = colliders[row];
            let marks = u64::from(hitbox.0 as u32) << 1 | u64::from(contact != Contact::None);
            record([BULLET | u64::from(tag) << 32, word(positions[row].0), word(velocities[row].0), marks])
        });
        records.fold(0, u64::wrapping_add)
    };
    match positions.len().div_ceil(ROWS_PER_JOB) {
        1 => of_job(0),
        jobs => (0..jobs).into_par_iter().map(of_job).reduce(|| 0, u64::wrapping_add),
    }
}

fn record<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    words.into_iter().fold(0, mix)
}

fn word(point: Point) -> u64 {
    u64::from(point.x.0 as u32) << 32 | u64::from(point.y.0 as u32)
}
