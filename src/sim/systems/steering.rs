//! Sets the velocity of the bullets whose speed or direction is changing. Doing so twice does no harm.

use super::flagged::Flagged;
use crate::math::{Point, Tick};
use crate::sim::bullets::{BLOCK, Block, Rows};

/// Ramps are read row by row, and the trigonometry is then done for the whole block, which vectorises.
#[inline(always)]
pub fn steer(rows: &mut Rows, block: Block, tick: Tick) {
    if !rows.is_steered() {
        return;
    }
    let steering = Flagged::among(block, rows.schedule, |schedule| schedule.steers_until >= tick);
    if steering.is_empty() {
        return;
    }
    let (mut headings, mut speeds) = ([0.0; BLOCK], [0.0; BLOCK]);
    for row in steering.clone() {
        let course = &rows.course[row];
        (headings[row % BLOCK], speeds[row % BLOCK]) = (course.heading.at(tick), course.speed_at(tick));
    }
    let mut velocities = [Point::ZERO; BLOCK];
    for ((velocity, &heading), &speed) in velocities.iter_mut().zip(&headings).zip(&speeds) {
        *velocity = Point::polar(heading, speed);
    }
    for row in steering {
        rows.velocity[row].0 = velocities[row % BLOCK] + rows.course[row].drift;
        rows.odometer[row].stride = speeds[row % BLOCK].abs();
        rows.sprite[row] = rows.sprite[row].with_direction(headings[row % BLOCK]);
    }
}
