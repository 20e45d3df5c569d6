//! How the first two releases steered a bullet: by a heading and a speed. Their replays hash every velocity, and so
//! need every bit of this. No new run uses it, and it takes one bullet at a time.

use glam::DVec2;

use super::motion::SLOWEST;
use super::surroundings::Surroundings;
use super::{currents, integrator, jumps};
use crate::math::{Point, Tick, angle_of, shorter_turn, sin_cos, unit_vector};
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;
use crate::sim::world::steering::{Following, Polar, within_speed_limit};

#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn steer(rows: &mut Rows, moving: RowMask, around: Surroundings) {
    let block = moving.block();
    let live = rows.live(block);
    let tick = around.globals.tick;
    if rows.pool.has().fine_velocity {
        // What had only currents and drag was steered as it is today, but had its velocity stored in every tick.
        rows.summaries[block.index].redirected = u64::MAX;
        return integrator::steer(rows, moving, around);
    } else if !rows.pool.has().polar {
        return;
    }
    let flows = rows.pool.has().currents.then(|| currents::accelerations(rows, block, around.currents));
    let mut is_pushed = [false; BLOCK];
    for row in moving {
        let polar = &mut rows.bullets.polar[row];
        if polar.homing != 0.0 {
            around.globals.note_aim();
            polar.home(
                around.globals.target_of(rows.bullets.collider[row].tag) - rows.bullets.position[row].0,
                tick,
            );
        }
        let flow = flows.as_ref().map_or(DVec2::ZERO, |flows| flows.get(row % BLOCK).as_dvec2());
        for acceleration in
            [polar.gravity, flow].into_iter().filter(|&acceleration| acceleration != DVec2::ZERO)
        {
            polar.push(acceleration, tick);
            is_pushed[row % BLOCK] = true;
        }
        if let Some(drag) = rows.bullets.drag.get(row).filter(|drag| drag.0 != 0.0) {
            polar.slow(drag.0, tick);
        }
    }
    jumps::pass_on(rows, live, |lane| is_pushed[lane], around);
    let moves = moving.flags();
    for row in live {
        let drift = drift(rows, row, around);
        let bullets = &mut rows.bullets;
        bullets.velocity[row].0 = drift;
        if moves[row % BLOCK] {
            let heading = bullets.polar[row].heading.at(tick);
            let speed = bullets.polar[row].speed_at(tick);
            bullets.velocity[row].0 += Point::polar(heading, speed);
            bullets.sprite[row] = bullets.sprite[row].with_direction(heading);
            bullets.odometer.get_mut(row).into_iter().for_each(|odometer| odometer.stride = speed.abs());
        }
    }
}

/// Also turns a follower by its orbit.
#[inline(always)]
fn drift(rows: &mut Rows, row: usize, around: Surroundings) -> Point {
    let bullets = &mut rows.bullets;
    let Some(following) = bullets.following.get(row) else {
        return bullets.acceleration.get(row).map_or(Point::ZERO, |accel| accel.drift(around.globals.tick));
    };
    let Some(centers) = around.centers(following.anchor) else {
        return Point::ZERO;
    };
    bullets.polar[row].turn(following.orbit);
    Following::drift(bullets.position[row].0, centers, sin_cos(following.orbit))
}

/// Each change moves the whole of a ramp, so that one that is running goes on.
impl Polar {
    fn speed_at(&self, tick: Tick) -> f64 {
        within_speed_limit(self.speed.at(tick))
    }

    fn turn(&mut self, degrees: f64) {
        self.heading.transform(|heading| heading + degrees);
    }

    fn home(&mut self, way: Point, tick: Tick) {
        let wanted = shorter_turn(self.heading.at(tick), way.angle());
        let limited = if wanted.abs() > self.homing.abs() { self.homing.copysign(wanted) } else { wanted };
        self.turn(limited * 1f64.copysign(self.homing));
    }

    #[inline(always)]
    fn push(&mut self, acceleration: DVec2, tick: Tick) {
        let heading = self.heading.at(tick);
        let speed = self.speed_at(tick);
        let velocity = unit_vector(heading) * speed + acceleration;
        self.turn(shorter_turn(heading, angle_of(velocity.x, velocity.y)));
        let gain = velocity.length() - speed;
        self.speed.transform(|speed| speed + gain);
    }

    fn slow(&mut self, drag: f32, tick: Tick) {
        let speed = self.speed_at(tick);
        let loss = speed * if speed.abs() < SLOWEST.into() { 1.0 } else { f64::from(drag) };
        self.speed.transform(|speed| speed - loss);
    }
}
