//! All that can hit the ship, as plain shapes.

use super::vector::{Vector, units};
use crate::math::Point;
use crate::sim::Game;
use crate::sim::components::Expiry;

/// A bullet, the body of a unit, or a piece of a laser.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub center: Vector,
    pub velocity: Vector,
    /// The ship is hit if its centre comes this close.
    pub radius: f32,
    /// It can be seen, but cannot hit in the next tick.
    pub is_warning: bool,
}

/// A straight piece of a laser.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub ends: [Vector; 2],
    pub velocities: [Vector; 2],
    pub radius: f32,
    pub is_warning: bool,
}

impl Rod {
    /// The point that lies `share` of the way along it.
    pub fn disc(&self, share: f32) -> Disc {
        let between = |[start, end]: [Vector; 2]| start + (end - start) * share;
        Disc {
            center: between(self.ends),
            velocity: between(self.velocities),
            radius: self.radius,
            is_warning: self.is_warning,
        }
    }
}

/// Visits the bullets and the harmful units.
#[inline(always)]
pub fn for_each_disc(game: &Game, mut visit: impl FnMut(Disc)) {
    let rules = &game.level().rules().ship;
    let ship = rules.hitbox as f32;
    game.for_each_hitbox_column(|positions, velocities, expiries, traits| {
        let rows = positions.len();
        let (velocities, expiries, traits) = (&velocities[..rows], &expiries[..rows], &traits[..rows]);
        for row in 0..rows {
            if expiries[row].0 != Expiry::VACANT.0 {
                let (center, velocity) = (positions[row].0.into(), velocities[row].0.into());
                visit(Disc {
                    center,
                    velocity,
                    radius: units(traits[row].hitbox) + ship,
                    is_warning: traits[row].is_harmless,
                });
            }
        }
    });
    for unit in game.units().iter().filter(|unit| unit.is_harmful) {
        let radius = units(unit.hitbox) * rules.ramming_share as f32 + ship;
        visit(Disc {
            center: unit.position.into(),
            velocity: unit.velocity.into(),
            radius,
            is_warning: false,
        });
    }
}

/// Tells how straight lasers swing, by comparing each tick with the one before.
#[derive(Clone, Debug, Default)]
pub struct LaserWatch {
    tips: Vec<Vector>,
}

impl LaserWatch {
    /// The pieces of all lasers. It is called after every tick.
    pub fn rods(&mut self, game: &Game) -> Vec<Rod> {
        /// A tip that seems to have moved farther belongs to another laser.
        const FASTEST_SWING: f32 = 60.0;
        let ship = game.level().rules().ship.hitbox as f32;
        let (earlier_tips, mut rods) = (std::mem::take(&mut self.tips), Vec::new());
        for laser in game.lasers() {
            let mut velocities = [Vector::ZERO; 2];
            if laser.is_straight {
                let (tip, head) = (Vector::from(laser.points[1]), laser.head.velocity.into());
                let swing = earlier_tips.get(self.tips.len()).map(|&earlier| tip - earlier);
                velocities = [head, swing.filter(|swing| swing.length() < FASTEST_SWING).unwrap_or(head)];
                self.tips.push(tip);
            }
            let (radius, is_warning) = (units(laser.head.hitbox) + ship, laser.lit > game.tick() + 1);
            let rod = |ends: [Point; 2], velocities| Rod {
                ends: ends.map(Vector::from),
                velocities,
                radius,
                is_warning,
            };
            rods.extend(laser.points.windows(2).map(|ends| rod([ends[0], ends[1]], velocities)));
            rods.push(rod([laser.head.position; 2], [laser.head.velocity.into(); 2]));
        }
        rods
    }
}
