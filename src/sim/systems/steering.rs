//! Sets the velocity of bullets from their heading and speed. Doing so twice does no harm.

use super::courses::Courses;
use crate::math::{Point, Tick};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;

/// Up to this many rows are done sooner one by one than with their whole block.
const FEW_ROWS: usize = BLOCK / 5;

#[inline(always)]
pub fn steer(rows: &mut Rows, steered: RowMask, courses: &Courses) {
    if steered.len() <= FEW_ROWS {
        return steered.for_each(|row| steer_one(rows, row, courses.tick));
    }
    let Rows { bullets, steering, .. } = rows;
    let (block, headings, speeds) = (steered.block(), courses.headings(steering), courses.speeds(steering));
    let mut moves = [Point::ZERO; BLOCK];
    for row in 0..BLOCK {
        moves[row] = Point::polar(headings[row], speeds[row]);
    }
    if let Some(drifts) = steering.drift.get(block.rows()) {
        moves.iter_mut().zip(drifts).for_each(|(step, drift)| *step += drift.0);
    }
    let (velocities, sprites) = (block.of(bullets.velocity), block.of(bullets.sprite));
    for row in 0..BLOCK {
        velocities[row].0 = if steered.has(row) { moves[row] } else { velocities[row].0 };
    }
    for row in 0..BLOCK {
        let turned = sprites[row].with_direction(headings[row]);
        sprites[row] = if steered.has(row) { turned } else { sprites[row] };
    }
    if !steering.odometer.is_empty() {
        steered.for_each(|row| steering.odometer[row].stride = speeds[row % BLOCK].abs());
    }
}

#[inline(always)]
fn steer_one(rows: &mut Rows, row: usize, tick: Tick) {
    let trajectory = rows.steering.trajectory(row);
    let (heading, speed) = (trajectory.heading.at(tick), trajectory.speed_at(tick));
    rows.bullets.velocity[row].0 = Point::polar(heading, speed) + trajectory.drift;
    rows.bullets.sprite[row] = rows.bullets.sprite[row].with_direction(heading);
    if let Some(odometer) = rows.steering.odometer.get_mut(row) {
        odometer.stride = speed.abs();
    }
}
