//! Gives a batch of new bullets the components that their keys call for.
//!
//! A key whose value does nothing for any bullet of the batch calls for none, and so costs nothing.

use std::mem;

use glam::DVec2;

use super::columns;
use super::layer::RunningVolley;
use super::names::NewBulletNames;
use crate::level::expr::{LaneSet, each_lane};
use crate::level::format::BehaviorKeys;
use crate::level::limits;

use crate::math::{Fixed, Tick, normalized, unit_vector};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Evaluator, Fallible};
use crate::sim::script::launch::NewBullets;
use crate::sim::script::step_locals::{self, FirstSteps};
use crate::sim::world::bullets::{ColumnSet, Layer, SpawnQueue};
use crate::sim::world::components::{Damage, Expiry, Harmless, Shootable, Velocity};
use crate::sim::world::random::Generator;
use crate::sim::world::scripts::*;
use crate::sim::world::steering::*;
use crate::sim::world::{Beam, BeamShape, BulletStyle, Sprite};

/// This share of a laser's width is the radius of its hitbox.
const LASER_HITBOX: f64 = 0.25;

/// The values of a volley's own keys that only some bullets keep.
pub struct Flight<'a, const N: usize> {
    pub style: BulletStyle,
    pub pick: &'a [f64; N],
    pub range: Option<[f64; N]>,
    pub drag: Option<[f64; N]>,
}

/// What the behaviour keys come to, besides what [`NewBullets`] holds.
struct Behavior<const N: usize> {
    /// Each bullet is a warning for so many ticks.
    warn: Option<[Tick; N]>,
    gravity_angle: [f64; N],
    rebounds: Option<[u32; N]>,
    orbit: [f64; N],
    floats: Option<[f64; N]>,
    damage: Option<[u32; N]>,
    crater: Option<[Fixed; N]>,
    /// A laser has a shape and a width.
    beams: Option<([BeamShape; N], [f64; N])>,
}

#[inline(always)]
pub fn launch<const N: usize>(
    firing: &RunningVolley,
    context: &mut Context,
    names: &mut NewBulletNames<N>,
    bullets: &mut NewBullets<N>,
    flight: &Flight<N>,
) -> Fallible {
    let volley = firing.volley;
    // A host can change any bullet's speed, so there a range takes an odometer.
    let is_measured = flight.range.is_some() && context.setup.is_hosted;
    if volley.is_steered()
        || volley.needs.flows
        || is_measured
        || context.setup.labelled == Some(bullets.origin)
    {
        let mut words = mem::take(&mut context.outputs.lane_words);
        let result = launch_steered(firing, context, names, bullets, flight, &mut words);
        context.outputs.lane_words = words;
        return result;
    }
    end_at_range(bullets, flight, context.tick);
    bullets.queue(context, names.lanes, ColumnSet::straight(), 0, |_, _| {})
}

/// A bullet that keeps its speed needs no odometer.
#[inline(always)]
pub fn end_at_range<const N: usize>(bullets: &mut NewBullets<N>, flight: &Flight<N>, tick: Tick) {
    if let Some(range) = &flight.range {
        let reached =
            |lane: usize| tick.saturating_add(Odometer::moves_to_cover(range[lane], bullets.speed[lane]));
        bullets.expiry = each_lane(|lane| bullets.expiry[lane].min(Expiry(reached(lane))));
    }
}

