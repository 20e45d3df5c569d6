//! Currents and drag, a block at a time and in loops without branches.

use super::courses::{Courses, Lanes};
use super::forces::{self, NO_CHANGE};
use crate::level::limits;
use crate::math::{Fixed, Point};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;
use crate::sim::world::{ActingCurrent, RowMask};

/// Slower than this is at rest. Drag would otherwise lead to denormal numbers, on which processors are slow.
const SLOWEST: f32 = 1e-9;

/// Sets the velocity of the `live` rows, which have no heading.
#[inline(always)]
pub fn carry_free(rows: &mut Rows, live: RowMask, currents: &[ActingCurrent]) {
    const FASTEST: f32 = limits::SPEED as f32;
    let block = live.block();
    let [mut across, mut down] = accelerations(rows, block, currents);
    let (free, drags) = (block.of(rows.steering.free_velocity), block.of(rows.steering.drag));
    for row in 0..BLOCK {
        let next = |speed: f32, gain: f32| {
            let speed = ((speed + gain) * (1.0 - drags[row].0)).clamp(-FASTEST, FASTEST);
            if speed.abs() < SLOWEST { 0.0 } else { speed }
        };
        (across[row], down[row]) = (next(free[row].0[0], across[row]), next(free[row].0[1], down[row]));
        free[row].0 = [across[row], down[row]];
    }
    let (velocities, sprites) = (block.of(rows.bullets.velocity), block.of(rows.bullets.sprite));
    for row in 0..BLOCK {
        velocities[row].0 = Point { x: Fixed::new(across[row].into()), y: Fixed::new(down[row].into()) };
    }
    for row in 0..BLOCK {
        sprites[row] = sprites[row].pointing(across[row], down[row]);
    }
    for row in RowMask::new(block, u64::MAX).without(live) {
        velocities[row % BLOCK].0 = Point::ZERO;
    }
    if !rows.steering.odometer.is_empty() {
        live.for_each(|row| rows.steering.odometer[row].stride = rows.bullets.velocity[row].0.length());
    }
}

/// Changes the heading and speed of those of the `moving` rows that currents or drag act on.
/// Returns the rows that it has turned, and those that it has slowed.
#[inline(always)]
pub fn carry_steered(
    rows: &mut Rows,
    moving: RowMask,
    courses: &mut Courses,
    currents: &[ActingCurrent],
) -> [RowMask; 2] {
    let block = moving.block();
    let mut pushed = RowMask::matching(block, rows.steering.currents, |currents| currents.0 != 0).and(moving);
    if !pushed.is_empty() {
        let [across, down] = accelerations(rows, block, currents);
        pushed = pushed.and(RowMask::from_fn(block, |row| (across[row] != 0.0) | (down[row] != 0.0)));
        if !pushed.is_empty() {
            forces::push(&mut rows.steering, pushed, courses, |row| [across[row].into(), down[row].into()]);
        }
    }
    let dragged = RowMask::matching(block, rows.steering.drag, |drag| drag.0 != 0.0).and(moving);
    if !dragged.is_empty() {
        let (mut gains, drags): (Lanes, _) =
            (courses.speeds(&mut rows.steering), block.of(rows.steering.drag));
        for row in 0..BLOCK {
            let lost = if gains[row].abs() < SLOWEST.into() { 1.0 } else { f64::from(drags[row].0) };
            gains[row] = if dragged.has(row) { -gains[row] * lost } else { NO_CHANGE };
        }
        courses.accelerate(&mut rows.steering, &gains);
    }
    [pushed, dragged]
}

/// The sum of the currents that each row lists, across and down.
#[inline(always)]
fn accelerations(rows: &mut Rows, block: Block, currents: &[ActingCurrent]) -> [[f32; BLOCK]; 2] {
    let (positions, lists) = (block.of(rows.bullets.position), block.of(rows.steering.currents));
    let listed = lists.iter().fold(0, |any, list| any | list.0);
    let [mut across, mut down] = [[0.0; BLOCK]; 2];
    let [mut xs, mut ys] = [[Fixed::ZERO; BLOCK]; 2];
    for row in 0..BLOCK {
        Point { x: xs[row], y: ys[row] } = positions[row].0;
    }
    for &current in currents.iter().filter(|current| listed & current.bit != 0) {
        // Two loops, since one that also tests the lists is given a branch and does not vectorise.
        let [mut rightwards, mut downwards] = [[0.0; BLOCK]; 2];
        for row in 0..BLOCK {
            [rightwards[row], downwards[row]] = current.acceleration(Point { x: xs[row], y: ys[row] });
        }
        for row in 0..BLOCK {
            let acts = u32::from(lists[row].0 & current.bit != 0).wrapping_neg();
            across[row] += f32::from_bits(rightwards[row].to_bits() & acts);
            down[row] += f32::from_bits(downwards[row].to_bits() & acts);
        }
    }
    [across, down]
}
