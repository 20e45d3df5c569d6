//! What acts on a bullet in every tick: the field's edges, homing, gravity, and the pull of its emitter.
//!
//! Each changes the whole of a ramp, so that one that is running goes on.

use super::context::{BulletMut, Context};
use super::state::Forces;
use crate::level::format::Edge;
use crate::level::limits;
use crate::level::program::Behavior;
use crate::math::{Fixed, Point, Tick, angle_of, shorter_turn, sin_cos};
use crate::sim::world::components::Trajectory;

pub fn apply(forces: &mut Forces, context: &Context, behavior: Option<&Behavior>, bullet: &mut BulletMut) {
    if let Some(behavior) = behavior.filter(|_| forces.rebounds_left > 0) {
        rebound(&mut forces.rebounds_left, context, behavior, bullet);
    }
    if forces.homing != 0.0 {
        home(forces.homing, context.aim_at_ship(*bullet.position), bullet.trajectory, context.tick);
    }
    if forces.gravity != 0.0 {
        fall(forces, bullet.trajectory, context.tick);
    }
    follow(forces, context, bullet);
}

fn rebound(rebounds_left: &mut u32, context: &Context, behavior: &Behavior, bullet: &mut BulletMut) {
    let (half_field, trajectory) = (context.program().half_field, &mut *bullet.trajectory);
    let velocity = Point::polar(trajectory.heading.at(context.tick), trajectory.speed_at(context.tick));
    for &edge in &behavior.edges {
        // `mirror` is twice the direction of the edge itself.
        let (along, speed, half, mirror) = match edge {
            Edge::Left | Edge::Right => (&mut bullet.position.x, velocity.x, half_field.x, 0.0),
            Edge::Top | Edge::Bottom => (&mut bullet.position.y, velocity.y, half_field.y, 180.0),
        };
        let outwards =
            |length: Fixed| if matches!(edge, Edge::Right | Edge::Bottom) { length } else { -length };
        if *rebounds_left == 0 || outwards(*along) <= half || outwards(speed) <= Fixed::ZERO {
            continue;
        }
        *rebounds_left -= 1;
        let wall = outwards(half);
        if behavior.keys.wraps.is_some() {
            *along = *along - wall - wall;
        } else {
            *along = wall + wall - *along;
            trajectory.heading.transform(|heading| mirror - heading);
        }
    }
}

fn home(rate: f64, to_ship: Point, trajectory: &mut Trajectory, tick: Tick) {
    let wanted = shorter_turn(trajectory.heading.at(tick), to_ship.angle());
    let turn = wanted.clamp(-rate.abs(), rate.abs()) * rate.signum();
    trajectory.heading.transform(|heading| heading + turn);
}

fn fall(forces: &Forces, trajectory: &mut Trajectory, tick: Tick) {
    let (heading, speed) = (trajectory.heading.at(tick), trajectory.speed_at(tick));
    let ((sin, cos), (pull_sin, pull_cos)) = (sin_cos(heading), sin_cos(forces.gravity_angle));
    let (x, y) = (sin * speed + pull_sin * forces.gravity, -cos * speed - pull_cos * forces.gravity);
    let (turn, gain) = (shorter_turn(heading, angle_of(x, y)), (x * x + y * y).sqrt() - speed);
    trajectory.heading.transform(|heading| heading + turn);
    trajectory.speed.transform(|speed| speed + gain);
}

/// Sets the drift that keeps a follower in its place beside its emitter, and lets go if that has ended.
pub fn follow(forces: &mut Forces, context: &Context, bullet: &mut BulletMut) {
    const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
    let (position, trajectory) = (*bullet.position, &mut *bullet.trajectory);
    let center =
        forces.following.as_ref().and_then(|following| context.scripts.anchors.position(following.anchor));
    let (Some(following), Some(center)) = (&mut forces.following, center) else {
        (forces.following, trajectory.drift) = (None, Point::ZERO);
        return;
    };
    trajectory.drift =
        FASTEST.confine(center + (position - following.center).rotated(following.orbit) - position);
    trajectory.heading.transform(|heading| heading + following.orbit);
    following.center = center;
}
