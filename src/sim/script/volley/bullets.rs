//! What the keys of a volley come to for a batch of its bullets.

use std::mem;

use glam::DVec2;
use multiversion::multiversion;

use super::behavior::{self, Flight};
use super::layer::{LayerShape, RunningVolley};
use super::names::NewBulletNames;
use super::units;
use crate::level::expr::{LaneSet, each_lane};
use crate::level::format::VolleyKeys;
use crate::level::program::Draws;
use crate::level::{limits, slot};
use crate::math::{normalized, unit_vector};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Evaluator, Fallible};
use crate::sim::script::launch::{NewBullets, Starts, evaluate_style};
use crate::sim::world::components::{Expiry, Harmless, Position};

/// Fires up to `N` bullets from number `first` on, and returns how many it has dealt with.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
pub fn fire_batch<const N: usize>(
    firing: &mut RunningVolley,
    context: &mut Context,
    env: &mut Env,
    shape: LayerShape,
    first: u32,
) -> Fallible<u32> {
    let count = (shape.count - first).min(N as u32);
    let mut buffer = mem::take(&mut context.outputs.lane_values);
    let names = &mut NewBulletNames::<N>::new(env, LaneSet::first(count as usize), &mut buffer);
    let result = fire(firing, context, names, shape, first);
    context.outputs.lane_values = buffer;
    result.map(|()| count)
}

/// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
#[inline(always)]
fn fire<const N: usize>(
    firing: &mut RunningVolley,
    context: &mut Context,
    names: &mut NewBulletNames<N>,
    shape: LayerShape,
    first: u32,
) -> Fallible {
    let RunningVolley { emitter, volley, .. } = *firing;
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
    } = &volley.keys;
    // The lanes past the end of the layer repeat its last bullet.
    let numbers: [u32; N] = each_lane(|lane| (first + lane as u32).min(shape.count - 1));
    let index: [f64; N] = each_lane(|lane| numbers[lane].into());
    names.set(slot::I, index);
    if let Some(picture) = &volley.picture {
        for (axis, slot) in [slot::U, slot::V].into_iter().enumerate() {
            names.set(
                slot,
                each_lane(|lane| f64::from(picture[numbers[lane] as usize][axis]) * shape.picture_scale),
            );
        }
    }
    let Draws { mut always, mut if_fired } = volley.draws.unwrap_or_default();
    if N > 1 && always > 0 && if_fired > 0 && names.optional_values(when)?.is_some_and(|when| when[0] != 0.0)
    {
        always += mem::take(&mut if_fired);
    }
    names.draw_ahead(always);
    names.define(&volley.each[0])?;
    if let Some(when) = names.optional_values(when)? {
        names.lanes = names.lanes.matching(&when, |when| when != 0.0);
    }
    let Some(first_lane) = names.lanes.into_iter().next() else { return Ok(()) };
    names.draw_ahead(if_fired);

    let angle = names.values(angle)?;
    let angle = each_lane(|lane| angle[lane] + shape.angle_offset(index[lane]));
    names.set(slot::ANGLE, angle);
    let heading = each_lane(|lane| normalized(angle[lane]));
    names.define(&volley.each[1])?;
    let speed = names.values(speed)?;
    names.set(slot::SPEED, speed);
    let position = start_positions(firing, names, &heading)?;
    let range = names.optional_values(range)?;
    let life = names.optional_wholes(life)?;
    let drag = names.optional_values(drag)?;
    let style = match firing.style {
        Some(style) => style,
        None => {
            *firing.style.insert(evaluate_style(&emitter.style, names.env_of(first_lane), volley.carrier)?)
        }
    };
    let starts = &Starts { position, heading, speed, pick: names.values(pick)?, tag: firing.host.tag };

    let bullets = &mut NewBullets::new(context.program(), emitter, emitter.origin, &style, starts);
    if context.is_harmless(emitter.origin) {
        bullets.collider.iter_mut().for_each(|collider| collider.harmless = Harmless::BY_RULE);
    }
    if let Some(life) = life {
        bullets.expiry = each_lane(|lane| Expiry(context.tick.saturating_add(life[lane].max(1))));
    }
    let flight = &Flight { style, pick: &starts.pick, range, drag };
    match &volley.unit {
        Some(call) => units::request(firing, context, names.env_of(0), call, bullets, flight)?,
        None => behavior::launch(firing, context, names, bullets, flight)?,
    }
    firing.fired += names.lanes.len() as u64;
    Ok(())
}

#[inline(always)]
fn start_positions<const N: usize>(
    firing: &RunningVolley,
    names: &mut NewBulletNames<N>,
    heading: &[f64; N],
) -> Fallible<[Position; N]> {
    let VolleyKeys { dx, dy, radius, .. } = &firing.volley.keys;
    let mut places = [DVec2::from(firing.host.position.units()); N];
    for (key, axis) in [(dx, Some(DVec2::X)), (dy, Some(DVec2::Y)), (radius, None)] {
        let Some(key) = key else { continue };
        let length = names.values(key)?;
        let ways: [DVec2; N] = match axis {
            Some(axis) => [axis; N],
            None => each_lane(
                #[inline(always)]
                |lane| unit_vector(heading[lane]),
            ),
        };
        places = each_lane(|lane| places[lane] + ways[lane] * length[lane]);
        let is_far = |units: f64| units.abs() > limits::POSITION;
        if let Some(lane) = names.lanes.matching(&places, |place| is_far(place.x) | is_far(place.y)).next() {
            let DVec2 { x, y } = places[lane];
            return Err(key.refuse(if is_far(x) { x } else { y }, limits::POSITION));
        }
    }
    Ok(each_lane(|lane| Position(places[lane].into())))
}
