//! The one place where new bullets are made, for volleys and for BulletML alike.

use glam::DVec2;

use super::context::Context;
use super::env::{Env, Fallible};
use crate::level::expr::{LaneSet, each_lane, map_lanes};
use crate::level::format::StyleKeys;
use crate::level::limits;
use crate::level::program::{Emitter, Needs, OriginId, Program};
use crate::math::{Fixed, Point, Ramp, unit_vector};
use crate::sim::world::ZIndex;
use crate::sim::world::bullets::{ColumnSet, Layer, PoolId, SpawnQueue};
use crate::sim::world::components::{Collider, Expiry, FARTHEST, Position, Tag, Velocity};
use crate::sim::world::steering::*;
use crate::sim::world::{BulletStyle, Sprite, picked};

pub fn evaluate_style(keys: &StyleKeys, env: &mut Env, is_carrier: bool) -> Fallible<BulletStyle> {
    let StyleKeys { margin, scale, hitbox, layer } = keys;
    let margin = env.eval(margin)?.clamp(-limits::POSITION, limits::POSITION);
    let scale = env.eval(scale)?.abs();
    let hitbox = env.hitbox(hitbox)?.map(Fixed::new);
    let is_kept = env.globals.setup.keeps_offscreen || is_carrier;
    let margin = if is_kept { FARTHEST } else { Fixed::new(margin) };
    Ok(BulletStyle::new(scale, hitbox, margin, ZIndex::nearest(env.eval(layer)?)))
}

/// Returns the columns of a bullet that `turns` or not, for the sake of its `needs`.
#[inline(always)]
pub fn columns_for(needs: Needs, turns: bool) -> ColumnSet {
    ColumnSet {
        fine_velocity: needs.sets_gravity || needs.flows,
        heading: turns,
        deflection: turns && (needs.sets_gravity || needs.flows || needs.sets_homing),
        speed: turns,
        heading_tween: needs.ramps_heading,
        speed_tween: needs.ramps_speed,
        gravity: needs.sets_gravity,
        homing: needs.sets_homing,
        currents: needs.flows,
        drag: needs.flows,
        acceleration: needs.ramps_drift,
        generator: needs.draws_random,
        ..ColumnSet::straight()
    }
}

/// A batch of bullets that are about to be fired, with a lane for each.
pub struct NewBullets<const N: usize> {
    pub origin: OriginId,
    pub heading: [f64; N],
    pub speed: [f64; N],
    exact_velocity: [[f64; N]; 2],
    pub position: [Position; N],
    pub velocity: [Velocity; N],
    pub expiry: [Expiry; N],
    pub sprite: [Sprite; N],
    pub collider: [Collider; N],
    pub z_index: ZIndex,
    pub layer: [Layer; N],
    pub gravity: Option<[DVec2; N]>,
    pub homing: Option<[f64; N]>,
}

/// What sets each bullet of a batch apart from the others of its emitter.
pub struct Starts<const N: usize> {
    pub position: [Position; N],
    pub heading: [f64; N],
    pub speed: [f64; N],
    /// Each indexes the emitter's sprites and colours.
    pub pick: [f64; N],
    pub tag: Tag,
}

impl<const N: usize> NewBullets<N> {
    /// Makes bullets that fly straight for ever.
    #[inline(always)]
    pub fn new(
        program: &Program,
        emitter: &Emitter,
        origin: OriginId,
        style: &BulletStyle,
        starts: &Starts<N>,
    ) -> Self {
        let &Starts { position, heading, speed, pick, tag } = starts;
        let [mut across, mut down] = [[0.0; N]; 2];
        for lane in 0..N {
            DVec2 { x: across[lane], y: down[lane] } =
                unit_vector(heading[lane]) * within_speed_limit(speed[lane]);
        }
        let mut bullets = Self {
            origin,
            heading,
            speed,
            position,
            exact_velocity: [across, down],
            velocity: each_lane(|lane| Velocity(Point::new(across[lane], down[lane]))),
            expiry: [Expiry::NEVER; N],
            sprite: [style.blank; N],
            collider: [Collider { margin: style.margin, tag, origin, ..Collider::default() }; N],
            z_index: style.z_index,
            layer: [Layer::default(); N],
            gravity: None,
            homing: None,
        };
        let look_of = |pick: f64| {
            let id = picked(&emitter.sprites, pick);
            let look = program.looks.of(id, picked(&emitter.colors, pick));
            (look, style.hitbox(program, id), Layer::for_sprite(program.sprite_of(look), style.scale as f32))
        };
        let looks = match emitter.sprites.len() + emitter.colors.len() {
            2 => [look_of(0.0); N],
            _ => each_lane(|lane| look_of(pick[lane])),
        };
        for (lane, (look, hitbox, layer)) in looks.into_iter().enumerate() {
            bullets.sprite[lane] = bullets.sprite[lane].with_look(look);
            bullets.collider[lane].hitbox = hitbox;
            bullets.layer[lane] = layer;
        }
        bullets.sprite = each_lane(|lane| bullets.sprite[lane].with_direction(heading[lane]));
        bullets
    }

