//! Homing, gravity, and the pull of a follower's emitter. Each works on a whole block in loops without branches.

use super::courses::{Courses, Lanes};
use crate::level::limits;
use crate::math::{Point, angle_of, shorter_turn, sin_cos};
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{Rows, SteeringColumns};
use crate::sim::world::steering::Homing;
use crate::sim::world::{Anchor, Anchors, RowMask};

/// Adding this changes no bit of any number, which is not true of a positive zero.
pub const NO_CHANGE: f64 = -0.0;

/// Turns those of the `moving` rows that home, and returns which they are.
#[inline(always)]
pub fn home(rows: &mut Rows, moving: RowMask, courses: &mut Courses, ship: Point) -> RowMask {
    let block = moving.block();
    let homing = RowMask::matching(block, rows.steering.homing, |rate| rate.0 != 0.0).and(moving);
    if homing.is_empty() {
        return homing;
    }
    let mut turns = courses.headings(&mut rows.steering);
    let (positions, rates) = (block.of(rows.bullets.position), block.of(rows.steering.homing));
    for row in 0..BLOCK {
        let Homing(rate) = rates[row];
        let wanted = shorter_turn(turns[row], (ship - positions[row].0).angle());
        let limited = if wanted.abs() > rate.abs() { rate.copysign(wanted) } else { wanted };
        turns[row] = if homing.has(row) { limited * 1f64.copysign(rate) } else { NO_CHANGE };
    }
    courses.turn(&mut rows.steering, &turns);
    homing
}

/// Pulls those of the `moving` rows that have gravity, and returns which they are.
#[inline(always)]
pub fn fall(rows: &mut Rows, moving: RowMask, courses: &mut Courses) -> RowMask {
    let (block, steering) = (moving.block(), &mut rows.steering);
    let falling = RowMask::matching(block, steering.gravity, |pull| !pull.is_zero()).and(moving);
    if falling.is_empty() {
        return falling;
    }
    let pulls = *block.of(steering.gravity);
    push(steering, falling, courses, |row| pulls[row].0);
    falling
}

/// Adds to the velocity of the `pushed` rows. `acceleration` is given an offset within the block.
#[inline(always)]
pub fn push(
    steering: &mut SteeringColumns,
    pushed: RowMask,
    courses: &mut Courses,
    acceleration: impl Fn(usize) -> [f64; 2],
) {
    let (headings, speeds) = (courses.headings(steering), courses.speeds(steering));
    // Each stage is a long chain of dependent operations. In loops of their own, more of them overlap.
    let [mut across, mut down, mut turns, mut gains]: [Lanes; 4] = [[0.0; BLOCK]; 4];
    for row in 0..BLOCK {
        let ((sin, cos), [x, y]) = (sin_cos(headings[row]), acceleration(row));
        (across[row], down[row]) = (sin * speeds[row] + x, -cos * speeds[row] + y);
    }
    for row in 0..BLOCK {
        turns[row] = angle_of(across[row], down[row]);
    }
    for row in 0..BLOCK {
        let turn = shorter_turn(headings[row], turns[row]);
        let gain = (across[row] * across[row] + down[row] * down[row]).sqrt() - speeds[row];
        turns[row] = if pushed.has(row) { turn } else { NO_CHANGE };
        gains[row] = if pushed.has(row) { gain } else { NO_CHANGE };
    }
    courses.turn(steering, &turns);
    courses.accelerate(steering, &gains);
}

/// Sets the drift that keeps each follower in its place beside its emitter, and lets go if that has ended.
/// Returns the rows whose drift it has set.
#[inline(always)]
pub fn follow(rows: &mut Rows, live: RowMask, courses: &mut Courses, anchors: &Anchors) -> RowMask {
    const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
    let (block, steering) = (live.block(), &mut rows.steering);
    let mut followers = RowMask::new(block, 0);
    if steering.following.is_empty() {
        return followers;
    }
    let (followings, positions) = (block.of(steering.following), block.of(rows.bullets.position));
    let (mut arms, mut centers, mut orbits) =
        ([Point::ZERO; BLOCK], [Point::ZERO; BLOCK], [NO_CHANGE; BLOCK]);
    for row in live.map(|row| row % BLOCK) {
        let following = &mut followings[row];
        let Some(Anchor { position: center, .. }) = following.anchor.and_then(|anchor| anchors.get(anchor))
        else {
            following.anchor = None;
            continue;
        };
        (arms[row], centers[row], orbits[row]) =
            (positions[row].0 - following.center, center, following.orbit);
        following.center = center;
        followers.insert(row);
    }
    let were_drifting = RowMask::matching(block, steering.drift, |drift| drift.0 != Point::ZERO);
    let drifts = block.of(steering.drift);
    for row in 0..BLOCK {
        let drift = FASTEST.confine(centers[row] + arms[row].rotated(orbits[row]) - positions[row].0);
        drifts[row].0 = if followers.has(row) { drift } else { Point::ZERO };
    }
    courses.turn(steering, &orbits);
    followers.or(were_drifting).and(live)
}
