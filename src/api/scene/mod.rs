//! Read-only views of what is on the field.
//!
//! Places are `[x, y]` in field units, from the middle of the field, with y down. A velocity is the move of one tick.

mod things;

use std::fmt;

pub use self::things::{Boss, Bullet, Laser, Pickup, Ship, Shot, Unit};
use super::look::Look;
use super::units::{floats, length, point};
use crate::level::catalogue::SpriteId;
use crate::level::program::Program;
use crate::level::ship::ShipArt;

use crate::sim::systems::animation::TICKS_PER_PHASE;
use crate::sim::world::bullets::{Layer, ShownBullet};
use crate::sim::{BossState, Game, Sprite, Status, View};

/// The field after some tick. Get it from [`Game::scene`] or [`BulletField::scene`](crate::BulletField::scene).
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) view: View<'a>,
}

impl Game {
    /// What is on the field.
    pub fn scene(&self) -> Scene<'_> {
        Scene { view: self.view() }
    }
}

impl<'a> Scene<'a> {
    /// The level's bullets, from the back to the front. Reading them allocates nothing.
    #[inline]
    pub fn bullets(self) -> impl Iterator<Item = Bullet<'a>> {
        self.view.shown_bullets(Layer::is_harmful).map(self.bullet_maker())
    }

    /// The harmless bullets that a level uses to carry emitters about. Those that are invisible are left out.
    pub fn carriers(self) -> impl Iterator<Item = Bullet<'a>> {
        let carriers = self.view.shown_bullets(|layer| layer == Layer::Carriers);
        carriers.map(self.bullet_maker())
    }

    /// The harmful bullets whose hitboxes have touched a circle anywhere along their last move, so that none is too fast
    /// to hit. The answer is the same on every machine.
    ///
    /// For many circles, [`BulletField::edit_touching`](crate::BulletField::edit_touching) is much quicker.
    pub fn bullets_touching(self, center: [f32; 2], radius: f32) -> impl Iterator<Item = Bullet<'a>> {
        self.view.bullets_touching(point(center), length(radius)).into_iter().map(self.bullet_maker())
    }

    /// Whether any harmful bullet, laser or unit has touched a circle in the last tick.
    pub fn is_touching(self, center: [f32; 2], radius: f32) -> bool {
        self.bullets_touching(center, radius).count() > 0
            || self.lasers().any(|laser| laser.is_touching(center, radius))
            || self.view.is_rammed(point(center), length(radius))
    }

    /// Straight lasers and curved trails.
    pub fn lasers(self) -> impl Iterator<Item = Laser<'a>> {
        self.view.lasers().map(move |laser| Laser {
            width: laser.width as f32,
            hitbox: laser.head.hitbox.to_f32(),
            is_harmful: self.view.tick >= laser.lit && !laser.is_disarmed,
            look: self.look(laser.head.sprite),
            tag: laser.tag,
            view: laser,
        })
    }

    /// Creatures and bosses, oldest first. One that is in the middle of a warp is left out.
    pub fn units(self) -> impl Iterator<Item = Unit<'a>> {
        let present = self.view.units().into_iter().filter(|unit| unit.warps_to.is_none());
        present.map(move |unit| Unit {
            id: unit.serial,
            name: &unit.body.name,
            position: floats(unit.position),
            velocity: floats(unit.velocity),
            hitbox: unit.hitbox.to_f32(),
            health: unit.health,
            is_harmful: unit.is_harmful,
            can_be_hurt: unit.is_exposed,
            look: self.look(unit.sprite),
        })
    }

    /// The fight with a boss, or with the oldest if there are several. Its body is among the [units](Self::units).
    pub fn boss(self) -> Option<Boss<'a>> {
        let fight = self.view.boss()?;
        let is_fighting = fight.state == BossState::Fighting;
        Some(Boss {
            name: &fight.boss.body.name,
            position: floats(fight.position),
            phase: &fight.boss.phases[fight.phase.min(fight.boss.phases.len() - 1)].name,
            is_fighting,
            health_share: fight.health_share.filter(|_| is_fighting),
            ticks_left: is_fighting.then_some(fight.ticks_left),
            line: self.line(),
        })
    }

    /// The line of dialogue that is being shown, whether or not a boss is there. [`Input::SKIP`](crate::Input::SKIP) goes on.
    pub fn line(self) -> Option<&'a str> {
        self.view.dialogue().map(|dialogue| &*dialogue.line().text)
    }

    /// The items that the ship can collect, oldest first.
    pub fn pickups(self) -> impl Iterator<Item = Pickup<'a>> {
        self.view.pickups().into_iter().map(move |pickup| Pickup {
            item: pickup.item,
            position: floats(pickup.position),
            velocity: floats(pickup.velocity),
            look: self.plain_look(SpriteId::named(pickup.item.name()), 0.0),
        })
    }

    /// What the ship has fired, oldest first.
    pub fn shots(self) -> impl Iterator<Item = Shot<'a>> {
        let kind = &self.view.level.rules().ship;
        self.view.shots().into_iter().map(move |shot| Shot {
            position: floats(shot.position),
            velocity: floats(shot.velocity),
            hitbox: kind.guns[shot.gun].radius as f32,
            damage: kind.guns[shot.gun].damage,
            look: self.plain_look(kind.art.guns[shot.gun].shot, shot.velocity.angle()),
        })
    }

    /// The player's ship. There is none after the game is over, nor in a [`BulletField`](crate::BulletField).
    pub fn ship(self) -> Option<Ship<'a>> {
        let player = self.view.player.filter(|player| player.status != Status::GameOver)?;
        let kind = &self.view.level.rules().ship;
        let ship = self.view.ship();
        Some(Ship {
            position: floats(ship.position),
            velocity: floats(ship.velocity),
            hitbox: kind.hitbox as f32,
            speed: kind.speed as f32,
            focused_speed: kind.focused_speed as f32,
            is_focused: ship.is_focused,
            is_flare_ready: player.stock.is_flare_ready(self.view.level.rules()),
            is_hit: ship.hit_at.is_some(),
            is_safe: ship.is_safe(self.view.tick + 1) || self.view.is_ship_shielded(),
            look: self.plain_look(kind.art.hull, 0.0),
        })
    }

    #[inline]
    fn program(self) -> &'a Program {
        self.view.level.program()
    }

    fn look(self, sprite: Sprite) -> Look<'a> {
        Look { sprite, program: self.program() }
    }

    /// For what has no sprite in the world.
    fn plain_look(self, sprite: SpriteId, direction: f64) -> Look<'a> {
        let sprite = Sprite::of(self.program().looks.of(sprite, ShipArt::TINT));
        self.look(sprite.with_phase(self.view.tick / TICKS_PER_PHASE).with_direction(direction))
    }

    #[inline]
    fn bullet_maker(self) -> impl Fn(ShownBullet) -> Bullet<'a> {
        let program = self.program();
        #[inline(always)]
        move |bullet| Bullet::new(bullet, program)
    }
}

impl fmt::Debug for Scene<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Scene").field("level", &self.view.level.name()).finish_non_exhaustive()
    }
}
