//! One archetype of bullets, and which of its rows are in use.

use std::iter::repeat_n;

use hecs::{Archetype, Bundle, Component, World};

use super::rows::{BLOCK, Rows, count_vacant};
use super::{Birth, Steering};
use crate::math::Point;
use crate::sim::components::{Course, Expiry, Odometer, Position, Schedule, Sprite, Traits, Velocity};

/// Pools are drawn in order: carriers, lasers, then bullets from large to small, each size steered and straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolId(pub u8);

impl PoolId {
    pub const COUNT: usize = 8;
    pub const CARRIERS: Self = Self(0);
    pub const LASERS: Self = Self(1);

    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// The pool for a bullet that is `size` units across.
    #[inline]
    pub fn for_size(size: f32, is_steered: bool) -> Self {
        let layer = u8::from(size < 28.0) + u8::from(size < 13.0);
        Self(2 + 2 * layer + u8::from(!is_steered))
    }

    pub const fn is_steered(self) -> bool {
        self.0 < 2 || self.0.is_multiple_of(2)
    }
}

/// The component that gives each pool an archetype of its own.
#[derive(Clone)]
struct Marker<const POOL: u8>;

/// What takes a pool's marker as a type.
struct Storage {
    is_in: fn(&Archetype) -> bool,
    /// Adds vacant rows like the given one, after making room for the second number of them.
    grow: fn(&mut World, Birth, usize, usize),
}

impl Storage {
    const ALL: [Self; PoolId::COUNT] = [
        Self::of::<0>(),
        Self::of::<1>(),
        Self::of::<2>(),
        Self::of::<3>(),
        Self::of::<4>(),
        Self::of::<5>(),
        Self::of::<6>(),
        Self::of::<7>(),
    ];

