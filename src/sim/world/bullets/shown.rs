//! What a host program is shown of a bullet, and the loop that reads that from the columns.

use std::iter::Zip;
use std::slice::Iter;

use super::{BlockSummary, Columns};
use crate::math::{Fixed, Point, sweep_touches};
use crate::sim::world::Sprite;
use crate::sim::world::components::{Collider, Position, Velocity};

/// All of it is inlined into the caller, which so reads only the columns that it uses.
#[derive(Clone, Copy)]
pub struct ShownBullet {
    pub position: Position,
    pub velocity: Velocity,
    pub sprite: Sprite,
    pub collider: Collider,
}

impl ShownBullet {
    /// A vacant row has a hidden sprite.
    #[inline(always)]
    pub fn is_there(&self) -> bool {
        self.sprite.look() != Sprite::HIDDEN.look()
    }

    /// Whether it has touched a circle anywhere along its last move. `summary` is that of its row's block.
    #[inline(always)]
    pub fn has_touched(&self, summary: &BlockSummary, row: usize, center: Point, radius: Fixed) -> bool {
        let [start, end] = summary.last_path(row, self.position, self.velocity);
        sweep_touches(start - center, end - center, radius + self.collider.hitbox)
    }
}

/// The standard library walks zipped slices with one index, and checks no bounds.
pub type ShownRows<'a> =
    Zip<Zip<Iter<'a, Position>, Iter<'a, Velocity>>, Zip<Iter<'a, Sprite>, Iter<'a, Collider>>>;

#[inline(always)]
pub fn shown_rows<'a>(
    positions: &'a [Position],
    velocities: &'a [Velocity],
    sprites: &'a [Sprite],
    colliders: &'a [Collider],
) -> ShownRows<'a> {
    positions.iter().zip(velocities).zip(sprites.iter().zip(colliders))
}

impl From<((&Position, &Velocity), (&Sprite, &Collider))> for ShownBullet {
    #[inline(always)]
    fn from(
        ((&position, &velocity), (&sprite, &collider)): ((&Position, &Velocity), (&Sprite, &Collider)),
    ) -> Self {
        Self { position, velocity, sprite, collider }
    }
}

impl Columns<'_> {
    #[inline(always)]
    pub fn shown(&self, row: usize) -> ShownBullet {
        ((&self.position[row], &self.velocity[row]), (&self.sprite[row], &self.collider[row])).into()
    }
}
