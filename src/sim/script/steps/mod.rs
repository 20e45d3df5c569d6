//! The script of a bullet that an `[emitter]` fired: its steps, the emitters that ride on it, and its forces.

mod launch;
mod step;

use std::collections::VecDeque;

pub use launch::{Firing, launch};

use super::anchors::{AnchorId, Anchors};
use super::forces::Forces;
use super::kit::Kit;
use super::wake::{Bullet, Next};
use super::{Beam, Context, Env, Host, Run};
use crate::level::program::Emitter;
use crate::level::slot;
use crate::math::{NEVER, Point, Tick, normalized};
use crate::sim::random::Stream;
use crate::sim::{Fallible, Sprite};

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// An index into the program's emitters.
    emitter: usize,
    stream: Stream,
    /// The values at firing of the emitter's `captures`.
    captured: Vec<f64>,
    /// The steps still to run, the next one last.
    agenda: Vec<Appointment>,
    riders: Vec<Rider>,
    /// The tick of its first move, if it has to wait for that as a warning.
    warns_until: Option<Tick>,
    kit: Kit,
    pick: f64,
    forces: Forces,
    /// What a carrier, or a laser that follows its emitter, ends with.
    pub lifeline: Option<AnchorId>,
    pub beam: Option<Beam>,
    /// The buffer of the last beam in this slot.
    spare_points: VecDeque<Point>,
    /// What it counts for against the limit on steered bullets, beyond one.
    extra_weight: usize,
}

#[derive(Clone, Copy, Debug)]
struct Appointment {
    tick: Tick,
    /// An index into the emitter's steps.
    step: u32,
    over: Tick,
}

#[derive(Clone, Debug)]
struct Rider {
    /// The step that started it.
    step: u32,
    run: Run,
}

impl Script {
    pub fn riders(&self) -> impl Iterator<Item = &Run> {
        self.riders.iter().map(|rider| &rider.run)
    }

    pub fn has_steps_left(&self) -> bool {
        !self.agenda.is_empty()
    }

    /// Empties it for its next user, and returns its extra weight.
    pub fn finish(&mut self, anchors: &mut Anchors) -> usize {
        self.riders.drain(..).for_each(|mut rider| rider.run.stop(anchors));
        self.captured.clear();
        self.agenda.clear();
        if let Some(beam) = self.beam.take() {
            self.spare_points = beam.points;
            self.spare_points.clear();
        }
        std::mem::take(&mut self.extra_weight)
    }

    pub fn advance(&mut self, context: &mut Context, bullet: &mut Bullet) -> Fallible<Next> {
        let (emitter, tick) = (&context.program.emitters[self.emitter], context.tick);
        context.spend(1 + self.riders.len() as u64, emitter.origin)?;
        match self.warns_until {
            Some(start) if tick < start => return Ok(self.warn(context, bullet)),
            Some(_) => self.arm(bullet, emitter),
            None => {}
        }
        let mut vanishes = false;
        while let Some(appointment) = self.agenda.pop_if(|next| next.tick <= tick) {
            vanishes |= self.run_step(context, bullet, appointment)?;
        }
        self.advance_riders(context, bullet)?;
        if vanishes {
            return Ok(Next::Vanish);
        }
        self.forces.push(context, emitter.extras.as_deref(), bullet.position, bullet.course);
        self.forces.follow(context, *bullet.position, bullet.course);
        Ok(self.next(tick))
    }

    /// A warning stays still, unless it follows its emitter.
    fn warn(&mut self, context: &Context, bullet: &mut Bullet) -> Next {
        self.forces.follow(context, *bullet.position, bullet.course);
        *bullet.velocity = bullet.course.drift;
        Next::Hold(context.tick + 1)
    }

    fn arm(&mut self, bullet: &mut Bullet, emitter: &Emitter) {
        self.warns_until = None;
        bullet.traits.is_harmless = emitter.carrier || self.beam.is_some();
        *bullet.sprite = bullet.sprite.with_fade(Sprite::BLOOM);
    }

    fn advance_riders(&mut self, context: &mut Context, bullet: &Bullet) -> Fallible {
        let emitter = &context.program.emitters[self.emitter];
        for Rider { step, run } in &mut self.riders {
            let step = &emitter.steps[*step as usize];
            run.advance(context, bullet.as_host(context.tick), |context, stream| {
                let with = step.emit.as_ref().map_or(&[][..], |call| &call.with);
                context.spend(step.terms, emitter.origin)?;
                env(context, stream, emitter, &self.captured, bullet, step.reads).hand_over(with)
            })?;
        }
        self.riders.retain(|rider| !rider.run.is_done() || rider.run.is_anchored());
        Ok(())
    }

    fn next(&self, tick: Tick) -> Next {
        if self.forces.are_acting() || self.riders().any(Run::is_anchored) {
            return Next::Wake(tick + 1);
        }
        match self.riders().map(Run::due).chain(self.agenda.last().map(|next| next.tick)).min() {
            Some(tick) => Next::Wake(tick),
            None if self.lifeline.is_some() || self.beam.is_some() => Next::Wake(NEVER),
            None => Next::Done,
        }
    }
}

impl Bullet<'_> {
    /// Before this tick's move, and so before this tick's share of any change that is spread over time.
    fn as_host(&self, tick: Tick) -> Host {
        Host { position: *self.position, heading: normalized(self.course.heading.at(tick - 1)) }
    }
}

/// The names of a step: the bullet's own for where it is and goes, and the rest as they were at its firing.
fn env<'s, 'c: 's>(
    context: &Context<'c>,
    stream: &'s mut Stream,
    emitter: &Emitter,
    captured: &[f64],
    bullet: &Bullet,
    reads: u128,
) -> Env<'s> {
    let mut env = context.env(stream, bullet.as_host(context.tick), reads);
    env.scope[slot::SPEED] = bullet.course.speed_at(context.tick - 1);
    for (&slot, &value) in emitter.captures.iter().zip(captured) {
        env.scope[slot] = value;
    }
    env
}
