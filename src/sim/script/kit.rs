//! What all the bullets of one running emitter have in common.

use super::{Context, Env};
use crate::level::catalogue::{Color, SpriteId};
use crate::level::limits;
use crate::level::program::{Emitter, Program};
use crate::math::Fixed;
use crate::sim::bullets::PoolId;
use crate::sim::systems::offscreen::FARTHEST;
use crate::sim::{Fallible, Sprite};

/// The keys that an emitter evaluates once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kit {
    scale: f64,
    /// A new bullet of that scale.
    blank: Sprite,
    hitbox: Option<Fixed>,
    pub margin: Fixed,
}

impl Kit {
    pub fn evaluate(context: &Context, emitter: &Emitter, env: &mut Env) -> Fallible<Self> {
        let margin = env.eval(&emitter.look.margin)?.clamp(-limits::POSITION, limits::POSITION);
        let scale = env.eval(&emitter.look.scale)?.abs();
        Ok(Self {
            scale,
            blank: Sprite::new(SpriteId::NONE, Color::default()).with_scale(scale).with_fade(Sprite::BLOOM),
            hitbox: env.optional(&emitter.look.hitbox)?.map(|radius| Fixed::new(radius.max(0.0))),
            margin: if context.keeps_strays || emitter.carrier { FARTHEST } else { Fixed::new(margin) },
        })
    }

    #[inline(always)]
    pub fn sprite(&self, id: SpriteId, color: Color, direction: f64) -> Sprite {
        self.blank.with_id(id).with_tint(color as u32).with_direction(direction)
    }

    #[inline(always)]
    pub fn hitbox(&self, program: &Program, id: SpriteId) -> Fixed {
        self.hitbox_or(program.sprites[usize::from(id.0)].hitbox * self.scale)
    }

    /// The emitter's own `hitbox`, or else `radius`.
    #[inline(always)]
    pub fn hitbox_or(&self, radius: f64) -> Fixed {
        self.hitbox.unwrap_or(Fixed::new(radius.min(limits::HITBOX)))
    }

    #[inline(always)]
    pub fn pool(&self, program: &Program, id: SpriteId, is_steered: bool) -> PoolId {
        let [width, height] = program.sprites[usize::from(id.0)].size;
        PoolId::for_size(width.min(height) * self.scale as f32, is_steered)
    }
}

/// The entry that `pick` indexes, wrapping in both directions. The list must not be empty.
#[inline(always)]
pub fn picked<T: Copy>(list: &[T], pick: f64) -> T {
    match list {
        [only] => *only,
        _ if (0.0..list.len() as f64).contains(&pick) => list[pick as u32 as usize],
        _ => list[(pick.floor() as i64).rem_euclid(list.len() as i64) as usize],
    }
}
