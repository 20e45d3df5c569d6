//! All that can hit the ship, as plain shapes.

use glam::Vec2;

use crate::math::Point;
use crate::sim::Game;
use crate::sim::world::components::Expiry;

/// A bullet, the body of a unit, or a piece of a laser.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub center: Vec2,
    pub velocity: Vec2,
    /// The ship is hit if its centre comes this close.
    pub radius: f32,
    /// It can be seen, but cannot hit in the next tick.
    pub is_warning: bool,
}

/// A straight piece of a laser.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub ends: [Vec2; 2],
    pub velocities: [Vec2; 2],
    pub radius: f32,
    pub is_warning: bool,
}

impl Capsule {
    /// The point that lies `share` of the way along it.
    pub fn disc(&self, share: f32) -> Disc {
        let between = |[start, end]: [Vec2; 2]| start + (end - start) * share;
        Disc {
            center: between(self.ends),
            velocity: between(self.velocities),
            radius: self.radius,
            is_warning: self.is_warning,
        }
    }
}

/// When and how near something comes to the origin, if it leaves `start` and moves for up to `ticks`.
#[inline(always)]
pub fn nearest_approach(start: Vec2, velocity: Vec2, ticks: f32) -> (f32, f32) {
    let time = (-start.dot(velocity) / (velocity.dot(velocity) + f32::EPSILON)).min(ticks).max(0.0);
    (time, (start + velocity * time).length())
}

/// Visits the bullets and the harmful units.
#[inline(always)]
pub fn for_each_disc(game: &Game, mut visit: impl FnMut(Disc)) {
    let rules = &game.level().rules().ship;
    let ship = rules.hitbox as f32;
    game.view().for_each_hitbox_column(|positions, velocities, expiries, colliders| {
        let rows = positions.len();
        let (velocities, expiries, colliders) = (&velocities[..rows], &expiries[..rows], &colliders[..rows]);
        for row in 0..rows {
            if expiries[row].0 != Expiry::VACANT.0 {
                let (center, velocity) = (positions[row].0.into(), velocities[row].0.into());
                visit(Disc {
                    center,
                    velocity,
                    radius: colliders[row].hitbox.to_f32() + ship,
                    is_warning: colliders[row].is_harmless,
                });
            }
        }
    });
    for unit in game.view().units().iter().filter(|unit| unit.is_harmful) {
        let radius = unit.hitbox.to_f32() * rules.ramming_share as f32 + ship;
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
pub struct LaserTracker {
    tips: Vec<Vec2>,
}

impl LaserTracker {
    /// The pieces of all lasers. It is called after every tick.
    pub fn capsules(&mut self, game: &Game) -> Vec<Capsule> {
        /// A tip that seems to have moved farther belongs to another laser.
        const FASTEST_SWING: f32 = 60.0;
        let ship = game.level().rules().ship.hitbox as f32;
        let (earlier_tips, mut capsules) = (std::mem::take(&mut self.tips), Vec::new());
        for laser in game.view().lasers() {
            let mut velocities = [Vec2::ZERO; 2];
            if laser.is_straight {
                let (tip, head) = (Vec2::from(laser.points[1]), laser.head.velocity.into());
                let swing = earlier_tips.get(self.tips.len()).map(|&earlier| tip - earlier);
                velocities = [head, swing.filter(|swing| swing.length() < FASTEST_SWING).unwrap_or(head)];
                self.tips.push(tip);
            }
            let (radius, is_warning) = (laser.head.hitbox.to_f32() + ship, laser.lit > game.tick() + 1);
            let capsule = |ends: [Point; 2], velocities| Capsule {
                ends: ends.map(Vec2::from),
                velocities,
                radius,
                is_warning,
            };
            capsules.extend(laser.points.windows(2).map(|ends| capsule([ends[0], ends[1]], velocities)));
            capsules.push(capsule([laser.head.position; 2], [laser.head.velocity.into(); 2]));
        }
        capsules
    }
}
