//! Homing, gravity, currents and drag. Each works on a whole block, in loops without branches.

use glam::Vec2;

use super::course::Course;
use super::currents;
use super::motion::{Motion, SLOWEST, select};
use crate::level::expr::each_lane;
use crate::level::limits;
use crate::math::Point;
use crate::sim::script::Globals;
use crate::sim::world::ActingCurrent;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;

/// Turns each bullet that homes towards the target.
#[inline(always)]
pub fn home(rows: &mut Rows, motion: &mut Motion, course: &mut Course, globals: &Globals) {
    let positions = motion.block.of(rows.bullets.position);
    let rates = motion.block.of(rows.bullets.homing);
    let homes: [bool; BLOCK] = each_lane(|lane| rates[lane].is_on() & motion.moves[lane]);
    if homes == [false; BLOCK] {
        return;
    }
    globals.note_aim();
    let targets: [Point; BLOCK] =
        globals.targets_of(|lane| rows.bullets.collider[motion.block.rows().start + lane].tag);
    course.direction.update(
        #[inline(always)]
        |lane, direction| {
            let turn = homing_turn(direction, targets[lane] - positions[lane].0, rates[lane].0);
            select(homes[lane], turn.rotate(direction), direction)
        },
    );
    motion.changes = each_lane(|lane| motion.changes[lane] | homes[lane]);
    course.is_turned = homes;
}

/// Returns the rotation from `direction` towards `way`, by no more than `rate`. All three rotations are a cosine and a sine.
#[inline(always)]
fn homing_turn(direction: Vec2, way: Point, rate: Vec2) -> Vec2 {
    // As for `aim`, a target at no distance lies below.
    let way = Vec2::from(way.or_if((way.x.0 | way.y.0) == 0, Point::new(0.0, 1.0)));
    let wanted = Vec2::new(direction.dot(way), direction.perp_dot(way));
    let wanted = wanted * wanted.length().recip();
    // sin(|rate| − |wanted|) ≥ 0, which unlike comparing cosines is precise for small angles too.
    let is_within_rate = rate.y.abs() * wanted.x >= rate.x * wanted.y.abs();
    let most = Vec2::new(rate.x, if wanted.y < 0.0 { -rate.y.abs() } else { rate.y.abs() });
    let turn = select(is_within_rate, wanted, most);
    Vec2::new(turn.x, turn.y * 1f32.copysign(rate.y))
}

/// Adds gravity and currents to the velocities.
#[inline(always)]
pub fn push(rows: &mut Rows, motion: &mut Motion, acting: &[ActingCurrent]) {
    if rows.pool.has().gravity {
        let gravities = motion.block.of(rows.bullets.gravity);
        accelerate(motion, |lane| gravities[lane].0);
    }
    if rows.pool.has().currents {
        let sums = currents::accelerations(rows, motion.block, acting);
        accelerate(motion, |lane| sums.get(lane));
    }
}

#[inline(always)]
fn accelerate(motion: &mut Motion, acceleration: impl Fn(usize) -> Vec2) {
    let Motion { velocity, moves, is_pushed, .. } = motion;
    velocity.update(
        #[inline(always)]
        |lane, velocity| {
            let gain = acceleration(lane);
            let acts = moves[lane] & ((gain.x != 0.0) | (gain.y != 0.0));
            is_pushed[lane] |= acts;
            velocity + select(acts, gain, Vec2::ZERO)
        },
    );
}

/// Slows the bullets that have drag, and holds all within the limit on speed.
#[inline(always)]
pub fn drag(rows: &mut Rows, motion: &mut Motion) {
    const FASTEST: f32 = limits::SPEED as f32;
    let Motion { block, velocity, moves, changes, is_pushed, kept } = motion;
    if rows.pool.has().drag {
        let drags = block.of(rows.bullets.drag);
        *kept = each_lane(|lane| 1.0 - if moves[lane] { drags[lane].0 } else { 0.0 });
    }
    let limited = |speed: f32| if speed.abs() < SLOWEST { 0.0 } else { speed.clamp(-FASTEST, FASTEST) };
    velocity.update(|lane, velocity| {
        Vec2::new(limited(velocity.x * kept[lane]), limited(velocity.y * kept[lane]))
    });
    *changes = each_lane(|lane| changes[lane] | is_pushed[lane] | (kept[lane] != 1.0));
}
