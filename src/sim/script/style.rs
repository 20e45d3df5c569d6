//! What all the bullets of one running emitter have in common, and the one place where a bullet is built from that.

use super::env::{Env, Fallible};
use crate::level::catalogue::{Color, SpriteId};
use crate::level::format::StyleKeys;
use crate::level::limits;
use crate::level::program::{Emitter, OriginId, Program};
use crate::math::{Fixed, Point, Ramp};
use crate::sim::world::bullets::{Bullet, Layer};
use crate::sim::world::components::{Collider, Expiry, FARTHEST, Position, Velocity};
use crate::sim::world::steering::Scaling;
use crate::sim::world::{Setup, Sprite};

/// The values of the keys that an emitter evaluates only once.
#[derive(Clone, Copy, Debug, Default)]
pub struct BulletStyle {
    scale: f64,
    /// A new bullet of that scale.
    blank: Sprite,
    hitbox: Option<Fixed>,
    margin: Fixed,
}

/// What sets one bullet apart from the others of its emitter.
#[derive(Clone, Copy, Debug)]
pub struct BulletStart {
    pub origin: OriginId,
    pub position: Point,
    /// It follows from the next two.
    pub velocity: Point,
    pub heading: f64,
    pub speed: f64,
    /// An index into the emitter's sprites and colours.
    pub pick: f64,
}

impl BulletStyle {
    pub fn evaluate(keys: &StyleKeys, env: &mut Env, setup: &Setup, is_carrier: bool) -> Fallible<Self> {
        let StyleKeys { margin, scale, hitbox } = keys;
        let margin = env.eval(margin)?.clamp(-limits::POSITION, limits::POSITION);
        let scale = env.eval(scale)?.abs();
        Ok(Self {
            scale,
            blank: Sprite::new(SpriteId::NONE, Color::default()).with_scale(scale).with_fade(Sprite::BLOOM),
            hitbox: env.hitbox(hitbox, setup)?.map(Fixed::new),
            margin: if setup.keeps_offscreen || is_carrier { FARTHEST } else { Fixed::new(margin) },
        })
    }

    /// A bullet that flies straight for ever.
    #[inline(always)]
    pub fn bullet(&self, program: &Program, emitter: &Emitter, start: BulletStart) -> Bullet {
        let (id, color) = (picked(&emitter.sprites, start.pick), picked(&emitter.colors, start.pick));
        Bullet {
            position: Position(start.position),
            velocity: Velocity(start.velocity),
            expiry: Expiry::NEVER,
            sprite: self.blank.with_look(program.looks.of(id, color)).with_direction(start.heading),
            collider: Collider {
                hitbox: self.hitbox(program, id),
                margin: self.margin,
                origin: start.origin,
                ..Collider::default()
            },
        }
    }

    #[inline(always)]
    pub fn hitbox(&self, program: &Program, id: SpriteId) -> Fixed {
        self.hitbox_or(program.sprites[usize::from(id.0)].hitbox * self.scale)
    }

    /// For a bullet that a step may resize.
    pub fn scaling(&self, program: &Program, id: SpriteId) -> Scaling {
        let own = self.hitbox.filter(|_| self.scale > 0.0).map(|hitbox| hitbox.units() / self.scale);
        Scaling {
            scale: Ramp::steady(self.scale),
            unit_hitbox: own.unwrap_or(program.sprites[usize::from(id.0)].hitbox),
        }
    }

    /// The emitter's own `hitbox`, or else `radius`.
    #[inline(always)]
    pub fn hitbox_or(&self, radius: f64) -> Fixed {
        self.hitbox.unwrap_or(Fixed::new(radius.min(limits::HITBOX)))
    }

    #[inline(always)]
    pub fn layer(&self, program: &Program, sprite: Sprite) -> Layer {
        Layer::for_sprite(program.sprite_of(sprite.look()), self.scale as f32)
    }

    /// What [`Self::hitbox`] needs, for a bullet to keep. A negative word stands for no hitbox of the emitter's own.
    pub fn to_words(self) -> [u64; 2] {
        [self.scale.to_bits(), self.hitbox.map_or(-1, |radius| i64::from(radius.0)) as u64]
    }

    pub fn from_words([scale, hitbox]: [u64; 2]) -> Self {
        let hitbox = i32::try_from(hitbox).ok().map(Fixed);
        Self { scale: f64::from_bits(scale), hitbox, ..Self::default() }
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
