//! Sets the velocity of the bullets whose speed or direction is changing. Doing so twice does no harm.

use crate::math::{Point, Tick};
use crate::sim::world::blocks::{BLOCK, Block};
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::{Schedule, Trajectory};

/// Ramps are read row by row, and the trigonometry is then done for the whole block, which vectorises.
#[inline(always)]
pub fn steer(rows: &mut Rows, block: Block, tick: Tick) {
    let Some(schedules) = rows.steering.schedule.get(block.rows()) else { return };
    if schedules.iter().all(|schedule| schedule.steers_until < tick) {
        return;
    }
    let (trajectories, odometers) =
        (&rows.steering.trajectory[block.rows()], &mut rows.steering.odometer[block.rows()]);
    let (velocities, sprites) =
        (&mut rows.bullets.velocity[block.rows()], &mut rows.bullets.sprite[block.rows()]);

    let (mut headings, mut speeds) = ([0.0; BLOCK], [0.0; BLOCK]);
    for (row, trajectory) in trajectories.iter().enumerate() {
        (headings[row], speeds[row]) = (trajectory.heading.at(tick), trajectory.speed_at(tick));
    }
    let (mut moves, mut looks) = ([Point::ZERO; BLOCK], [Default::default(); BLOCK]);
    for row in 0..BLOCK {
        moves[row] = Point::polar(headings[row], speeds[row]);
        looks[row] = sprites[row].with_direction(headings[row]);
    }
    for row in 0..BLOCK {
        if schedules[row].steers_until >= tick {
            velocities[row].0 = moves[row] + trajectories[row].drift;
            (odometers[row].stride, sprites[row]) = (speeds[row].abs(), looks[row]);
        }
    }
}

/// The velocity that [`steer`] is going to give one bullet, if it changes it at all.
#[inline]
pub fn steered_velocity(schedule: &Schedule, trajectory: &Trajectory, tick: Tick) -> Option<Point> {
    (schedule.steers_until >= tick)
        .then(|| Point::polar(trajectory.heading.at(tick), trajectory.speed_at(tick)) + trajectory.drift)
}
