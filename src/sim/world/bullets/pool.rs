//! One archetype of bullets, and which of its rows are in use.

use std::ops::Range;

use hecs::{Archetype, Component};

use super::rows::count_vacancies;
use super::{BlockSummary, Bullet, ColumnSet, PoolId, Rows, SpawnQueue};
use crate::math::Fixed;
use crate::sim::world::Column;
use crate::sim::world::blocks::{BLOCK, Split};
use crate::sim::world::components::{Collider, Expiry, FARTHEST, Position, Velocity};
use crate::sim::world::saving::Writer;
use crate::sim::world::{Sprite, World};

#[derive(Debug)]
pub struct Pool {
    pub id: PoolId,
    /// The number of its archetype in the world, once it has one.
    archetype: Option<usize>,
    /// One for each block in use. The archetype's rows beyond them cost a tick nothing.
    summaries: Vec<BlockSummary>,
    /// The rows among them that hold a bullet.
    live: usize,
    /// The least and the greatest margin of any bullet since the pool was last empty.
    margins: [Fixed; 2],
    /// This sprite has the greatest scale of those same bullets.
    largest_sprite: Sprite,
    /// The rows to spawn when the first one is needed.
    expected: usize,
    /// The part of its spawn queue that it has made room for in this tick.
    spawns: Range<usize>,
}

const NO_MARGINS: [Fixed; 2] = [FARTHEST, Fixed(-FARTHEST.0)];

impl Pool {
    pub fn new(id: PoolId, expected: usize) -> Self {
        Self {
            id,
            archetype: None,
            summaries: Vec::new(),
            live: 0,
            margins: NO_MARGINS,
            largest_sprite: Sprite::HIDDEN,
            expected,
            spawns: 0..0,
        }
    }

    /// The rows in use, whether they are live or vacant.
    pub fn rows(&self) -> usize {
        self.summaries.len() * BLOCK
    }

    pub fn live(&self) -> usize {
        self.live
    }

    pub fn largest_scale(&self) -> f32 {
        self.largest_sprite.scale()
    }

    /// For a bullet of its own that has grown.
    pub fn note_scale(&mut self, sprite: Sprite) {
        self.largest_sprite = self.largest_sprite.max_scale(sprite);
    }

    pub fn summaries(&self) -> &[BlockSummary] {
        &self.summaries
    }

    /// Yields the [reach](BlockSummary::reach) of each block.
    pub fn reaches(&self) -> impl Iterator<Item = Fixed> {
        self.summaries.iter().map(BlockSummary::reach)
    }

    pub fn has_restyled_rows(&self) -> bool {
        self.id.is_steered() && self.summaries.iter().any(|summary| summary.restyled != 0)
    }

    fn find_archetype(&mut self, world: &World) {
        self.archetype = world.archetypes().position(|archetype| PoolId::of(archetype) == Some(self.id));
    }

