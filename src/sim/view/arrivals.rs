//! Where the followers of a warping unit are about to land.

use super::View;
use crate::math::{Fixed, Point};
use crate::sim::script::stage::UnitScript;
use crate::sim::world::Unit;
use crate::sim::world::components::Position;
use crate::sim::world::steering::Following;

impl View<'_> {
    /// Visits each place with the hitbox of the bullet or unit. For a laser, the place is that of its head.
    pub fn for_each_arrival(self, mut visit: impl FnMut(Point, Fixed)) {
        let mut add = |following: Following, position: Point, hitbox: Fixed| {
            let anchor = following.anchor.and_then(|anchor| self.scripts.anchors.get(anchor));
            if let Some(anchor) = anchor.filter(|anchor| anchor.coming_jump != Point::ZERO) {
                visit(position + anchor.coming_jump, hitbox);
            }
        };
        for (unit, script, position) in &mut self.world.query::<(&Unit, &UnitScript, &Position)>() {
            script.following.into_iter().for_each(|following| add(following, position.0, unit.hitbox));
        }
        for pool in self.pools() {
            let followings = pool.column::<Following>(self.world);
            for (row, bullet) in pool.bullets(self.world).take(followings.len()) {
                add(followings[row], bullet.position.0, bullet.collider.hitbox);
            }
        }
    }
}