/// `words` is a buffer.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
fn launch_steered<const N: usize>(
    firing: &RunningVolley,
    context: &mut Context,
    names: &mut NewBulletNames<N>,
    bullets: &mut NewBullets<N>,
    flight: &Flight<N>,
    words: &mut Vec<u64>,
) -> Fallible {
    let RunningVolley { volley, host, anchor, .. } = *firing;
    let program = context.program();
    let all = names.lanes;
    let behavior = &evaluate(firing, names, bullets, &flight.style)?;
    let warn = behavior.warn.unwrap_or([0; N]);
    let first_move: [Tick; N] = each_lane(|lane| (context.tick + 1).saturating_add(warn[lane]));
    let FirstSteps { wakes, waiting } = step_locals::begin(
        words,
        volley,
        names,
        &first_move,
        &flight.style,
        flight.pick,
        &behavior.gravity_angle,
    )?;
    let step_words = words.len() / N;
    let beam_words =
        behavior.beams.and_then(|(shapes, _)| all.map(|lane| shapes[lane].words()).max()).unwrap_or(0);

    let weight = 1
        + (volley.steps.len() + volley.captures.len()) / Weight::ENTRIES
        + beam_words.saturating_sub(1) / Weight::ENTRIES;
    let wanted = ColumnSet { weight: weight > 1, ..wanted_columns(firing, all, bullets, flight, behavior) };
    let mut columns = columns::of_volley(volley, wanted, context);
    if !columns.odometer {
        end_at_range(bullets, flight, context.tick);
    }
    context.budget.add_weight(if columns.weight { weight * all.len() } else { 0 });
    columns.label = context.setup.labelled == Some(bullets.origin);
    set_first_looks(bullets, volley.carrier, behavior);

    let bullets = &*bullets;
    let parent = names.env.random.seed;
    let seed = |lane: usize| parent.child(firing.fired + 1 + all.rank(lane) as u64);
    let volley_index = firing.index as u32;
    bullets.queue(context, all, columns, step_words + beam_words, |queue, lanes| {
        let lists = &mut queue.bullets;
        macro_rules! add {
            ($($column:ident: $value_of:expr,)+) => {$(
                if columns.$column {
                    lists.$column.extend(lanes.map($value_of));
                }
            )+};
        }
        add! {
            currents: |_| Currents(volley.currents),
            drag: |lane| Drag(flight.drag.as_ref().map_or(0.0, |drag| drag[lane] as f32)),
            following: |lane| Following { anchor, orbit: behavior.orbit[lane] },
            odometer: |lane| Odometer {
                stride: if warn[lane] > 0 { 0.0 } else { bullets.speed[lane].abs() },
                left: flight.range.as_ref().map_or(0.0, |range| range[lane]),
            },
            warning: |lane| Warning(if warn[lane] > 0 { first_move[lane] } else { 0 }),
            rebounds: |lane| Rebounds { left: behavior.rebounds.as_ref().map_or(0, |left| left[lane]), volley: volley_index },
            scaling: |lane| flight.style.scaling(program, program.looks.sprite(bullets.sprite[lane].look())),
            wakes: |lane| wakes[lane],
            generator: |lane| Generator::new(seed(lane)),
            weight: |_| Weight(weight as u32),
            steps: |lane| Steps { volley: volley_index, first_move: first_move[lane] },
            waiting: |lane| waiting[lane],
            lineage: |lane| Lineage { seed: seed(lane), owner: host.owner },
            tether: |_| Tether(anchor),
            floats: |lane| Floats(behavior.floats.map_or(0.0, |shares| shares[lane] as f32)),
            damage: |lane| Damage(behavior.damage.map_or(0, |damage| damage[lane])),
            shootable: |lane| Shootable { crater: behavior.crater.map_or(Fixed::ZERO, |radii| radii[lane]) },
            label: |lane| {
                let scope = &names.env_of(lane).scope;
                Label { values: firing.emitter.shown_names().map(|(_, slot)| scope[slot]).collect() }
            },
        }
        add_locals(queue, lanes, words.as_chunks().0, bullets, behavior, &first_move);
    })
}

/// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
#[inline(always)]
fn evaluate<const N: usize>(
    firing: &RunningVolley,
    names: &mut NewBulletNames<N>,
    bullets: &mut NewBullets<N>,
    style: &BulletStyle,
) -> Fallible<Behavior<N>> {
    let mut values = Behavior {
        warn: None,
        gravity_angle: [0.0; N],
        rebounds: None,
        orbit: [0.0; N],
        floats: None,
        damage: None,
        crater: None,
        beams: None,
    };
    let Some(behavior) = &firing.volley.behavior else { return Ok(values) };
    let BehaviorKeys {
        warn,
        gravity,
        gravity_angle,
        homing,
        bounces,
        wraps,
        orbit,
        floats,
        damage,
        crater,
        laser,
        trail,
        width,
    } = &behavior.keys;
    values.warn = names.optional_wholes(warn)?;
    let strength = names.optional_values(gravity)?;
    let gravity_angle = names.values(gravity_angle)?;
    values.gravity_angle = each_lane(|lane| normalized(gravity_angle[lane]));
    if let Some(strength) = strength {
        bullets.gravity = Some(each_lane(
            #[inline(always)]
            |lane| unit_vector(values.gravity_angle[lane]) * strength[lane],
        ));
    }
    bullets.homing = names.optional_values(homing)?;
    values.rebounds = names.optional_wholes(bounces)?.or(names.optional_wholes(wraps)?);
    values.orbit = names.optional_values(orbit)?.unwrap_or([0.0; N]);
    values.floats = names.optional_values(floats)?;
    values.damage = names.optional_wholes(damage)?;
    values.crater =
        names.optional_values(crater)?.map(|radii| each_lane(|lane| Fixed::new(radii[lane].max(0.0))));
    let shapes = match (names.optional_values(laser)?, names.optional_wholes(trail)?) {
        (Some(lengths), _) => lengths.map(|length| BeamShape::Straight { length }),
        (_, Some(ticks)) => ticks.map(|ticks| BeamShape::Trail { ticks }),
        _ => return Ok(values),
    };
    let widths = names.values(width)?.map(f64::abs);
    for lane in names.lanes {
        let length = match shapes[lane] {
            BeamShape::Straight { length } => length.abs(),
            BeamShape::Trail { ticks } => f64::from(ticks) * bullets.speed[lane].abs(),
        };
        let collider = &mut bullets.collider[lane];
        collider.hitbox = style.hitbox_or(widths[lane] * LASER_HITBOX);
        // The margin is measured at the head, and the rest of the laser may still be in sight.
        collider.margin = Fixed::new((collider.margin.units() + length).min(limits::POSITION));
    }
    values.beams = Some((shapes, widths));
    Ok(values)
}

