//! Gives a new bullet its script.

use std::cmp::Reverse;
use std::mem;

use super::{Appointment, Script};
use crate::level::limits;
use crate::level::program::{Emitter, Extras};
use crate::math::{Fixed, NEVER, Point, Tick};
use crate::sim::bullets::{Birth, PoolId, Steering};
use crate::sim::components::{Course, Odometer, Schedule, Velocity};
use crate::sim::random::Stream;
use crate::sim::script::anchors::AnchorId;
use crate::sim::script::beam::Shape;
use crate::sim::script::context::ticks;
use crate::sim::script::forces::Forces;
use crate::sim::script::kit::Kit;
use crate::sim::script::wake::Next;
use crate::sim::script::{Beam, Context, Env, ScriptId};
use crate::sim::{Fallible, Sprite};

/// The share of a laser's width that is the radius of its hitbox.
const LASER_HITBOX: f64 = 0.25;
/// So many steps, or ticks of trail, take about as much memory as a whole steered bullet.
const ENTRIES_A_WEIGHT: usize = 32;

/// A bullet as it would be if it flew straight, and what else its script needs to know.
pub struct Firing {
    pub emitter: usize,
    /// Among the bullets of its run.
    pub serial: u64,
    pub birth: Birth,
    pub heading: f64,
    pub speed: f64,
    pub range: Option<f64>,
    pub pick: f64,
    pub kit: Kit,
    /// Its emitter's anchor, and where that is.
    pub tie: Option<(AnchorId, Point)>,
}

pub fn launch(context: &mut Context, env: &mut Env, mut firing: Firing) -> Fallible {
    let (emitter, tick) = (&context.program.emitters[firing.emitter], context.tick);
    let index = context.scripts.steps.claim();
    let script = &mut context.scripts.steps[index];
    (script.emitter, script.kit, script.pick) = (firing.emitter, firing.kit, firing.pick);
    script.stream = Stream::new(env.dice.stream.key.child(firing.serial));
    script.captured.extend(emitter.captures.iter().map(|&slot| env.scope[slot]));
    (script.warns_until, script.forces) = (None, Forces::default());
    if let Some(extras) = &emitter.extras {
        script.equip(extras, env, &mut firing, tick)?;
    }
    let is_held = script.beam.is_some() && script.forces.leash.is_some();
    script.lifeline = firing.tie.filter(|_| emitter.carrier || is_held).map(|(anchor, _)| anchor);
    script.plan(emitter, env, script.warns_until.unwrap_or(tick + 1), context.time_zero)?;
    script.extra_weight += (script.agenda.len() + script.captured.len()) / ENTRIES_A_WEIGHT;

    let Firing { mut birth, heading, speed, range, kit, .. } = firing;
    let pool = match (emitter.carrier, &script.beam) {
        (true, _) => PoolId::CARRIERS,
        (_, Some(_)) => PoolId::LASERS,
        _ => kit.pool(context.program, birth.sprite.id(), true),
    };
    let is_warning = script.warns_until.is_some();
    birth.traits.is_harmless = emitter.carrier || script.beam.is_some() || is_warning;
    let wakes = match (script.warns_until, script.next(tick)) {
        (Some(start), _) if script.forces.leash.is_none() => start,
        (Some(_), _) => tick + 1,
        (None, Next::Wake(tick)) => tick,
        (None, _) => NEVER,
    };
    context.scripts.extra_weight += script.extra_weight;
    let steering = Steering {
        course: Course::straight(heading, speed),
        odometer: Odometer {
            stride: if is_warning { 0.0 } else { speed.abs() },
            left: range.unwrap_or(f64::INFINITY),
        },
        schedule: Schedule { steers_until: 0, wakes, script: ScriptId(index) },
    };
    context.add_bullet(pool, birth, Some(steering))
}

impl Script {
    fn equip(&mut self, extras: &Extras, env: &mut Env, firing: &mut Firing, tick: Tick) -> Fallible {
        let birth = &mut firing.birth;
        let warn = env.optional_whole(&extras.warn)?.unwrap_or(0);
        let first_move = (tick + 1).saturating_add(warn);
        if warn > 0 {
            self.warns_until = Some(first_move);
            birth.velocity = Velocity::default();
            birth.expiry.0 = birth.expiry.0.saturating_add(warn);
            birth.sprite = birth.sprite.with_fade(Sprite::WARNING);
        }
        self.forces = Forces::evaluate(extras, env, firing.tie)?;
        let (shape, length) = match (env.optional(&extras.laser)?, env.optional_whole(&extras.trail)?) {
            (Some(length), _) => (Shape::Straight { length }, length.abs()),
            (_, Some(ticks)) => {
                self.extra_weight += ticks as usize / ENTRIES_A_WEIGHT;
                (Shape::Trail { ticks }, f64::from(ticks) * firing.speed.abs())
            }
            _ => return Ok(()),
        };
        let width = env.eval(&extras.width)?.abs();
        birth.traits.hitbox = firing.kit.hitbox_or(width * LASER_HITBOX);
        // The margin is measured at the head, and the rest of the laser may still be in sight.
        birth.traits.margin = Fixed::new((birth.traits.margin.units() + length).min(limits::POSITION));
        let points = mem::take(&mut self.spare_points);
        self.beam = Some(Beam::new(shape, width, first_move, birth.position.0, firing.heading, points));
        Ok(())
    }

    fn plan(&mut self, emitter: &Emitter, env: &mut Env, first_move: Tick, time_zero: i64) -> Fallible {
        for (index, step) in emitter.steps.iter().enumerate() {
            let at = ticks(env.eval(&step.at)?);
            let tick = match step.is_timed {
                true => (time_zero + i64::from(at)).clamp(first_move.into(), NEVER.into()) as Tick,
                false => first_move.saturating_add(at),
            };
            let over = env.optional_whole(&step.over)?.unwrap_or(0);
            self.agenda.push(Appointment { tick, step: index as u32, over });
        }
        self.agenda.sort_unstable_by_key(|appointment| Reverse((appointment.tick, appointment.step)));
        Ok(())
    }
}
