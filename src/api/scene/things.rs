//! What a scene is made of.

use crate::api::look::Look;
use crate::api::units::{floats, length, point};
use crate::level::program::{OriginId, Program};
use crate::sim::systems::lasers::touches;
use crate::sim::world::bullets::ShownBullet;
use crate::sim::{Item, LaserView};

/// One of the level's bullets.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bullet<'a> {
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// This is the bullet's last move, or a new bullet's first.
    pub velocity: [f32; 2],
    /// The radius that hits.
    pub hitbox: f32,
    /// A carrier is not harmful, and nor is a bullet that is still a warning, is `harmless`, or has `damage`.
    pub is_harmful: bool,
    /// How it is drawn.
    pub look: Look<'a>,
    /// This is the [tag](crate::BulletField::set_tag) that it has inherited, and 0 by default.
    pub tag: u32,
    origin: OriginId,
}

impl<'a> Bullet<'a> {
    #[inline(always)]
    pub(in crate::api) fn new(bullet: ShownBullet, program: &'a Program) -> Self {
        Self {
            position: floats(bullet.position.0),
            velocity: floats(bullet.velocity.0),
            hitbox: bullet.collider.hitbox.to_f32(),
            is_harmful: !bullet.collider.harmless.any(),
            look: Look { sprite: bullet.sprite, program },
            tag: bullet.collider.tag,
            origin: bullet.collider.origin,
        }
    }

    /// The name of the emitter that fired it. In BulletML it names the `<fire>`.
    pub fn emitter(&self) -> &'a str {
        &self.look.program.origin(self.origin).name
    }
}

/// A straight laser or a curved trail.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Laser<'a> {
    /// As it is drawn.
    pub width: f32,
    /// How far from its centre line it hits.
    pub hitbox: f32,
    /// A laser is not harmful while it is only a warning.
    pub is_harmful: bool,
    /// Only its colour means anything.
    pub look: Look<'a>,
    /// As for a [bullet](Bullet::tag).
    pub tag: u32,
    pub(super) view: LaserView,
}

impl Laser<'_> {
    /// The two ends of each piece of its centre line, from its head on.
    pub fn segments(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.view.segments().map(|ends| ends.map(floats))
    }

    /// Whether it is harmful, and touches a circle or has swept over it in the last tick. The answer is the same on every machine.
    pub fn is_touching(&self, center: [f32; 2], radius: f32) -> bool {
        let center = point(center);
        let reach = length(radius) + self.view.head.hitbox;
        self.is_harmful
            && self
                .view
                .segments()
                .any(|after| touches([center; 2], self.view.swept_from.unwrap_or(after), after, reach))
    }
}

/// A creature, or the body of a boss.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// The id stays the same for the unit's life, and no other in the run has it.
    pub id: u64,
    /// As in the level's file.
    pub name: &'a str,
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// The last move was this, in field units.
    pub velocity: [f32; 2],
    /// The radius that stops shots. The rules' `ramming_share` of it hurts the ship.
    pub hitbox: f32,
    /// `None` while it has none to lose, as between a boss's phases.
    pub health: Option<u32>,
    /// Whether touching it is a hit.
    pub is_harmful: bool,
    /// Whether shots reach it: it has health, is on the field, and has no shield.
    pub can_be_hurt: bool,
    /// How it is drawn.
    pub look: Look<'a>,
}

/// How the fight with a boss stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Boss<'a> {
    /// As players are shown it.
    pub name: &'a str,
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// The name of the phase that is being fought, or comes next.
    pub phase: &'a str,
    /// The boss is not fighting while it enters, talks, moves between phases and leaves.
    pub is_fighting: bool,
    /// From 1 to 0, in a phase that is not won by lasting.
    pub health_share: Option<f32>,
    /// Until the phase times out.
    pub ticks_left: Option<u32>,
    /// The line of dialogue that is being shown.
    pub line: Option<&'a str>,
}

/// An item on its way down.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pickup<'a> {
    /// What it gives.
    pub item: Item,
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// The last move was this, in field units.
    pub velocity: [f32; 2],
    /// How it is drawn.
    pub look: Look<'a>,
}

/// One of the ship's shots.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// The last move was this, in field units.
    pub velocity: [f32; 2],
    /// The radius that hits.
    pub hitbox: f32,
    /// The health that it takes from a unit.
    pub damage: u32,
    /// How it is drawn.
    pub look: Look<'a>,
}

/// The player's ship. [`Game::stock`](crate::Game::stock) gives its lives, bombs and power.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ship<'a> {
    /// The centre is here, in field units.
    pub position: [f32; 2],
    /// The last move was this, in field units.
    pub velocity: [f32; 2],
    /// The radius that can be hit.
    pub hitbox: f32,
    /// The ship moves at most this far in a tick.
    pub speed: f32,
    /// The same, while it is focused.
    pub focused_speed: f32,
    /// Whether Focus is held.
    pub is_focused: bool,
    /// Whether its lantern is full, for [`Input::FLARE`](crate::Input::FLARE).
    pub is_flare_ready: bool,
    /// Whether it has been hit, and a bomb can still save it.
    pub is_hit: bool,
    /// Whether nothing can hurt it in the next tick, as after a bomb.
    pub is_safe: bool,
    /// How it is drawn.
    pub look: Look<'a>,
}
