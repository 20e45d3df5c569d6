//! What all the bullets of one running emitter have in common.

use serde::{Deserialize, Serialize};

use super::Sprite;
use super::ZIndex;
use super::steering::Scaling;
use crate::level::catalogue::{Color, SpriteId};
use crate::level::limits;
use crate::level::program::Program;
use crate::math::{Fixed, Ramp};

/// The values of the keys that an emitter evaluates only once.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BulletStyle {
    pub scale: f64,
    /// A new bullet has this sprite, but for its look and its direction.
    pub blank: Sprite,
    hitbox: Option<Fixed>,
    pub margin: Fixed,
    pub z_index: ZIndex,
}

impl BulletStyle {
    pub fn new(scale: f64, hitbox: Option<Fixed>, margin: Fixed, z_index: ZIndex) -> Self {
        let blank = Sprite::new(SpriteId::NONE, Color::default()).with_fade(Sprite::BLOOM);
        // Most bullets have their own size, which saves a logarithm.
        Self {
            scale,
            blank: if scale == 1.0 { blank } else { blank.with_scale(scale) },
            hitbox,
            margin,
            z_index,
        }
    }

    #[inline(always)]
    pub fn hitbox(&self, program: &Program, id: SpriteId) -> Fixed {
        self.hitbox_or(program.sprites[usize::from(id.0)].hitbox * self.scale)
    }

    /// Returns the emitter's own `hitbox`, or else `radius`.
    #[inline(always)]
    pub fn hitbox_or(&self, radius: f64) -> Fixed {
        self.hitbox.unwrap_or(Fixed::new(radius.min(limits::HITBOX)))
    }

    /// Returns the component of a bullet that a step may resize.
    pub fn scaling(&self, program: &Program, id: SpriteId) -> Scaling {
        let own = self.hitbox.filter(|_| self.scale > 0.0).map(|hitbox| hitbox.units() / self.scale);
        Scaling {
            scale: Ramp::steady(self.scale),
            unit_hitbox: own.unwrap_or(program.sprites[usize::from(id.0)].hitbox),
        }
    }

    /// Packs what [`Self::hitbox`] needs, for a bullet to keep. A negative word stands for no hitbox of the emitter's own.
    pub fn to_words(self) -> [u64; 2] {
        [self.scale.to_bits(), self.hitbox.map_or(-1, |radius| i64::from(radius.0)) as u64]
    }

    pub fn from_words([scale, hitbox]: [u64; 2]) -> Self {
        let hitbox = i32::try_from(hitbox).ok().map(Fixed);
        Self { scale: f64::from_bits(scale), hitbox, ..Self::default() }
    }
}

/// Returns the entry that `pick` indexes, wrapping in both directions. The list must not be empty.
#[inline(always)]
pub fn picked<T: Copy>(list: &[T], pick: f64) -> T {
    list[picked_index(list.len(), pick)]
}

#[inline(always)]
pub fn picked_index(entries: usize, pick: f64) -> usize {
    match entries {
        1 => 0,
        _ if (0.0..1e9).contains(&pick) => (pick as u32 % entries as u32) as usize,
        _ => (pick.floor() as i64).rem_euclid(entries as i64) as usize,
    }
}
