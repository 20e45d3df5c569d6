//! Keeps each follower in its place beside its emitter.

use glam::DVec2;

use super::course::Course;
use super::motion::Motion;
use super::surroundings::Surroundings;
use crate::level::expr::each_lane;
use crate::math::{Point, sin_cos};
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::Following;

/// A follower's velocity comes from its course in every tick, whether or not its pool keeps velocities.
#[inline(always)]
pub fn note_followers(rows: &mut Rows, motion: &mut Motion) {
    let followings = motion.block.of(rows.bullets.following);
    motion.changes = each_lane(|lane| motion.changes[lane] | followings[lane].anchor.is_some());
}

/// Turns the followers by their orbits, and returns their drifts. One whose emitter has ended is let go.
#[inline(always)]
pub fn follow(
    rows: &mut Rows,
    motion: &mut Motion,
    course: &mut Course,
    around: Surroundings,
) -> [Point; BLOCK] {
    let followings = motion.block.of(rows.bullets.following);
    let mut follows = [true; BLOCK];
    let mut orbits: [f64; BLOCK] = each_lane(|lane| followings[lane].orbit);
    let first = followings[0].anchor;
    let [mut before, mut after] = [[Point::ZERO; BLOCK]; 2];
    // Neighbours mostly follow the same emitter.
    match around
        .centers(first)
        .filter(|_| followings.iter().fold(true, |all, other| all & (other.anchor == first)))
    {
        Some(centers) => {
            before.fill(centers[0]);
            after.fill(centers[1]);
        }
        None => {
            for (lane, following) in followings.iter_mut().enumerate() {
                if let Some(centers) = around.centers(following.anchor) {
                    [before[lane], after[lane]] = centers;
                } else {
                    motion.changes[lane] |= following.anchor.take().is_some();
                    follows[lane] = false;
                    orbits[lane] = 0.0;
                }
            }
        }
    }
    let [mut sines, mut cosines] = [[0.0; BLOCK]; 2];
    if orbits.iter().fold(true, |all, &orbit| all & (orbit == orbits[0])) {
        let (sin, cos) = sin_cos(orbits[0]);
        sines.fill(sin);
        cosines.fill(cos);
    } else {
        for lane in 0..BLOCK {
            (sines[lane], cosines[lane]) = sin_cos(orbits[lane]);
        }
    }
    let turn = |lane: usize| (sines[lane], cosines[lane]);
    let rotation = |lane: usize| DVec2::new(cosines[lane], sines[lane]).as_vec2();
    motion.velocity.update(|lane, velocity| rotation(lane).rotate(velocity));
    course.direction.update(|lane, direction| rotation(lane).rotate(direction));
    motion.changes = each_lane(|lane| motion.changes[lane] | follows[lane]);
    course.is_turned = each_lane(|lane| orbits[lane] != 0.0);
    let positions = motion.block.of(rows.bullets.position);
    // A bullet that does not follow is turned by nothing about the origin, and so has no drift.
    each_lane(
        #[inline(always)]
        |lane| Following::drift(positions[lane].0, [before[lane], after[lane]], turn(lane)),
    )
}
