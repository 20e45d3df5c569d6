//! Sets the velocity of bullets from their heading and speed. Doing so twice does no harm.

use crate::math::{Point, Tick};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{Rows, SteeringColumns};
use crate::sim::world::steering::within_speed_limit;

/// A value for each row of a block.
pub type Lanes = [f64; BLOCK];

/// Up to this many rows are done sooner one by one than with their whole block.
const FEW_ROWS: usize = BLOCK / 5;

/// The headings and speeds of one block in one tick.
#[derive(Clone, Copy)]
pub struct Courses {
    tick: Tick,
    /// The rows whose ramps may be running. Any other has the value that is in its column.
    pub changing: RowMask,
}

impl Courses {
    #[inline(always)]
    pub fn new(steering: &SteeringColumns, live: RowMask, tick: Tick) -> Self {
        let changing = RowMask::matching(live.block(), steering.steers_until, |until| until.0 >= tick);
        Self { tick, changing: changing.and(live) }
    }

    #[inline(always)]
    pub fn headings(self, steering: &mut SteeringColumns) -> Lanes {
        let mut headings: Lanes = bytemuck::cast(*self.changing.block().of(steering.heading));
        if !steering.heading_tween.is_empty() {
            for row in self.changing {
                headings[row % BLOCK] =
                    steering.heading_tween[row].0.towards(headings[row % BLOCK], self.tick);
            }
        }
        headings
    }

    #[inline(always)]
    pub fn speeds(self, steering: &mut SteeringColumns) -> Lanes {
        let mut speeds: Lanes = bytemuck::cast(*self.changing.block().of(steering.speed));
        if !steering.speed_tween.is_empty() {
            for row in self.changing {
                speeds[row % BLOCK] = steering.speed_tween[row].0.towards(speeds[row % BLOCK], self.tick);
            }
        }
        speeds.iter_mut().for_each(|speed| *speed = within_speed_limit(*speed));
        speeds
    }

    /// Turns the whole of each ramp, so that one that is running goes on.
    #[inline(always)]
    pub fn turn(self, steering: &mut SteeringColumns, turns: &Lanes) {
        let headings = self.changing.block().of(steering.heading);
        headings.iter_mut().zip(turns).for_each(|(heading, turn)| heading.0 += turn);
        if !steering.heading_tween.is_empty() {
            self.changing.for_each(|row| steering.heading_tween[row].0.from += turns[row % BLOCK]);
        }
    }

    #[inline(always)]
    pub fn accelerate(self, steering: &mut SteeringColumns, gains: &Lanes) {
        let speeds = self.changing.block().of(steering.speed);
        speeds.iter_mut().zip(gains).for_each(|(speed, gain)| speed.0 += gain);
        if !steering.speed_tween.is_empty() {
            self.changing.for_each(|row| steering.speed_tween[row].0.from += gains[row % BLOCK]);
        }
    }
}

#[inline(always)]
pub fn steer(rows: &mut Rows, steered: RowMask, courses: Courses) {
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
