//! What acts on a bullet in every tick: gravity, homing, the field's edges, and the pull of its emitter.

use super::anchors::AnchorId;
use super::{Context, Env};
use crate::level::format::Edge;
use crate::level::limits;
use crate::level::program::Extras;
use crate::math::{Fixed, Point, angle_of, normalized, shorter_turn, sin_cos};
use crate::sim::Fallible;
use crate::sim::components::Course;

#[derive(Clone, Debug, Default)]
pub struct Forces {
    pub gravity: f64,
    gravity_angle: f64,
    pub homing: f64,
    /// Bounces or wraps.
    rebounds_left: u32,
    pub leash: Option<Leash>,
}

/// Holds a follower to its emitter.
#[derive(Clone, Debug)]
pub struct Leash {
    anchor: AnchorId,
    /// Where the emitter was when the bullet last followed it. That is one move behind, so that no bullet has
    /// to wait for another's script.
    center: Point,
    /// Degrees a tick.
    pub orbit: f64,
}

impl Forces {
    pub fn evaluate(extras: &Extras, env: &mut Env, tie: Option<(AnchorId, Point)>) -> Fallible<Self> {
        let gravity = env.optional(&extras.gravity)?.unwrap_or(0.0);
        let gravity_angle = normalized(env.eval(&extras.gravity_angle)?);
        let homing = env.optional(&extras.homing)?.unwrap_or(0.0);
        let rebounds_left =
            env.optional_whole(&extras.bounces)?.or(env.optional_whole(&extras.wraps)?).unwrap_or(0);
        let orbit = env.optional(&extras.orbit)?.unwrap_or(0.0);
        let leash = tie.filter(|_| extras.follow).map(|(anchor, center)| Leash { anchor, center, orbit });
        Ok(Self { gravity, gravity_angle, homing, rebounds_left, leash })
    }

    pub fn are_acting(&self) -> bool {
        self.gravity != 0.0 || self.homing != 0.0 || self.rebounds_left > 0 || self.leash.is_some()
    }

    /// Changes are made to the whole of each ramp, so that one that is running goes on.
    pub fn push(
        &mut self,
        context: &Context,
        extras: Option<&Extras>,
        position: &mut Point,
        course: &mut Course,
    ) {
        let tick = context.tick;
        if let Some(extras) = extras.filter(|_| self.rebounds_left > 0) {
            let velocity = Point::polar(course.heading.at(tick), course.speed_at(tick));
            self.meet_edges(context.program.half_field, extras, position, velocity, course);
        }
        if self.homing != 0.0 {
            let wanted = shorter_turn(course.heading.at(tick), (context.sight_player() - *position).angle());
            let turn = wanted.clamp(-self.homing.abs(), self.homing.abs()) * self.homing.signum();
            course.heading.transform(|heading| heading + turn);
        }
        if self.gravity != 0.0 {
            let (heading, speed) = (course.heading.at(tick), course.speed_at(tick));
            let ((sin, cos), (pull_sin, pull_cos)) = (sin_cos(heading), sin_cos(self.gravity_angle));
            let (x, y) = (sin * speed + pull_sin * self.gravity, -cos * speed - pull_cos * self.gravity);
            let (turn, gain) = (shorter_turn(heading, angle_of(x, y)), (x * x + y * y).sqrt() - speed);
            course.heading.transform(|heading| heading + turn);
            course.speed.transform(|speed| speed + gain);
        }
    }

    fn meet_edges(
        &mut self,
        half_field: Point,
        extras: &Extras,
        position: &mut Point,
        velocity: Point,
        course: &mut Course,
    ) {
        for edge in &extras.edges {
            // `mirror` is twice the direction of the edge itself.
            let (along, half, is_far_side, mirror) = match edge {
                Edge::Left | Edge::Right => (&mut position.x, half_field.x, *edge == Edge::Right, 0.0),
                Edge::Top | Edge::Bottom => (&mut position.y, half_field.y, *edge == Edge::Bottom, 180.0),
            };
            let wall = if is_far_side { half } else { -half };
            let outwards = |length: Fixed| if is_far_side { length } else { -length };
            let towards = if mirror == 0.0 { velocity.x } else { velocity.y };
            if self.rebounds_left == 0 || outwards(*along) <= half || outwards(towards) <= Fixed::ZERO {
                continue;
            }
            self.rebounds_left -= 1;
            if extras.wraps.is_some() {
                *along = *along - wall - wall;
            } else {
                *along = wall + wall - *along;
                course.heading.transform(|heading| mirror - heading);
            }
        }
    }

    /// Sets the drift that keeps a follower in its place beside its emitter, and lets go if that has ended.
    pub fn follow(&mut self, context: &Context, position: Point, course: &mut Course) {
        const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
        let center = self.leash.as_ref().and_then(|leash| context.scripts.anchors.position(leash.anchor));
        let (Some(leash), Some(center)) = (&mut self.leash, center) else {
            (self.leash, course.drift) = (None, Point::ZERO);
            return;
        };
        course.drift = FASTEST.confine(center + (position - leash.center).rotated(leash.orbit) - position);
        course.heading.transform(|heading| heading + leash.orbit);
        leash.center = center;
    }
}
