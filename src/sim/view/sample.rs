//! A fair sample of the bullets, whose cost does not grow with their number.

use super::View;
use crate::math::Point;
use crate::sim::world::Sprite;
use crate::sim::world::components::Position;
use crate::sim::world::random::mix;

impl View<'_> {
    /// Visits about `most` bullets, or all if there are fewer, with how many each stands for. Some have no sprite.
    pub fn sample_bullets(self, most: usize, mut visit: impl FnMut(Point, Sprite, usize)) {
        for pool in self.pools() {
            // A small pool is read whole, so that a few large bullets are not lost beside a crowd.
            let stride = self.rows().div_ceil(most).min(pool.rows().div_ceil(most / 32)).max(1);
            let positions = pool.column::<Position>(self.world);
            let sprites = pool.column::<Sprite>(self.world);
            for first in (0..pool.rows()).step_by(stride) {
                // Evenly spaced rows would all lie on one arm of a pattern whose count divides the stride.
                let count = stride.min(pool.rows() - first);
                let row = first + mix(first as u64, self.tick.into()) as usize % count;
                visit(positions[row].0, sprites[row], count);
            }
        }
    }
}
