//! All that can hit the ship, as plain shapes.

use glam::Vec2;
use multiversion::multiversion;

use crate::math::Point;
use crate::sim::Game;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::components::{Collider, Expiry, Position, Velocity};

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

/// A block of discs, with a column for each of their numbers.
pub struct Discs {
    centers: [[f32; BLOCK]; 2],
    velocities: [[f32; BLOCK]; 2],
    radii: [f32; BLOCK],
    is_warning: [bool; BLOCK],
    /// The lanes that hold a disc.
    pub is_live: [bool; BLOCK],
}

impl Discs {
    const NONE: Self = Self {
        centers: [[0.0; BLOCK]; 2],
        velocities: [[0.0; BLOCK]; 2],
        radii: [0.0; BLOCK],
        is_warning: [false; BLOCK],
        is_live: [false; BLOCK],
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Disc {
        let vector = |[x, y]: &[[f32; BLOCK]; 2]| Vec2::new(x[lane], y[lane]);
        let (center, velocity) = (vector(&self.centers), vector(&self.velocities));
        Disc { center, velocity, radius: self.radii[lane], is_warning: self.is_warning[lane] }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, disc: Disc, is_live: bool) {
        [self.centers[0][lane], self.centers[1][lane]] = disc.center.into();
        [self.velocities[0][lane], self.velocities[1][lane]] = disc.velocity.into();
        (self.radii[lane], self.is_warning[lane], self.is_live[lane]) =
            (disc.radius, disc.is_warning, is_live);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Disc> {
        (0..BLOCK).filter(|&lane| self.is_live[lane]).map(|lane| self.get(lane))
    }
}

/// Visits the bullets and the harmful units.
#[inline(always)]
pub fn for_each_disc(game: &Game, mut visit: impl FnMut(Disc)) {
    for_each_batch(game, |discs| discs.iter().for_each(&mut visit));
}

/// The same, a block at a time.
#[inline(always)]
pub fn for_each_batch(game: &Game, mut visit: impl FnMut(&Discs)) {
    let (rules, mut discs) = (game.level().rules(), Discs::NONE);
    let ship = rules.ship.hitbox as f32;
    game.view().for_each_hitbox_column(|positions, velocities, expiries, colliders| {
        let motions = positions.as_chunks().0.iter().zip(velocities.as_chunks().0);
        for (motion, rest) in motions.zip(expiries.as_chunks().0.iter().zip(colliders.as_chunks().0)) {
            read_block(&mut discs, motion, rest, ship);
            visit(&discs);
        }
    });
    for units in game.view().units().chunks(BLOCK) {
        discs.is_live.fill(false);
        for (lane, unit) in units.iter().enumerate() {
            let radius = unit.hitbox.to_f32() * rules.player.ramming_share as f32 + ship;
            let (center, velocity) = (unit.position.into(), unit.velocity.into());
            discs.set(lane, Disc { center, velocity, radius, is_warning: false }, unit.is_harmful);
        }
        visit(&discs);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn read_block(
    discs: &mut Discs,
    (positions, velocities): (&[Position; BLOCK], &[Velocity; BLOCK]),
    (expiries, colliders): (&[Expiry; BLOCK], &[Collider; BLOCK]),
    ship_hitbox: f32,
) {
    for lane in 0..BLOCK {
        let (center, velocity) = (positions[lane].0.into(), velocities[lane].0.into());
        let Collider { hitbox, harmless, .. } = colliders[lane];
        let disc =
            Disc { center, velocity, radius: hitbox.to_f32() + ship_hitbox, is_warning: harmless.any() };
        discs.set(lane, disc, (expiries[lane] != Expiry::VACANT) & !harmless.is_disarmed());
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
        for laser in game.view().lasers().filter(|laser| !laser.is_disarmed) {
            let mut velocities = [Vec2::ZERO; 2];
            if let Some([_, tip]) = laser.segments().next().filter(|_| laser.is_straight) {
                let (tip, head) = (Vec2::from(tip), laser.head.velocity.into());
                let swing = earlier_tips.get(self.tips.len()).map(|&earlier| tip - earlier);
                velocities = [head, swing.filter(|swing| swing.length() < FASTEST_SWING).unwrap_or(head)];
                self.tips.push(tip);
            }
            let (radius, is_warning) = (laser.head.hitbox.to_f32() + ship, laser.lit > game.level_tick() + 1);
            let capsule = |ends: [Point; 2], velocities| Capsule {
                ends: ends.map(Vec2::from),
                velocities,
                radius,
                is_warning,
            };
            capsules.extend(laser.segments().map(|ends| capsule(ends, velocities)));
            capsules.push(capsule([laser.head.position; 2], [laser.head.velocity.into(); 2]));
        }
        capsules
    }
}
