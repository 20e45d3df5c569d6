//! One archetype of bullets, and which of its rows are in use.

use hecs::{Archetype, Component};

use super::rows::count_ones;
use super::{Bullet, PoolId, Rows, Steering};
use crate::math::Point;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::columns::{Column, Row};
use crate::sim::world::components::Expiry;
use crate::sim::world::{Prototype, World};

#[derive(Clone, Debug)]
pub struct Pool {
    pub id: PoolId,
    /// For each block in use, a bit for each vacant row. The archetype's rows beyond them cost a tick nothing.
    vacancies: Vec<u64>,
    /// The rows among them that hold a bullet.
    live: usize,
    half_field: Point,
    /// The rows to spawn when the first one is needed.
    expected: usize,
}

impl Pool {
    pub fn new(id: PoolId, half_field: Point, expected: usize) -> Self {
        Self { id, vacancies: Vec::new(), live: 0, half_field, expected }
    }

    /// The rows in use, whether they are live or vacant.
    pub fn rows(&self) -> usize {
        self.vacancies.len() * BLOCK
    }

    pub fn live(&self) -> usize {
        self.live
    }

    pub fn owns(&self, archetype: &Archetype) -> bool {
        archetype.has_dynamic(self.id.marker().id)
    }

    fn archetype<'w>(&self, world: &'w World) -> Option<&'w Archetype> {
        let marker = self.id.marker().id;
        world.archetypes().find(|archetype| archetype.has_dynamic(marker))
    }

    /// One component of the rows in use, or nothing if the pool has no such column.
    pub fn column<'w, T: Component>(&self, world: &'w World) -> Column<'w, T> {
        Column::new(self.archetype(world), self.rows())
    }

    /// The live bullets, in order, each with its row.
    pub fn bullets<'w>(&self, world: &'w World) -> impl Iterator<Item = (usize, Bullet)> + use<'w> {
        let rows = (0..self.rows()).map(Bullet::reader(self.archetype(world), self.rows()));
        rows.enumerate().filter(|(_, bullet)| bullet.expiry != Expiry::VACANT)
    }

    pub fn with_rows<T>(&mut self, world: &World, work: impl FnOnce(Rows) -> T) -> T {
        let (archetype, rows, half_field) = (self.archetype(world), self.rows(), self.half_field);
        let result = Bullet::with_columns(archetype, rows, |bullets| {
            Steering::with_columns(archetype, rows, |steering| {
                work(Rows { bullets, steering, vacancies: &mut self.vacancies, half_field })
            })
        });
        self.live = rows - count_ones(&self.vacancies);
        result
    }

    /// Takes more blocks into use, if `count` more bullets would not fit in the vacant rows.
    pub fn make_room(&mut self, world: &mut World, count: usize) {
        let blocks = (self.live + count).div_ceil(BLOCK);
        if blocks > self.vacancies.len() {
            self.spawn_rows(world, blocks * BLOCK);
            self.vacancies.resize(blocks, u64::MAX);
        }
    }

    /// Spawning allocates, so it adds an eighth more rows than are `needed`, or all that are expected.
    fn spawn_rows(&mut self, world: &mut World, needed: usize) {
        let spawned = self.archetype(world).map_or(0, |archetype| archetype.len() as usize);
        if needed <= spawned {
            return;
        }
        let wanted = std::mem::take(&mut self.expected).max(needed + needed / 8).next_multiple_of(BLOCK);
        self.vacancies.reserve(wanted / BLOCK - self.vacancies.len());
        let mut vacant = Prototype::default();
        (self.id.marker().add_to)(&mut vacant);
        Bullet::vacant(self.half_field).add_to(&mut vacant);
        if self.id.is_steered() {
            Steering::default().add_to(&mut vacant);
        }
        world.spawn_many(&vacant, wanted - spawned);
    }

    /// Closes the gaps once most rows are vacant. The order of the bullets is kept.
    pub fn compact_if_sparse(&mut self, world: &World) {
        let blocks = self.live.div_ceil(BLOCK);
        if blocks * 2 < self.vacancies.len() {
            self.with_rows(world, |mut rows| rows.compact());
            self.vacancies.truncate(blocks);
        }
    }
}
