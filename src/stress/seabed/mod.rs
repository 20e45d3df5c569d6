//! What the scenes in three dimensions share: creatures on a square of sea floor, and a camera above it.
//!
//! Lengths are in creatures, one of which is about 1 long. The floor's x and y are the camera's x and z.

mod camera;
#[cfg(test)]
mod tests;
mod view;

use macroquad::math::Vec2;
use multiversion::multiversion;

use self::camera::FlyCamera;
pub use self::view::SeabedView;
use super::population::Population;
use super::scene::{Counts, Simulation};
use super::timing::Stopwatch;
use crate::level::Error;
use crate::math::{Fixed, Point, Tick};
use crate::sim::systems::{animation, motion, packing};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::{Block, Job, Split};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::random::Seed;
use crate::sim::{Grid, Instance, Sprite};
use crate::stress::columns::columns;

columns! {
    #[derive(Clone, Copy)]
    pub struct Creature / CreatureColumns {
        pub position: Position,
        pub velocity: Velocity,
        pub sprite: Sprite,
    }
}

/// How one scene's creatures behave.
pub trait Behavior: Default + Send + Sync {
    /// The floor grows with the count, so that each creature has this much of it.
    const AREA_EACH: f64;
    /// Whether they swim at heights of their own, leaning into their course, or keep upright on the floor.
    const IS_AFLOAT: bool;
    /// Of the camera, at first.
    const EYE_HEIGHT: f32;
    /// Ticks until they have their usual look.
    const SETTLING_TICKS: Tick = 0;

    fn creature(&self, row: usize, seed: Seed, half_side: f64) -> Creature;

    /// Comes before any creature is steered in a tick.
    fn prepare(&mut self, _creatures: &Population<Creature>, _now: &TickState) {}

    /// Sets the velocities, and the direction of each sprite to match.
    fn steer(&self, job: &mut Job<CreatureColumns>, now: &TickState);
}

/// What all the creatures know in a tick.
#[derive(Clone, Copy, Default)]
pub struct TickState {
    pub tick: Tick,
    pub seed: Seed,
    /// From the middle of the floor to its bounds.
    pub half_side: f64,
    /// The place that is under the pointer.
    pub pointer: Option<Vec2>,
}

#[derive(Default)]
pub struct Picture {
    pub instances: Vec<Instance>,
    half_side: f64,
}

fn corner(half_side: f64) -> Point {
    Point::new(half_side, half_side)
}

pub struct Seabed<H> {
    pub(super) population: Population<Creature>,
    pub(super) now: TickState,
    behavior: H,
    /// Here and not in the view, since the count on screen depends on it, with or without a window.
    eye: FlyCamera,
}

impl<H: Behavior> Seabed<H> {
    const LEAST_HALF_SIDE: f64 = 4.0;

    fn populated(count: usize, now: TickState) -> Self {
        let (behavior, half_side) =
            (H::default(), ((count as f64 * H::AREA_EACH).sqrt() / 2.0).max(Self::LEAST_HALF_SIDE));
        let population = Population::new(count, |row| behavior.creature(row, now.seed, half_side));
        Self {
            population,
            now: TickState { half_side, ..now },
            behavior,
            eye: FlyCamera::overlooking(half_side as f32, H::EYE_HEIGHT),
        }
    }
}

impl<H: Behavior> Simulation for Seabed<H> {
    type Picture = Picture;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        Ok(Self::populated(count, TickState { seed: Seed(seed), ..TickState::default() }))
    }

    fn is_filled(&self) -> bool {
        self.now.tick >= H::SETTLING_TICKS
    }

    fn set_count(&mut self, count: usize) {
        *self = Self::populated(count, self.now);
    }

    fn step(&mut self, picture: &mut Picture, stopwatch: &Stopwatch) -> Result<(), Error> {
        self.now.tick += 1;
        let Self { population, behavior, now, .. } = self;
        behavior.prepare(population, now);
        let corner = corner(now.half_side);
        picture.half_side = now.half_side;
        picture.instances.resize(population.count(), Instance::default());
        population.step(&mut picture.instances, |mut job| {
            behavior.steer(&mut job, now);
            let Job { mut columns, outputs: instances, .. } = job;
            advance(&mut columns, corner, now.tick);
            stopwatch
                .time(|| packing::pack(Grid::spanning(corner), columns.position, columns.sprite, instances));
            0
        });
        Ok(())
    }

    fn counts(&self) -> Counts {
        let sees = self.eye.sight();
        let on_screen =
            self.population.column::<Position>().iter().filter(|position| sees(position.0.into())).count();
        Counts { live: self.population.count(), on_screen, spawned: 0 }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn advance(creatures: &mut CreatureColumns, corner: Point, tick: Tick) {
    motion::advance(creatures.position, creatures.velocity);
    Block::covering(creatures.rows()).for_each(|block| reflect(creatures, block, corner));
    animation::advance(creatures.sprite, tick);
}

/// What has crossed a bound comes back by as much, as light does from a mirror.
#[inline(always)]
fn reflect(creatures: &mut CreatureColumns, block: Block, corner: Point) {
    for row in RowMask::outside(block, creatures.position, corner) {
        let (position, velocity) = (&mut creatures.position[row].0, &mut creatures.velocity[row].0);
        let excess = *position - corner.confine(*position);
        if excess != Point::ZERO {
            *position = *position - excess - excess;
            let back = |speed: Fixed, excess: Fixed| if excess == Fixed::ZERO { speed } else { -speed };
            *velocity = Point { x: back(velocity.x, excess.x), y: back(velocity.y, excess.y) };
            creatures.sprite[row] = creatures.sprite[row].with_direction(velocity.angle());
        }
    }
}
