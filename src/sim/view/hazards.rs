//! The moves that everything harmful is about to make, between the two halves of a tick.

use super::View;
use crate::level::program::OriginId;
use crate::math::{Fixed, Point};
use crate::sim::systems::collision::ShipCollider;
use crate::sim::systems::lasers;
use crate::sim::world::beam::segments;
use crate::sim::world::bullets::{Bullet, Layer};
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{Beam, Unit};

/// The shape that something harmful sweeps in one tick.
pub enum Hazard {
    /// A bullet or a unit, before and after its move.
    Disc([Point; 2]),
    /// The ends of a piece of a laser, before and after its move.
    Segment([[Point; 2]; 2]),
}

impl Hazard {
    /// The corners' convex hull holds the centre line of all that the hazard sweeps.
    #[inline(always)]
    pub fn corners(&self) -> &[Point] {
        match self {
            Self::Disc(path) => path,
            Self::Segment(poses) => poses.as_flattened(),
        }
    }

    /// Whether its centre line comes within `radius` of a ship's centre, by the game's own test.
    #[inline(always)]
    pub fn touches(&self, ship: &ShipCollider, radius: Fixed) -> bool {
        match *self {
            Self::Disc([before, after]) => ship.is_passed(after, after - before, radius),
            Self::Segment([before, after]) => lasers::touches(ship.path, before, after, radius),
        }
    }
}

impl View<'_> {
    /// Visits each with its radius. The game must have [planned](crate::Game::plan_moves) its moves and not made them.
    ///
    /// `is_wanted` is given the origin of each bullet and laser, and `None` for the units.
    pub fn for_each_hazard(
        self,
        is_wanted: impl Fn(Option<OriginId>) -> bool,
        mut visit: impl FnMut(Hazard, Fixed),
    ) {
        if self.is_ship_shielded() {
            return;
        }
        let Self { world, tick, .. } = self;
        for pool in self.pools().filter(|pool| pool.id.layer.is_harmful()) {
            for (_, Bullet { position, velocity, collider, .. }) in pool.bullets(world) {
                if !collider.harmless.any() && is_wanted(Some(collider.origin)) {
                    visit(Hazard::Disc([position.0, position.0 + velocity.0]), collider.hitbox);
                }
            }
        }
        for pool in self.pools().filter(|pool| pool.id.layer == Layer::Lasers) {
            let beams = pool.column::<Beam>(world);
            let mut locals = Vec::new();
            let lit = pool.bullets(world).filter(|&(row, head)| {
                tick >= beams[row].lit
                    && !head.collider.harmless.is_disarmed()
                    && is_wanted(Some(head.collider.origin))
            });
            for (row, Bullet { position, velocity, collider, expiry, .. }) in lit {
                pool.copy_locals(world, row, &mut locals);
                let mut beam = beams[row];
                let before = beam.advance(&mut locals, position.0 + velocity.0, expiry.0 - tick);
                for after in segments(beam.points(&locals)) {
                    visit(Hazard::Segment([before.unwrap_or(after), after]), collider.hitbox);
                }
            }
        }
        for (unit, position, velocity) in &mut world.query::<(&Unit, &Position, &Velocity)>() {
            if unit.is_harmful() && is_wanted(None) {
                visit(
                    Hazard::Disc([position.0, position.0 + velocity.0]),
                    unit.ramming_radius(&self.level.rules().player),
                );
            }
        }
    }
}