    fn archetype<'w>(&self, world: &'w World) -> Option<&'w Archetype> {
        world.archetypes().nth(self.archetype?)
    }

    /// One component of the rows in use, or nothing if the pool has no such column.
    pub fn column<'w, T: Component>(&self, world: &'w World) -> Column<'w, T> {
        Column::new(self.archetype(world), self.rows())
    }

    /// The live bullets, in order, each with its row.
    pub fn bullets<'w>(&self, world: &'w World) -> impl Iterator<Item = (usize, Bullet)> + use<'w> {
        let positions = self.column::<Position>(world);
        let velocities = self.column::<Velocity>(world);
        let expiries = self.column::<Expiry>(world);
        let sprites = self.column::<Sprite>(world);
        let colliders = self.column::<Collider>(world);
        let rows = (0..self.rows()).map(move |row| Bullet {
            position: positions[row],
            velocity: velocities[row],
            expiry: expiries[row],
            sprite: sprites[row],
            collider: colliders[row],
        });
        rows.enumerate().filter(|(_, bullet)| bullet.expiry != Expiry::VACANT)
    }

    /// Replaces `words` with the locals of a row.
    pub fn copy_locals(&self, world: &World, row: usize, words: &mut Vec<u64>) {
        words.clear();
        if let Some(archetype) = self.archetype(world) {
            self.id.locals.read(archetype, row, &mut |locals| words.extend_from_slice(locals));
        }
    }

    pub(super) fn save_rows(&self, world: &World, out: &mut Writer) {
        let archetype = self.archetype(world).expect("a pool with rows has an archetype");
        ColumnSet::save(archetype, self.rows(), out);
        for row in 0..self.rows() {
            self.id.locals.read(archetype, row, &mut |locals| locals.iter().for_each(|word| out.put(word)));
        }
    }

    /// The pool must have rows. If it has made room for spawns, `work` must place them.
    pub fn with_rows<T>(&mut self, world: &World, work: impl FnOnce(Rows) -> T) -> T {
        let mut work = Some(work);
        let mut result = None;
        self.lend_rows(world, &mut |rows| result = work.take().map(|work| work(rows)));
        result.expect("the rows have been lent")
    }

    /// Taking `work` without its type keeps the borrowing of so many columns from being compiled for each caller.
    fn lend_rows(&mut self, world: &World, work: &mut dyn FnMut(Rows)) {
        let archetype = self.archetype(world).expect("a pool with rows has an archetype");
        let rows = self.rows();
        let Self { id: pool, margins, .. } = *self;
        pool.locals.lend(archetype, rows, &mut |locals| {
            pool.has().lend(archetype, rows, &mut |bullets| {
                let spawns = std::mem::take(&mut self.spawns);
                work(Rows { pool, bullets, locals, summaries: &mut self.summaries, margins, spawns });
            });
        });
        self.live = rows - count_vacancies(&self.summaries);
    }

    /// Takes as many from the front of `waiting`, a range of the queue, as its page can hold. It takes more blocks into
    /// use if they would not fit in the vacant rows.
    pub(super) fn make_room(&mut self, world: &mut World, queue: &SpawnQueue, waiting: &mut Range<usize>) {
        let taken = self.id.most_rows().map_or(waiting.len(), |most| waiting.len().min(most - self.live));
        self.spawns = waiting.start..waiting.start + taken;
        waiting.start += taken;
        self.widen_bounds(
            &queue.bullets.collider[self.spawns.clone()],
            &queue.bullets.sprite[self.spawns.clone()],
        );
        self.use_blocks(world, (self.live + taken).div_ceil(BLOCK));
    }

    pub(super) fn widen_bounds(&mut self, colliders: &[Collider], sprites: &[Sprite]) {
        let margins = colliders.iter().map(|collider| collider.margin);
        self.margins =
            margins.fold(self.margins, |[least, most], margin| [least.min(margin), most.max(margin)]);
        self.largest_sprite = sprites.iter().copied().fold(self.largest_sprite, Sprite::max_scale);
    }

    /// Takes at least so many blocks into use.
    pub(super) fn use_blocks(&mut self, world: &mut World, blocks: usize) {
        if blocks > self.summaries.len() {
            self.spawn_rows(world, blocks * BLOCK);
            self.summaries.resize(blocks, BlockSummary::EMPTY);
        }
    }

    /// Spawning allocates, so it adds an eighth more rows than are `needed`, or all that are expected.
    fn spawn_rows(&mut self, world: &mut World, needed: usize) {
        let spawned = self.archetype(world).map_or(0, |archetype| archetype.len() as usize);
        if needed <= spawned {
            return;
        }
        let wanted = std::mem::take(&mut self.expected).max(needed + needed / 8).next_multiple_of(BLOCK);
        let wanted = wanted.min(self.id.most_rows().unwrap_or(wanted));
        self.summaries.reserve(wanted / BLOCK - self.summaries.len());
        world.spawn_many(&self.id.vacant_row(), wanted - spawned);
        self.find_archetype(world);
    }

    /// Closes the gaps once most rows are vacant. The order of the bullets is kept.
    pub(super) fn compact_if_sparse(&mut self, world: &World) {
        let blocks = self.live.div_ceil(BLOCK);
        if blocks * 2 < self.summaries.len() {
            self.with_rows(world, |mut rows| rows.compact());
            self.summaries.truncate(blocks);
        }
        if blocks == 0 {
            self.margins = NO_MARGINS;
            self.largest_sprite = Sprite::HIDDEN;
        }
    }

    /// Empties the rows from `first` on, which is the start of a block, and takes them out of use.
    pub(super) fn truncate(&mut self, world: &World, first: usize) {
        if first < self.rows() {
            self.with_rows(world, |mut rows| (first..rows.rows()).for_each(|row| rows.bullets.reset(row)));
            self.summaries.truncate(first / BLOCK);
            self.live = first - count_vacancies(&self.summaries);
        }
    }

    /// Becomes a copy of a pool of another world that has the same id, a column at a time.
    pub(super) fn copy_from(&mut self, world: &mut World, source: &Self, source_world: &World) {
        self.truncate(world, source.rows());
        let archetype = source.archetype(source_world).expect("a pool with rows has an archetype");
        world.copy_rows(self.archetype, source_world, archetype, source.rows());
        if self.archetype.is_none() {
            self.find_archetype(world);
        }
        self.summaries.clone_from(&source.summaries);
        self.live = source.live;
        self.margins = source.margins;
        self.largest_sprite = source.largest_sprite;
    }
}
