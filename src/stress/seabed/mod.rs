//! What the scenes in three dimensions share: creatures on a square of sea floor, and a camera above it.
//!
//! Lengths are in creatures, one of which is about 1 long. The floor's x and y are the camera's x and z.

mod camera;
#[cfg(test)]
mod tests;
mod view;

use macroquad::math::Vec2;
use multiversion::multiversion;

use self::camera::Eye;
pub use self::view::SeabedView;
use super::herd::{Block, Herd, Member, Packing, suspects};
use super::scene::{Census, Simulation, Stopwatch};
use crate::level::Error;
use crate::math::{Fixed, Point, Tick};
use crate::sim::components::Position;
use crate::sim::systems::{animation, motion};
use crate::sim::{Grid, Instance, Key};

/// How one scene's creatures behave.
pub trait Habit: Default + Send + Sync {
    /// The floor grows with the count, so that each creature has this much of it.
    const AREA_EACH: f64;
    /// Whether they swim at heights of their own, leaning into their course, or keep upright on the floor.
    const IS_AFLOAT: bool;
    /// Of the camera, at first.
    const EYE_HEIGHT: f32;
    /// Ticks until they have their usual look.
    const SETTLING_TICKS: Tick = 0;

    fn creature(&self, row: usize, key: Key, half_side: f64) -> Member;

    /// Comes before any block of a tick is steered.
    fn survey(&mut self, _herd: &Herd, _now: &Moment) {}

    /// Sets the velocities, and the direction of each sprite to match.
    fn steer(&self, block: &mut Block, now: &Moment);
}

/// What all the creatures know in a tick.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub tick: Tick,
    pub key: Key,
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

pub fn place(point: Point) -> Vec2 {
    point.units().map(|length| length as f32).into()
}

pub struct Seabed<H> {
    pub(super) herd: Herd,
    pub(super) now: Moment,
    habit: H,
    /// Here and not in the view, since a census counts what it sees, with or without a window.
    eye: Eye,
}

impl<H: Habit> Seabed<H> {
    const LEAST_HALF_SIDE: f64 = 4.0;

    fn populated(count: usize, now: Moment) -> Self {
        let (habit, half_side) =
            (H::default(), ((count as f64 * H::AREA_EACH).sqrt() / 2.0).max(Self::LEAST_HALF_SIDE));
        let herd = Herd::new((0..count).map(|row| habit.creature(row, now.key, half_side)));
        Self {
            herd,
            now: Moment { half_side, ..now },
            habit,
            eye: Eye::overlooking(half_side as f32, H::EYE_HEIGHT),
        }
    }
}

impl<H: Habit> Simulation for Seabed<H> {
    type Picture = Picture;

    fn new(count: usize, seed: u64) -> Result<Self, Error> {
        Ok(Self::populated(count, Moment { key: Key(seed), ..Moment::default() }))
    }

    fn is_filled(&self) -> bool {
        self.now.tick >= H::SETTLING_TICKS
    }

    fn set_count(&mut self, count: usize) {
        *self = Self::populated(count, self.now);
    }

    fn step(&mut self, picture: &mut Picture, stopwatch: &Stopwatch) -> Result<(), Error> {
        self.now.tick += 1;
        let Self { herd, habit, now, .. } = self;
        habit.survey(herd, now);
        let corner = corner(now.half_side);
        picture.half_side = now.half_side;
        let packing = Packing { instances: &mut picture.instances, grid: Grid::spanning(corner), stopwatch };
        herd.step(Some(packing), |block| {
            habit.steer(block, now);
            move_on(block, corner, now.tick);
        });
        Ok(())
    }

    fn census(&self) -> Census {
        let sees = self.eye.sight();
        let on_screen =
            self.herd.column::<Position>().iter().filter(|position| sees(place(position.0))).count();
        Census { live: self.herd.count(), on_screen, spawned: 0 }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn move_on(block: &mut Block, corner: Point, tick: Tick) {
    motion::advance(block.position, block.velocity);
    reflect(block, corner);
    animation::advance(block.sprite, tick);
}

/// What has crossed a bound comes back by as much, as light does from a mirror.
#[inline(always)]
fn reflect(block: &mut Block, corner: Point) {
    let is_beyond = |position: &Position| position.0.is_outside(corner, Fixed::ZERO);
    suspects(block.position, is_beyond).for_each(|row| {
        if is_beyond(&block.position[row]) {
            let (position, velocity) = (&mut block.position[row].0, &mut block.velocity[row].0);
            let excess = *position - corner.confine(*position);
            *position = *position - excess - excess;
            let back = |speed: Fixed, excess: Fixed| if excess == Fixed::ZERO { speed } else { -speed };
            *velocity = Point { x: back(velocity.x, excess.x), y: back(velocity.y, excess.y) };
            block.sprite[row] = block.sprite[row].with_direction(velocity.angle());
        }
    });
}
