//! The directions and speeds of one block while it is being steered.
//!
//! A row holds where its ramps will end. What is left of a ramp is a function of the tick, so a curve writes nothing
//! and gathers no error.

use glam::Vec2;

use super::motion::{Flags, Motion, SLOWEST, Vectors, select};
use crate::level::expr::each_lane;
use crate::math::{Tick, Tween, from_nearest_axis, unit_vector_f32};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::within_speed_limit;

pub struct Course {
    /// These two are as they are in this tick. The direction is a unit vector.
    pub direction: Vectors,
    pub speed: [f64; BLOCK],
    /// The bullet would have this direction if only its script had turned it.
    scripted: Vectors,
    /// The speed is this much more than where its ramp ends.
    speed_left: [f64; BLOCK],
    /// Something other than a script has turned the bullet in this tick.
    pub is_turned: Flags,
}

/// Fills `left` with what is left of each lane's tween, and notes those that still run.
#[inline(always)]
fn read_tweens(left: &mut [f64; BLOCK], motion: &mut Motion, tween: impl Fn(usize) -> Tween, tick: Tick) {
    let mut ends = [0; BLOCK];
    for lane in 0..BLOCK {
        left[lane] = tween(lane).towards(0.0, tick);
        ends[lane] = tween(lane).ends();
    }
    motion.changes = each_lane(|lane| motion.changes[lane] | (ends[lane] >= tick));
}

impl Course {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            direction: Vectors::splat(Vec2::ZERO),
            speed: [0.0; BLOCK],
            scripted: Vectors::splat(Vec2::ZERO),
            speed_left: [0.0; BLOCK],
            is_turned: [false; BLOCK],
        }
    }

    /// Also notes in `motion` which bullets a ramp changes.
    #[inline(always)]
    pub fn load(&mut self, rows: &mut Rows, motion: &mut Motion, tick: Tick) {
        let block = motion.block;
        let summary = &rows.summaries[block.index];
        let mut degrees_left = [0.0; BLOCK];
        if summary.turns_until >= tick {
            block.prefetch_ahead(rows.bullets.heading_tween);
            let tweens = block.of(rows.bullets.heading_tween);
            read_tweens(&mut degrees_left, motion, |lane| tweens[lane].0, tick);
        }
        if summary.accelerates_until >= tick {
            block.prefetch_ahead(rows.bullets.speed_tween);
            let tweens = block.of(rows.bullets.speed_tween);
            read_tweens(&mut self.speed_left, motion, |lane| tweens[lane].0, tick);
        }
        let Self { direction, speed, scripted, speed_left, .. } = self;
        let headings = block.of(rows.bullets.heading);
        let mut quadrants = [0; BLOCK];
        let mut radians = [0.0; BLOCK];
        for lane in 0..BLOCK {
            (quadrants[lane], radians[lane]) = from_nearest_axis(headings[lane].0 + degrees_left[lane]);
        }
        scripted.update(
            #[inline(always)]
            |lane, _| unit_vector_f32(quadrants[lane], radians[lane]),
        );
        if rows.pool.has().deflection {
            let deflections = block.of(rows.bullets.deflection);
            direction.update(|lane, _| deflections[lane].0.rotate(scripted.get(lane)));
        } else {
            direction.update(|lane, _| scripted.get(lane));
        }
        for (lane, last) in block.of(rows.bullets.speed).iter().enumerate() {
            speed[lane] = within_speed_limit(last.0 + speed_left[lane]);
        }
    }

    /// Gives each bullet that has been pushed the direction and the speed of its new velocity.
    #[inline(always)]
    pub fn take_pushes(&mut self, motion: &Motion) {
        let lengths: [f32; BLOCK] = each_lane(|lane| motion.velocity.get(lane).length());
        self.direction.update(|lane, direction| {
            let pushed = motion.velocity.get(lane) * lengths[lane].recip();
            select(motion.is_pushed[lane] & (lengths[lane] > SLOWEST), pushed, direction)
        });
        self.speed =
            each_lane(|lane| if motion.is_pushed[lane] { lengths[lane].into() } else { self.speed[lane] });
        self.is_turned = each_lane(|lane| self.is_turned[lane] | motion.is_pushed[lane]);
    }

    /// Stores the speeds of the bullets that have been pushed or dragged. A ramp that is running goes on from there.
    #[inline(always)]
    pub fn store_speeds(&self, rows: &mut Rows, motion: &Motion) {
        for (lane, stored) in motion.block.of(rows.bullets.speed).iter_mut().enumerate() {
            let speed = self.speed[lane] * f64::from(motion.kept[lane]);
            let speed = if speed.abs() < SLOWEST.into() { 0.0 } else { speed };
            let is_forced = motion.is_pushed[lane] | (motion.kept[lane] != 1.0);
            stored.0 = if is_forced { speed - self.speed_left[lane] } else { stored.0 };
        }
    }

    /// Stores how far the bullets that have been turned now are from their headings.
    #[inline(always)]
    pub fn store_deflections(&self, rows: &mut Rows, block: Block) {
        for (lane, stored) in block.of(rows.bullets.deflection).iter_mut().enumerate() {
            let scripted = self.scripted.get(lane);
            let deflection = Vec2::new(
                scripted.dot(self.direction.get(lane)),
                scripted.perp_dot(self.direction.get(lane)),
            );
            // One step of Newton's method keeps rounding from changing its length.
            let deflection = deflection * (1.5 - 0.5 * deflection.length_squared());
            stored.0 = select(self.is_turned[lane], deflection, stored.0);
        }
    }
}
