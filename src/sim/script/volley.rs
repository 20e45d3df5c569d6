//! Fires one volley: its layers, and their bullets.

use multiversion::multiversion;

use super::budget::WORK_PER_BULLET;
use super::context::Context;
use super::env::{Env, Fallible, Host};
use super::evaluator::{Batch, BatchFailed, Evaluator, MOST_DRAWS};
use super::launch::{self, Launch};
use super::state::RunningEmitter;
use super::style::{BulletStart, BulletStyle};
use crate::level::expr::{LANES, each_lane};
use crate::level::format::VolleyKeys;
use crate::level::program::{Emitter, Rings};
use crate::level::{limits, slot};
use crate::math::{Point, Tick, nearest_whole, normalized, sin_cos};
use crate::sim::world::bullets::Bullet;
use crate::sim::world::components::Expiry;
use crate::sim::world::steering::Odometer;

/// Fewer bullets than this are evaluated sooner one by one.
const SMALLEST_BATCH: u32 = 5;

struct Volley<'a> {
    running: &'a mut RunningEmitter,
    emitter: &'a Emitter,
    rings: &'a Rings,
    /// Of `rings`, in the program.
    index: usize,
    host: Host,
}

/// `rings` is an index into the program's rings.
pub fn fire(
    running: &mut RunningEmitter,
    context: &mut Context,
    env: &mut Env,
    rings: usize,
    host: Host,
) -> Fallible {
    let (program, fired_before, index) = (context.program(), running.fired, rings);
    let (emitter, rings) = (&program.emitters[running.emitter], &program.rings[index]);
    let volley = &mut Volley { running, emitter, rings, index, host };
    let layers = env.whole(&rings.keys.layers)?;
    context.spend(u64::from(layers) * (emitter.terms + 1), emitter.origin)?;
    for layer in 0..layers {
        env.scope[slot::J] = layer.into();
        let count = env.whole(&rings.keys.count)?;
        env.scope[slot::COUNT] = count.into();
        let spread = env.optional(&rings.keys.spread)?;
        context.spend(u64::from(count) * (emitter.terms + WORK_PER_BULLET), emitter.origin)?;
        fire_layer(volley, context, env, LayerShape { count, spread })?;
    }
    if volley.running.fired > fired_before && !rings.carrier {
        context.events.add_volley(emitter.sound, host.position);
    }
    Ok(())
}

/// Without the later instruction sets, each `floor` and `ceil` is a call.
#[multiversion(targets("x86_64+avx2"))]
fn fire_layer(volley: &mut Volley, context: &mut Context, env: &mut Env, shape: LayerShape) -> Fallible {
    let draws =
        volley.rings.draws_per_bullet.map(|draws| draws as usize).filter(|&draws| draws <= MOST_DRAWS);
    let mut next = 0;
    while next < shape.count {
        // The style is evaluated amid the keys of an emitter's first bullet, which so is never in a batch.
        if let (Some(draws), Some(_), SMALLEST_BATCH..) = (draws, volley.running.style, shape.count - next) {
            next = fire_batches(volley, context, env, shape, next, draws)?;
        }
        for index in (next..shape.count).take(if volley.running.style.is_some() { LANES } else { 1 }) {
            if let Some(starts) = volley.evaluate::<1, _>(context, env, shape, index)? {
                volley.spawn(context, env, &starts, 1)?;
            }
            next += 1;
        }
    }
    Ok(())
}

/// Fires batches from the bullet `first` on until one fails, and returns the number of the next bullet.
#[multiversion(targets("x86_64+avx2"))]
fn fire_batches(
    volley: &mut Volley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
    mut first: u32,
    draws_per_bullet: usize,
) -> Fallible<u32> {
    let batch = &mut Batch::new(env);
    while shape.count - first >= SMALLEST_BATCH {
        let (before, count) = (batch.env.runtime.random.clone(), LANES.min((shape.count - first) as usize));
        batch.draw_ahead(count, draws_per_bullet);
        match volley.evaluate::<LANES, _>(context, batch, shape, first) {
            Ok(Some(ref starts)) => volley.spawn(context, batch, starts, count)?,
            Ok(None) => {}
            Err(BatchFailed) => {
                *batch.env.runtime.random = before;
                break;
            }
        }
        first += count as u32;
    }
    Ok(first)
}

#[derive(Clone, Copy)]
struct LayerShape {
    count: u32,
    spread: Option<f64>,
}

impl LayerShape {
    /// What bullet number `index` of a ring or a fan adds to its angle.
    #[inline(always)]
    fn angle_offset(self, index: f64) -> f64 {
        let count = f64::from(self.count);
        match self.spread {
            None => 360.0 * index / count,
            Some(_) if count == 1.0 => 0.0,
            Some(spread) => spread * index / (count - 1.0) - spread / 2.0,
        }
    }
}

/// What the volley's keys come to for `N` bullets.
struct Starts<const N: usize> {
    when: Option<[f64; N]>,
    heading: [f64; N],
    speed: [f64; N],
    position: [Point; N],
    velocity: [Point; N],
    range: Option<[f64; N]>,
    life: Option<[f64; N]>,
    pick: [f64; N],
    style: BulletStyle,
}

