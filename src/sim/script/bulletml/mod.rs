//! Runs BulletML on the same bullets as native patterns, by the rules of libbulletml.

mod fire;
mod stack;
mod thread;

use self::thread::{Body, Thread};
use super::Context;
use super::kit::Kit;
use super::wake::{Bullet, Next};
use crate::level::bulletml::Pattern;
use crate::level::program::Program;
use crate::math::{Point, Ramp};
use crate::sim::Fallible;
use crate::sim::components::Course;
use crate::sim::random::Key;
use crate::sim::systems::offscreen::FARTHEST;

fn pattern_of(program: &Program, emitter: usize) -> &Pattern {
    &program.patterns[program.emitters[emitter].bulletml.expect("only a BulletML emitter starts threads")]
}

/// The one thread of a fired bullet.
#[derive(Clone, Debug, Default)]
pub struct BulletThread(Thread);

impl BulletThread {
    pub fn advance(&mut self, context: &mut Context, bullet: &mut Bullet) -> Fallible<Next> {
        let (thread, tick) = (&mut self.0, context.tick);
        let mut body = Body { position: *bullet.position, course: bullet.course, has_vanished: false };
        thread.run(context, &mut body)?;
        body.course.drift = thread.drift(tick);
        // Ramps of direction and speed are the course's, and go on without the script.
        Ok(match thread.resumes(tick) {
            _ if body.has_vanished => Next::Vanish,
            _ if thread.accel.iter().any(|ramp| ramp.ends() > tick) => Next::Wake(tick + 1),
            Some(tick) => Next::Wake(tick),
            None => Next::Done,
        })
    }

    /// Returns its extra weight.
    pub fn finish(&mut self) -> usize {
        std::mem::take(&mut self.0.extra_weight)
    }
}

/// The body that a pattern's `top` actions share. It is no bullet, and moves relative to its host.
#[derive(Clone, Debug)]
pub struct Root {
    offset: Point,
    /// Direction, speed, and the two parts of the drift.
    motion: [f64; 4],
    /// Each has ramps of its own, and where several change one quantity the last one's value stands.
    threads: Vec<(Thread, Course)>,
}

impl Root {
    pub fn new(context: &mut Context, emitter: usize, kit: Kit, key: Key, heading: f64) -> Fallible<Self> {
        let tops = &pattern_of(context.program, emitter).tops;
        const WORK_A_THREAD: u64 = 100;
        context.spend(tops.len() as u64 * WORK_A_THREAD, context.program.emitters[emitter].origin)?;
        let threads = (0..tops.len()).map(|top| {
            (Thread::for_top(emitter, kit, key.child(top as u64), top, context.tick), Course::default())
        });
        Ok(Self { offset: Point::ZERO, motion: [heading, 0.0, 0.0, 0.0], threads: threads.collect() })
    }

    /// Says whether it has more to do after this tick.
    pub fn advance(&mut self, context: &mut Context, host: Point) -> Fallible<bool> {
        let tick = context.tick;
        let (mut has_vanished, mut goes_on) = (false, false);
        for (thread, course) in &mut self.threads {
            let [across, down] = &mut thread.accel;
            for (ramp, value) in
                [&mut course.heading, &mut course.speed, across, down].into_iter().zip(&mut self.motion)
            {
                if ramp.ends() >= tick {
                    *value = ramp.at(tick);
                } else {
                    *ramp = Ramp::steady(*value);
                }
            }
            let mut body = Body { position: host + self.offset, course, has_vanished };
            thread.run(context, &mut body)?;
            has_vanished = body.has_vanished;
            // A root runs in every tick, so it is counted afresh in each and need not be counted out at its end.
            let weight = std::mem::take(&mut thread.extra_weight);
            context.scripts.extra_weight -= weight;
            context.steered_bullets += 1 + weight;
            let ramps_end = course.settles().max(thread.accel[0].ends()).max(thread.accel[1].ends());
            goes_on |= thread.resumes(tick).is_some() || thread.clock > tick || ramps_end > tick;
        }
        let [heading, speed, across, down] = self.motion;
        self.offset += Point::polar(heading, Course::straight(heading, speed).speed_at(tick))
            + thread::limited_drift([across, down]);
        Ok(goes_on && !has_vanished && !(host + self.offset).is_outside(Point::ZERO, FARTHEST))
    }
}