    const fn of<const POOL: u8>() -> Self {
        fn spawn<B: Bundle + Clone + 'static>(world: &mut World, bundle: B, rows: usize, room: usize) {
            world.reserve::<B>(room as u32);
            world.spawn_batch(repeat_n(bundle, rows));
        }
        Self {
            is_in: Archetype::has::<Marker<POOL>>,
            grow: |world, Birth { position, velocity, expiry, sprite, traits }, rows, room| {
                if PoolId(POOL).is_steered() {
                    let Steering { course, odometer, schedule } = Steering::default();
                    let bundle = (
                        Marker::<POOL>,
                        position,
                        velocity,
                        expiry,
                        sprite,
                        traits,
                        course,
                        odometer,
                        schedule,
                    );
                    spawn(world, bundle, rows, 0);
                } else {
                    spawn(world, (Marker::<POOL>, position, velocity, expiry, sprite, traits), rows, room);
                }
            },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pool {
    pub id: PoolId,
    /// For each block in use, a bit for each vacant row. The archetype's rows beyond them cost nothing.
    vacancies: Vec<u64>,
    /// The rows among them that hold a bullet.
    live: usize,
    half_field: Point,
    /// Rows to make room for when the first one is needed.
    expected: usize,
}

impl Pool {
    pub fn new(id: PoolId, half_field: Point, expected: usize) -> Self {
        Self { id, vacancies: Vec::new(), live: 0, half_field, expected }
    }

    pub fn rows(&self) -> usize {
        self.vacancies.len() * BLOCK
    }

    pub fn live(&self) -> usize {
        self.live
    }

    fn storage(&self) -> &'static Storage {
        &Storage::ALL[usize::from(self.id.0)]
    }

    fn archetype<'w>(&self, world: &'w World) -> Option<&'w Archetype> {
        world.archetypes().find(|archetype| (self.storage().is_in)(archetype))
    }

    /// One component of the rows in use, or nothing if the pool has no such column.
    pub fn column<'w, T: Component>(&self, world: &'w World) -> Column<'w, T> {
        Column { guard: self.archetype(world).and_then(Archetype::get::<&T>), rows: self.rows() }
    }

    /// The live bullets, in order, each with its row and with the components that all bullets have.
    pub fn bullets(&self, world: &World) -> impl Iterator<Item = (usize, Birth)> {
        let (position, velocity, expiry) = (self.column(world), self.column(world), self.column(world));
        let (sprite, traits) = (self.column(world), self.column(world));
        let read = move |row: usize| Birth {
            position: position[row],
            velocity: velocity[row],
            expiry: expiry[row],
            sprite: sprite[row],
            traits: traits[row],
        };
        (0..self.rows()).map(read).enumerate().filter(|(_, bullet)| bullet.expiry != Expiry::VACANT)
    }

    pub fn with_rows<R>(&mut self, world: &World, work: impl FnOnce(Rows) -> R) -> R {
        let (archetype, rows) = (self.archetype(world), self.rows());
        macro_rules! borrow {
            ($component:ty) => {
                archetype
                    .and_then(Archetype::get::<&mut $component>)
                    .as_deref_mut()
                    .map_or(&mut [][..], |all| &mut all[..rows])
            };
        }
        let result = work(Rows {
            position: borrow!(Position),
            velocity: borrow!(Velocity),
            expiry: borrow!(Expiry),
            sprite: borrow!(Sprite),
            traits: borrow!(Traits),
            course: borrow!(Course),
            odometer: borrow!(Odometer),
            schedule: borrow!(Schedule),
            vacancies: &mut self.vacancies,
            half_field: self.half_field,
        });
        self.live = rows - count_vacant(&self.vacancies);
        result
    }

    /// Takes more blocks into use, if `births` would not fit in the vacant rows.
    pub fn make_room(&mut self, world: &mut World, births: usize) {
        let blocks = (self.live + births).div_ceil(BLOCK);
        if blocks > self.vacancies.len() {
            self.spawn_up_to(world, blocks * BLOCK);
            self.vacancies.resize(blocks, u64::MAX);
        }
    }

    fn spawn_up_to(&mut self, world: &mut World, rows: usize) {
        let spawned = self.archetype(world).map_or(0, |archetype| archetype.len() as usize);
        if rows > spawned {
            let room = std::mem::take(&mut self.expected);
            self.vacancies.reserve(room.div_ceil(BLOCK));
            (self.storage().grow)(world, Birth::vacant(self.half_field), rows - spawned, room);
        }
    }

    /// Closes the gaps once most rows are vacant. The order of the bullets is kept.
    pub fn compact_if_sparse(&mut self, world: &World) {
        let blocks = self.live.div_ceil(BLOCK);
        if blocks * 2 < self.vacancies.len() {
            self.with_rows(world, |mut rows| rows.compact());
            self.vacancies.truncate(blocks);
        }
    }

    /// Gives `copy`, which has no bullets yet, the rows that this pool has in `world`.
    pub fn copy_rows(&mut self, world: &World, copy: &mut World) {
        fn copy_column<T: Component + Copy>(pool: &Pool, world: &World, copy: &World) {
            if let Some(mut column) = pool.archetype(copy).and_then(Archetype::get::<&mut T>) {
                column.copy_from_slice(&pool.column::<T>(world));
            }
        }
        self.spawn_up_to(copy, self.rows());
        let columns = [
            copy_column::<Position>,
            copy_column::<Velocity>,
            copy_column::<Expiry>,
            copy_column::<Sprite>,
            copy_column::<Traits>,
            copy_column::<Course>,
            copy_column::<Odometer>,
            copy_column::<Schedule>,
        ];
        columns.into_iter().for_each(|copy_column| copy_column(self, world, copy));
    }
}

/// A borrowed column of a pool.
pub struct Column<'w, T: Component> {
    guard: Option<hecs::ArchetypeColumn<'w, T>>,
    rows: usize,
}

impl<T: Component> std::ops::Deref for Column<'_, T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        self.guard.as_ref().map_or(&[], |all| &all[..self.rows])
    }
}