    /// Queues `lanes` for the pools that have these `columns`, and so many words of `locals`.
    ///
    /// `add_rest` is given each queue with the lanes that have gone to it. It adds their locals, and the columns that
    /// neither are known here nor start with their defaults.
    #[inline(always)]
    pub fn queue(
        &self,
        context: &mut Context,
        lanes: LaneSet,
        columns: ColumnSet,
        locals: usize,
        mut add_rest: impl FnMut(&mut SpawnQueue, LaneSet),
    ) -> Fallible {
        let half_field = context.program().half_field;
        let is_outside: [bool; N] =
            each_lane(|lane| self.position[lane].0.is_outside(half_field, self.collider[lane].margin));
        if !lanes.matching(&is_outside, |is_outside| is_outside).is_empty() {
            context.outputs.note_spawn_outside(self.origin);
        }
        let mut left = lanes;
        while let Some(first) = left.into_iter().next() {
            let pool = PoolId::new(self.z_index, self.layer[first], columns, locals);
            let lanes = left.matching(&self.layer, |layer| layer == pool.layer);
            left = left.without(lanes);
            context.budget.add_bullets(lanes.len(), pool.is_steered());
            context.outputs.queues.fired +=
                if pool.layer == Layer::Carriers { 0 } else { lanes.len() as u64 };
            let queue = context.outputs.queues.to(pool);
            lanes.append(&self.position, &mut queue.bullets.position);
            lanes.append(&self.velocity, &mut queue.bullets.velocity);
            lanes.append(&self.expiry, &mut queue.bullets.expiry);
            lanes.append(&self.sprite, &mut queue.bullets.sprite);
            lanes.append(&self.collider, &mut queue.bullets.collider);
            if pool.is_steered() {
                self.add_courses(queue, lanes, columns);
                add_rest(queue, lanes);
                queue.bullets.pad(columns);
            }
        }
        context.check_bullets(self.origin)
    }

    #[inline(always)]
    fn add_courses(&self, queue: &mut SpawnQueue, lanes: LaneSet, columns: ColumnSet) {
        let Self { heading, speed, gravity, homing, .. } = self;
        let lists = &mut queue.bullets;
        if columns.polar {
            lists.polar.extend(lanes.map(|lane| Polar {
                heading: Ramp::steady(heading[lane]),
                speed: Ramp::steady(speed[lane]),
                gravity: gravity.map_or(DVec2::ZERO, |gravity| gravity[lane]),
                homing: homing.map_or(0.0, |homing| homing[lane]),
            }));
        }
        if columns.fine_velocity {
            let [across, down] = &self.exact_velocity;
            let velocity = |lane: usize| FineVelocity(DVec2::new(across[lane], down[lane]).as_vec2());
            lanes.append::<_, N>(&each_lane(velocity), &mut lists.fine_velocity);
        }
        if columns.heading {
            lanes.append(&map_lanes(heading, Heading), &mut lists.heading);
            lanes.append(&map_lanes(speed, Speed), &mut lists.speed);
        }
        if let Some(gravity) = gravity.as_ref().filter(|_| columns.gravity) {
            lanes.append::<_, N>(&each_lane(|lane| Gravity(gravity[lane].as_vec2())), &mut lists.gravity);
        }
        if let Some(homing) = homing.as_ref().filter(|_| columns.homing) {
            lanes.append::<_, N>(
                &each_lane(
                    #[inline(always)]
                    |lane| Homing::new(homing[lane]),
                ),
                &mut lists.homing,
            );
        }
    }
}
