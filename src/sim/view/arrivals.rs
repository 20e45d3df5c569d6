//! Where the followers of a warping unit are about to land.

use super::View;
use crate::math::{Fixed, Point};
use crate::sim::world::Unit;
use crate::sim::world::components::Position;
use crate::sim::world::steering::Following;

impl View<'_> {
    /// Visits each place with the hitbox of the bullet or unit. For a laser, the place is that of its head.
    pub fn for_each_arrival(self, mut visit: impl FnMut(Point, Fixed)) {
        let anchors = self.scripts.anchors.lock();
        let mut add = |following: Following, position: Point, hitbox: Fixed| {
            let anchor = anchors.get(following.anchor);
            if let Some(anchor) = anchor.filter(|anchor| anchor.coming_jump != Point::ZERO) {
                visit(position + anchor.coming_jump, hitbox);
            }
        };
        for (unit, &following, position) in &mut self.world.query::<(&Unit, &Following, &Position)>() {
            add(following, position.0, unit.hitbox);
        }
        for pool in self.pools() {
            let followings = pool.column::<Following>(self.world);
            for (row, bullet) in pool.bullets(self.world).take(followings.len()) {
                add(followings[row], bullet.position.0, bullet.collider.hitbox);
            }
        }
    }
}
