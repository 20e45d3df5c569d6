//! Runs one step.

use super::{Appointment, Rider, Script, env};
use crate::level::program::Step;
use crate::level::slot;
use crate::math::{Ramp, normalized, shorter_turn};
use crate::sim::Fallible;
use crate::sim::script::kit::picked;
use crate::sim::script::wake::Bullet;
use crate::sim::script::{Context, Run};

impl Script {
    /// Says whether the bullet vanishes. All keys are evaluated with the bullet as it was before the step.
    pub(super) fn run_step(
        &mut self,
        context: &mut Context,
        bullet: &mut Bullet,
        appointment: Appointment,
    ) -> Fallible<bool> {
        let emitter = &context.program.emitters[self.emitter];
        let step = &emitter.steps[appointment.step as usize];
        context.spend(step.terms + 1, emitter.origin)?;
        let env = &mut env(context, &mut self.stream, emitter, &self.captured, bullet, step.reads);
        let change = |from: f64, to: f64| match appointment.over {
            0 => Ramp::steady(to),
            over => Ramp::new(from, to, context.tick - 1, over, step.ease),
        };
        if let Some(speed) = env.optional(&step.speed)? {
            bullet.course.speed = change(env.scope[slot::SPEED], speed);
        }
        let (angle, turn) = (env.optional(&step.angle)?, env.optional(&step.turn)?);
        if angle.is_some() || turn.is_some() {
            let heading = env.scope[slot::HEADING];
            let turned = angle.map_or(heading, |angle| heading + shorter_turn(heading, normalized(angle)));
            bullet.course.heading = change(heading, turned + turn.unwrap_or(0.0));
        }

        let forces = &mut self.forces;
        forces.gravity = env.optional(&step.gravity)?.unwrap_or(forces.gravity);
        forces.homing = env.optional(&step.homing)?.unwrap_or(forces.homing);
        if let (Some(orbit), Some(leash)) = (env.optional(&step.orbit)?, &mut forces.leash) {
            leash.orbit = orbit;
        }
        if step.release {
            forces.leash = None;
            self.lifeline = self.lifeline.filter(|_| emitter.carrier);
        }
        self.change_look(context, bullet, step);
        if let Some(call) = &step.emit {
            let key = self.stream.key.child(appointment.step.into());
            self.riders.push(Rider { step: appointment.step, run: Run::new(call, key, context.tick) });
            self.extra_weight += 1;
            context.scripts.extra_weight += 1;
            context.check_counts(emitter.origin)?;
        }
        Ok(step.vanish)
    }

    fn change_look(&self, context: &mut Context, bullet: &mut Bullet, step: &Step) {
        if !step.colors.is_empty() {
            *bullet.sprite = bullet.sprite.with_tint(picked(&step.colors, self.pick) as u32);
        }
        if step.sprites.is_empty() {
            return;
        }
        let id = picked(&step.sprites, self.pick);
        *bullet.sprite = bullet.sprite.with_id(id);
        if self.beam.is_none() {
            bullet.traits.hitbox = self.kit.hitbox(context.program, id);
            context.nursery.extent_mut(bullet.pool).include(bullet.traits);
        }
    }
}