impl Volley<'_> {
    /// For the bullets from number `first` on. It gives `None` if `when` leaves them all out.
    /// Lanes past the end of the layer repeat its last bullet.
    ///
    /// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
    #[inline(always)]
    fn evaluate<'e, const N: usize, E: Evaluator<'e, N>>(
        &mut self,
        context: &Context,
        keys: &mut E,
        shape: LayerShape,
        first: u32,
    ) -> Result<Option<Starts<N>>, E::Error> {
        let (rings, index) =
            (self.rings, each_lane(|lane| f64::from((first + lane as u32).min(shape.count - 1))));
        let VolleyKeys { when, angle, speed, range, life, pick, .. } = &rings.keys;
        keys.set(slot::I, index);
        keys.define_all(&rings.each[0])?;
        let when = keys.optional_all(when)?;
        if when == Some([0.0; N]) {
            return Ok(None);
        }
        let angle = keys.eval_all(angle)?;
        let angle = each_lane(|lane| angle[lane] + shape.angle_offset(index[lane]));
        keys.set(slot::ANGLE, angle);
        let heading = each_lane(|lane| normalized(angle[lane]));
        keys.define_all(&rings.each[1])?;
        let speed = keys.eval_all(speed)?;
        keys.set(slot::SPEED, speed);
        let position = self.start_positions(keys, &heading)?;
        let (range, life) = (keys.optional_all(range)?, keys.optional_all(life)?);
        let style = match self.running.style {
            Some(style) => style,
            None => {
                let keeps_offscreen = context.setup.keeps_offscreen || rings.carrier;
                *self.running.style.insert(BulletStyle::evaluate(
                    &self.emitter.style,
                    keys.env_of(0),
                    keeps_offscreen,
                )?)
            }
        };
        let (velocity, pick) =
            (each_lane(|lane| Point::polar(heading[lane], speed[lane])), keys.eval_all(pick)?);
        Ok(Some(Starts { when, heading, speed, position, velocity, range, life, pick, style }))
    }

    #[inline(always)]
    fn start_positions<'e, const N: usize, E: Evaluator<'e, N>>(
        &self,
        keys: &mut E,
        heading: &[f64; N],
    ) -> Result<[Point; N], E::Error> {
        let VolleyKeys { dx, dy, radius, .. } = &self.rings.keys;
        let mut position = [self.host.position.units(); N];
        for (key, direction) in [(dx, Some([1.0, 0.0])), (dy, Some([0.0, 1.0])), (radius, None)] {
            let Some(key) = key else { continue };
            let length = keys.eval_all(key)?;
            for (lane, [x, y]) in position.iter_mut().enumerate() {
                let (sin, cos) = sin_cos(heading[lane]);
                let [across, down] = direction.unwrap_or([sin, -cos]);
                (*x, *y) = (*x + across * length[lane], *y + down * length[lane]);
            }
            if let Some(&far) = position.as_flattened().iter().find(|units| units.abs() > limits::POSITION) {
                return Err(key.refuse(far, limits::POSITION).into());
            }
        }
        Ok(each_lane(|lane| position[lane].into()))
    }

    #[inline(always)]
    fn spawn<'e, const N: usize>(
        &mut self,
        context: &mut Context,
        keys: &mut impl Evaluator<'e, N>,
        starts: &Starts<N>,
        count: usize,
    ) -> Fallible {
        let (program, tick, emitter, style) = (context.program(), context.tick, self.emitter, &starts.style);
        let (after, fly_straight) =
            (|moves: Tick| Expiry(tick.saturating_add(moves)), self.rings.fly_straight());
        for lane in
            (0..count.min(N)).filter(|&lane| starts.when.as_ref().is_none_or(|when| when[lane] != 0.0))
        {
            let start = BulletStart {
                origin: emitter.origin,
                position: starts.position[lane],
                velocity: starts.velocity[lane],
                heading: starts.heading[lane],
                speed: starts.speed[lane],
                pick: starts.pick[lane],
            };
            let expiry =
                starts.life.as_ref().map_or(Expiry::NEVER, |life| after(nearest_whole(life[lane]).max(1)));
            let mut bullet = Bullet { expiry, ..style.bullet(program, emitter, start) };
            let range = starts.range.as_ref().map(|range| range[lane]);
            self.running.fired += 1;
            if fly_straight {
                let reached =
                    range.map_or(Expiry::NEVER, |range| after(Odometer::moves_to_cover(range, start.speed)));
                bullet.expiry = bullet.expiry.min(reached);
                context.spawn_straight(style.layer(program, bullet.sprite.id()), bullet)?;
            } else {
                let (serial, anchor) =
                    (self.running.fired, self.running.anchor.map(|anchor| (anchor, self.host.position)));
                let launch =
                    Launch { rings: self.index, serial, bullet, start, range, style: *style, anchor };
                launch::spawn(context, keys.env_of(lane), launch)?;
            }
        }
        Ok(())
    }
}
