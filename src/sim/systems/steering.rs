//! Sets the velocity of the bullets whose speed or direction is changing. Doing so twice does no harm.

use crate::math::{Point, Tick};
use crate::sim::bullets::{BLOCK, Block, Rows};

/// Ramps are read row by row, and the trigonometry is then done for the whole block, which vectorises.
#[inline(always)]
pub fn steer(rows: &mut Rows, block: Block, tick: Tick) {
    let Some(schedules) = rows.schedule.get(block.rows()) else { return };
    if schedules.iter().all(|schedule| schedule.steers_until < tick) {
        return;
    }
    let courses = &rows.course[block.rows()];
    let (velocities, odometers) = (&mut rows.velocity[block.rows()], &mut rows.odometer[block.rows()]);
    let sprites = &mut rows.sprite[block.rows()];

    let (mut headings, mut speeds) = ([0.0; BLOCK], [0.0; BLOCK]);
    for (row, course) in courses.iter().enumerate() {
        (headings[row], speeds[row]) = (course.heading.at(tick), course.speed_at(tick));
    }
    let (mut moves, mut looks) = ([Point::ZERO; BLOCK], [Default::default(); BLOCK]);
    for row in 0..BLOCK {
        moves[row] = Point::polar(headings[row], speeds[row]);
        looks[row] = sprites[row].with_direction(headings[row]);
    }
    for row in 0..BLOCK {
        if schedules[row].steers_until >= tick {
            velocities[row].0 = moves[row] + courses[row].drift;
            (odometers[row].stride, sprites[row]) = (speeds[row].abs(), looks[row]);
        }
    }
}
