//! What the keys of a volley come to for each of its bullets, and the bullets that are made of that.

use super::evaluator::Evaluator;
use super::units;
use crate::level::expr::each_lane;
use crate::level::format::VolleyKeys;
use crate::level::program::{Emitter, Rings};
use crate::level::{limits, slot};
use crate::math::{Point, Tick, nearest_whole, normalized, sin_cos};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::script::launch::{self, Launch};
use crate::sim::script::style::{BulletStart, BulletStyle};
use crate::sim::world::AnchorId;
use crate::sim::world::bullets::{Bullet, Steering};
use crate::sim::world::components::Expiry;
use crate::sim::world::steering::Odometer;

#[derive(Clone, Copy)]
pub struct Volley<'a> {
    pub emitter: &'a Emitter,
    pub rings: &'a Rings,
    /// Of `rings`, in the program.
    pub index: usize,
    pub host: Host,
    /// These three are those of the running emitter.
    pub anchor: Option<AnchorId>,
    pub style: Option<BulletStyle>,
    pub fired: u64,
    pub is_labelled: bool,
}

#[derive(Clone, Copy)]
pub struct LayerShape {
    pub count: u32,
    pub spread: Option<f64>,
    pub picture_scale: f64,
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
pub struct Starts<const N: usize> {
    when: Option<[f64; N]>,
    heading: [f64; N],
    speed: [f64; N],
    position: [Point; N],
    velocity: [Point; N],
    range: Option<[f64; N]>,
    life: Option<[f64; N]>,
    drag: Option<[f64; N]>,
    pick: [f64; N],
    style: BulletStyle,
}

impl Volley<'_> {
    /// For the bullets from number `first` on. It gives `None` if `when` leaves them all out.
    /// Lanes past the end of the layer repeat its last bullet.
    ///
    /// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
    #[inline(always)]
    pub fn evaluate<'e, const N: usize, E: Evaluator<'e, N>>(
        &mut self,
        context: &Context,
        keys: &mut E,
        shape: LayerShape,
        first: u32,
    ) -> Result<Option<Starts<N>>, E::Error> {
        let (rings, index) =
            (self.rings, each_lane(|lane| f64::from((first + lane as u32).min(shape.count - 1))));
        // Every key is named, so that a new one does not compile until it has been given a use.
        let VolleyKeys {
            when,
            angle,
            speed,
            range,
            life,
            drag,
            pick,
            picture_scale: _,
            dx: _,
            dy: _,
            radius: _,
            volleys: _,
            every: _,
            layers: _,
            count: _,
            spread: _,
        } = &rings.keys;
        keys.set(slot::I, index);
        if let Some(picture) = &rings.picture {
            let offsets = |axis: usize| {
                each_lane(|lane| f64::from(picture[index[lane] as usize][axis]) * shape.picture_scale)
            };
            keys.set(slot::U, offsets(0));
            keys.set(slot::V, offsets(1));
        }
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
        let (range, life, drag) =
            (keys.optional_all(range)?, keys.optional_all(life)?, keys.optional_all(drag)?);
        let style = match self.style {
            Some(style) => style,
            None => *self.style.insert(BulletStyle::evaluate(
                &self.emitter.style,
                keys.env_of(0),
                context.setup,
                rings.carrier,
            )?),
        };
        let (velocity, pick) =
            (each_lane(|lane| Point::polar(heading[lane], speed[lane])), keys.eval_all(pick)?);
        Ok(Some(Starts { when, heading, speed, position, velocity, range, life, drag, pick, style }))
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
    pub fn spawn<'e, const N: usize>(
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
            self.fired += 1;
            let label = self.is_labelled.then(|| context.scripts.label(emitter, &keys.env_of(lane).scope));
            if fly_straight {
                let reached =
                    range.map_or(Expiry::NEVER, |range| after(Odometer::moves_to_cover(range, start.speed)));
                bullet.expiry = bullet.expiry.min(reached);
                let layer = style.layer(program, bullet.sprite);
                match label {
                    None => context.spawn_straight(layer, bullet)?,
                    label => context.spawn_steered(
                        layer,
                        bullet,
                        &Steering { label, ..Steering::default() },
                        &[],
                    )?,
                }
            } else {
                let (serial, anchor) = (self.fired, self.anchor.map(|anchor| (anchor, self.host.position)));
                let (drag, owner) = (starts.drag.as_ref().map_or(0.0, |drag| drag[lane]), self.host.owner);
                let launch = Launch {
                    rings: self.index,
                    serial,
                    bullet,
                    start,
                    range,
                    drag,
                    owner,
                    label,
                    style: *style,
                    anchor,
                };
                match &self.rings.unit {
                    Some(call) => units::request(context, keys.env_of(lane), call, launch)?,
                    None => launch::spawn(context, keys.env_of(lane), launch)?,
                }
            }
        }
        Ok(())
    }
}
