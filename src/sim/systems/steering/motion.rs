//! The velocities of one block while it is being steered. Each bullet has a lane, which is its offset in the block.

use std::mem;

use glam::Vec2;

use crate::level::expr::each_lane;
use crate::math::Point;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;

/// Slower than this is at rest. Drag would otherwise lead to denormal numbers, on which processors are slow.
pub const SLOWEST: f32 = 1e-9;

pub type Flags = [bool; BLOCK];

/// Holds a vector for each lane, with x and y apart so that loops over them need no shuffles.
pub struct Vectors {
    x: [f32; BLOCK],
    y: [f32; BLOCK],
}

/// An `if` could be compiled to a branch, or to a load from one of two addresses, and neither vectorises.
#[inline(always)]
pub fn select(condition: bool, yes: Vec2, no: Vec2) -> Vec2 {
    let mask = u32::from(condition).wrapping_neg();
    let blend = |yes: f32, no: f32| f32::from_bits(yes.to_bits() & mask | no.to_bits() & !mask);
    Vec2::new(blend(yes.x, no.x), blend(yes.y, no.y))
}

impl Vectors {
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: [vector.x; BLOCK], y: [vector.y; BLOCK] }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        Vec2 { x: self.x[lane], y: self.y[lane] } = vector;
    }

    /// Replaces each vector, given its lane and its present value.
    #[inline(always)]
    pub fn update(&mut self, mut change: impl FnMut(usize, Vec2) -> Vec2) {
        for lane in 0..BLOCK {
            self.set(lane, change(lane, self.get(lane)));
        }
    }
}

pub struct Motion {
    pub block: Block,
    pub velocity: Vectors,
    /// The bullet is live, and no longer a warning.
    pub moves: Flags,
    /// Something has acted on the bullet, so its velocity is stored. Any other keeps that with which it was fired.
    pub changes: Flags,
    pub is_pushed: Flags,
    /// Drag leaves this share of the velocity.
    pub kept: [f32; BLOCK],
}

impl Motion {
    #[inline(always)]
    pub fn new(block: Block) -> Self {
        let none = [false; BLOCK];
        Self {
            block,
            velocity: Vectors::splat(Vec2::ZERO),
            moves: none,
            changes: none,
            is_pushed: none,
            kept: [1.0; BLOCK],
        }
    }

    #[inline(always)]
    pub fn load(&mut self, rows: &mut Rows, moving: RowMask) {
        self.moves = moving.flags();
        let redirected = mem::take(&mut rows.summaries[self.block.index].redirected);
        if redirected != 0 {
            self.changes = RowMask::new(self.block, redirected).flags();
        }
        if rows.pool.has().fine_velocity {
            let fine = self.block.of(rows.bullets.fine_velocity);
            self.velocity.update(|lane, _| fine[lane].0);
        }
    }

    /// Gives each bullet whose course has changed the velocity of that. So it does for all, unless it `has_velocity`.
    #[inline(always)]
    pub fn take_course(&mut self, direction: &Vectors, speed: &[f64; BLOCK], has_velocity: bool) {
        let Self { velocity, changes, .. } = self;
        velocity.update(|lane, velocity| {
            let steered = direction.get(lane) * speed[lane] as f32;
            select(changes[lane] | !has_velocity, steered, velocity)
        });
    }

    /// Stores the moves of the bullets that have changed, and turns their sprites to `facing`.
    #[inline(always)]
    pub fn store(&self, rows: &mut Rows, facing: &Vectors, drifts: Option<&[Point; BLOCK]>) {
        if rows.pool.has().fine_velocity {
            for (lane, fine) in self.block.of(rows.bullets.fine_velocity).iter_mut().enumerate() {
                fine.0 = self.velocity.get(lane);
            }
        }
        let velocities = self.block.of(rows.bullets.velocity);
        if let Some(drifts) = drifts {
            let is_live = RowMask::new(self.block, !rows.summaries[self.block.index].vacancies).flags();
            for (lane, velocity) in velocities.iter_mut().enumerate() {
                let own = Point::from_f32(self.velocity.get(lane)).or_if(!self.moves[lane], Point::ZERO);
                velocity.0 = velocity.0.or_if(self.changes[lane] & is_live[lane], own + drifts[lane]);
            }
        } else {
            for (lane, velocity) in velocities.iter_mut().enumerate() {
                let own = Point::from_f32(self.velocity.get(lane));
                velocity.0 = velocity.0.or_if(self.changes[lane] & self.moves[lane], own);
            }
        }
        for (lane, sprite) in self.block.of(rows.bullets.sprite).iter_mut().enumerate() {
            let turned = sprite.pointing(facing.get(lane));
            *sprite = if self.changes[lane] & self.moves[lane] { turned } else { *sprite };
        }
    }

    /// A bullet that only scripts steer covers its `range` at exactly the speed that they gave it.
    #[inline(always)]
    pub fn store_strides(&self, rows: &mut Rows, speed: Option<&[f64; BLOCK]>) {
        if !rows.pool.has().odometer {
            return;
        }
        let mut strides: [f64; BLOCK] = each_lane(|lane| Point::from_f32(self.velocity.get(lane)).length());
        if let Some(speed) = speed {
            let is_forced = |lane: usize| self.is_pushed[lane] | (self.kept[lane] != 1.0);
            strides = each_lane(|lane| if is_forced(lane) { strides[lane] } else { speed[lane].abs() });
        }
        for (lane, odometer) in self.block.of(rows.bullets.odometer).iter_mut().enumerate() {
            odometer.stride =
                if self.changes[lane] & self.moves[lane] { strides[lane] } else { odometer.stride };
        }
    }
}