#[inline(always)]
fn wanted_columns<const N: usize>(
    firing: &RunningVolley,
    lanes: LaneSet,
    bullets: &NewBullets<N>,
    flight: &Flight<N>,
    behavior: &Behavior<N>,
) -> ColumnSet {
    #[inline(always)]
    fn acts<T: Copy + Default + PartialEq, const N: usize>(lanes: LaneSet, values: &Option<[T; N]>) -> bool {
        values
            .as_ref()
            .is_some_and(|values| !lanes.matching(values, |value| value != T::default()).is_empty())
    }
    ColumnSet {
        gravity: acts::<DVec2, N>(lanes, &bullets.gravity),
        homing: acts(lanes, &bullets.homing),
        drag: acts(lanes, &flight.drag),
        following: firing.anchor.is_some()
            && firing.volley.behavior.as_ref().is_some_and(|behavior| behavior.follow),
        odometer: flight.range.is_some(),
        warning: acts(lanes, &behavior.warn),
        rebounds: acts(lanes, &behavior.rebounds),
        beam: behavior.beams.is_some(),
        damage: acts(lanes, &behavior.damage),
        shootable: acts(lanes, &behavior.crater),
        floats: acts(lanes, &behavior.floats),
        ..ColumnSet::default()
    }
}

/// A carrier and a laser's head are inert, and so is a warning, which also stands still.
#[inline(always)]
fn set_first_looks<const N: usize>(bullets: &mut NewBullets<N>, are_carriers: bool, behavior: &Behavior<N>) {
    if are_carriers || behavior.beams.is_some() {
        bullets.layer = [if are_carriers { Layer::Carriers } else { Layer::Lasers }; N];
        bullets.collider.iter_mut().for_each(|collider| collider.harmless.set(Harmless::INERT, true));
    }
    for (collider, &damage) in bullets.collider.iter_mut().zip(behavior.damage.iter().flatten()) {
        collider.harmless.set(Harmless::FRIENDLY, damage > 0);
    }
    for (lane, &ticks) in behavior.warn.iter().flatten().enumerate().filter(|(_, ticks)| **ticks > 0) {
        bullets.velocity[lane] = Velocity::default();
        bullets.expiry[lane].0 = bullets.expiry[lane].0.saturating_add(ticks);
        bullets.sprite[lane] = bullets.sprite[lane].with_fade(Sprite::WARNING);
        bullets.collider[lane].harmless.set(Harmless::INERT, true);
    }
}

/// Each bullet's locals are the words of its steps, and then the points of its beam.
#[inline(always)]
fn add_locals<const N: usize>(
    queue: &mut SpawnQueue,
    lanes: LaneSet,
    step_words: &[[u64; N]],
    bullets: &NewBullets<N>,
    behavior: &Behavior<N>,
    first_move: &[Tick; N],
) {
    let words = queue.pool.locals.words();
    if words == 0 {
        return;
    }
    let first = queue.add_locals(lanes.len());
    for (lane, locals) in lanes.zip(queue.locals[first..].chunks_exact_mut(words)) {
        locals.iter_mut().zip(step_words).for_each(|(word, of_lanes)| *word = of_lanes[lane]);
        if let Some((shapes, widths)) = &behavior.beams {
            let mut beam = Beam::new(shapes[lane], widths[lane], first_move[lane], step_words.len());
            beam.begin(locals, bullets.position[lane].0, bullets.heading[lane]);
            queue.bullets.beam.push(beam);
        }
    }
}
