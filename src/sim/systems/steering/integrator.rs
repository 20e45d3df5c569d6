//! The one rule that moves every steered bullet: its velocity is turned, added to and scaled, in x and y.
//!
//! ```text
//! v = direction · speed                     if a script, a ramp or homing has changed either
//! v = (v + gravity + currents) · (1 − drag)
//! v = v turned by its orbit
//! move = v + drift
//! ```
//!
//! A pool skips the terms that it has no column for. A term that is zero changes no bit, so a bullet flies the same
//! in every pool, and beside any other bullets.

use multiversion::multiversion;

use super::course::Course;
use super::motion::Motion;
use super::surroundings::Surroundings;
use super::{following, forces, jumps};
use crate::level::expr::each_lane;
use crate::math::Tick;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;

/// Whether the velocity of any bullet in the block can change in this tick.
#[inline(always)]
pub fn has_work(rows: &Rows, block: Block, tick: Tick) -> bool {
    let has = rows.pool.has();
    let summary = &rows.summaries[block.index];
    let is_ramping = summary.turns_until.max(summary.accelerates_until) >= tick;
    has.fine_velocity
        || has.homing
        || has.following
        || has.acceleration
        || is_ramping
        || summary.redirected != 0
}

#[inline(always)]
fn prefetch(Rows { bullets, .. }: &Rows, block: Block) {
    macro_rules! prefetch {
        ($($column:ident)*) => {$(block.prefetch_ahead(bullets.$column);)*};
    }
    prefetch!(position velocity sprite fine_velocity heading deflection speed gravity homing currents drag following);
}

/// `moving` are the block's live rows, without those that are still a warning.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
pub fn steer(rows: &mut Rows, moving: RowMask, around: Surroundings) {
    let has = rows.pool.has();
    let tick = around.globals.tick;
    prefetch(rows, moving.block());
    let motion = &mut Motion::new(moving.block());
    motion.load(rows, moving);
    if !has.heading {
        forces::push(rows, motion, around.currents);
        forces::drag(rows, motion);
        motion.store(rows, &motion.velocity, None);
        return motion.store_strides(rows, None);
    }
    let course = &mut Course::new();
    course.load(rows, motion, tick);
    if has.homing {
        forces::home(rows, motion, course, around.globals);
    }
    if has.following && has.fine_velocity {
        following::note_followers(rows, motion);
    }
    motion.take_course(&course.direction, &course.speed, has.fine_velocity);
    if has.fine_velocity {
        forces::push(rows, motion, around.currents);
        course.take_pushes(motion);
        forces::drag(rows, motion);
        course.store_speeds(rows, motion);
    }
    if has.homing || has.fine_velocity {
        course.store_deflections(rows, motion.block);
    }
    if has.beam || has.following {
        jumps::pass_on(rows, rows.live(motion.block), |lane| motion.is_pushed[lane], around);
    }
    if has.following {
        let drifts = following::follow(rows, motion, course, around);
        course.store_deflections(rows, motion.block);
        motion.store(rows, &course.direction, Some(&drifts));
    } else if has.acceleration {
        let accelerations = motion.block.of(rows.bullets.acceleration);
        motion.changes = each_lane(|lane| motion.changes[lane] | (accelerations[lane].ends() >= tick));
        let drifts = each_lane(|lane| accelerations[lane].drift(tick));
        motion.store(rows, &course.direction, Some(&drifts));
    } else {
        motion.store(rows, &course.direction, None);
    }
    motion.store_strides(rows, Some(&course.speed));
}
