//! Sets the velocity of the bullets whose speed or direction is changing. Doing so twice does no harm.

use crate::math::{Point, Tick};
use crate::sim::bullets::Rows;

#[inline(always)]
pub fn steer(rows: &mut Rows, tick: Tick) {
    for (row, (schedule, course)) in rows.schedule.iter().zip(&*rows.course).enumerate() {
        if schedule.steers_until >= tick {
            let (heading, speed) = (course.heading.at(tick), course.speed_at(tick));
            rows.velocity[row].0 = Point::polar(heading, speed) + course.drift;
            rows.odometer[row].stride = speed.abs();
            rows.sprite[row] = rows.sprite[row].with_direction(heading);
        }
    }
}
