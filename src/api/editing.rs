//! Removing and redirecting the bullets of a field.

use std::ops::RangeBounds;

use super::BulletField;
use super::scene::Bullet;
use super::units::{length, point};
use crate::level::limits;
use crate::math::Point;
use crate::sim::systems::editing::Edit;

/// What becomes of a bullet in [`BulletField::edit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    /// It flies on.
    Keep,
    /// It is gone, as if it had been cleared.
    Remove,
    /// It goes on from a new place, at a new velocity or for a new owner. Hand back its own value for what is to stay.
    ///
    /// A new velocity ends its turns and changes of speed, and lets it go if it follows its emitter. Its gravity, homing, drag,
    /// later steps and the water still act. A new place or velocity also ends its last move, so test for hits first. A value that is not a number counts as 0.
    Redirect {
        /// Its centre goes here, and it touches nothing on the way.
        position: [f32; 2],
        /// This is its next move, of at most 1,000 units along each axis.
        velocity: [f32; 2],
        /// The [tag](BulletField::set_tag) also chooses what it aims and homes at from now on.
        tag: u32,
    },
}

impl Fate {
    #[inline(always)]
    fn of<'a>(bullet: Bullet<'a>, decide: impl FnOnce(Bullet<'a>) -> Self) -> Edit {
        const FASTEST: Point = Point::new(limits::SPEED, limits::SPEED);
        match decide(bullet) {
            Self::Keep => Edit::Keep,
            Self::Remove => Edit::Remove,
            Self::Redirect { position, velocity, tag } => Edit::Redirect {
                position: point(position),
                velocity: (velocity != bullet.velocity).then(|| FASTEST.confine(point(velocity))),
                tag,
            },
        }
    }
}

impl BulletField {
    /// Decides the fate of each of the scene's [bullets](crate::scene::Scene::bullets), in one pass.
    ///
    /// Their order is the same on every machine, and after a rollback or a load, so `decide` may count as it goes.
    ///
    /// ```
    /// use seaglow::{BulletField, Difficulty, Fate, Level};
    ///
    /// let level = Level::parse("foes.toml", "emitter.pair = { count = 2, angle = 90, speed = 10 }")?;
    /// let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    /// field.start("pair", [0.0, 0.0])?;
    /// for _ in 0..9 {
    ///     field.step()?;
    ///     // The left wall stops bullets, and the right one is a mirror.
    ///     field.edit(|bullet| match (bullet.position, bullet.velocity) {
    ///         ([..-55.0, _], _) => Fate::Remove,
    ///         ([x @ (55.0..), y], [dx, dy]) => Fate::Redirect { position: [110.0 - x, y], velocity: [-dx, dy], tag: bullet.tag },
    ///         _ => Fate::Keep,
    ///     });
    /// }
    /// assert!(field.scene().bullets().map(|bullet| bullet.position).eq([[30.0, 0.0]]));
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    #[inline]
    pub fn edit(&mut self, mut decide: impl FnMut(Bullet) -> Fate) {
        self.0.edit(|program, bullet| Fate::of(Bullet::new(bullet, program), &mut decide));
    }

    /// As [`Self::edit`], for the harmful bullets with one of `tags` that have touched any of `circles` in their last move.
    ///
    /// A circle is a centre and a radius, and `decide` is given its index. A bullet that touches several is offered to each,
    /// in the order in which it has passed their centres, until it is not kept. The time grows with the bullets plus the circles, and not with their product.
    ///
    /// A bullet whose `life` or `range` has ended with that move is offered too. It is gone already, so any change only uses it up.
    ///
    /// ```
    /// use seaglow::{BulletField, Difficulty, Fate, Level};
    ///
    /// const PLAYER: u32 = 1;
    /// let level = Level::parse("guns.toml", "emitter.shot = { angle = 0, speed = 40 }")?;
    /// let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    /// let gun = field.start("shot", [0.0, 0.0])?;
    /// field.set_tag(gun, PLAYER);
    ///
    /// let (enemies, mut health) = ([([50.0, -100.0], 8.0), ([0.0, -100.0], 8.0)], [3, 3]);
    /// for _ in 0..5 {
    ///     field.step()?;
    ///     field.edit_touching(enemies, PLAYER..=PLAYER, |enemy, _| {
    ///         health[enemy] -= 1;
    ///         Fate::Remove
    ///     });
    /// }
    /// assert_eq!((health, field.bullet_count()), ([3, 2], 0));
    /// # Ok::<(), seaglow::Error>(())
    /// ```
    #[inline]
    pub fn edit_touching(
        &mut self,
        circles: impl IntoIterator<Item = ([f32; 2], f32)>,
        tags: impl RangeBounds<u32>,
        mut decide: impl FnMut(usize, Bullet) -> Fate,
    ) {
        let circles = circles.into_iter().map(|(center, radius)| (point(center), length(radius)));
        self.0.edit_touching(circles, tags, |program, circle, bullet| {
            Fate::of(Bullet::new(bullet, program), |bullet| decide(circle, bullet))
        });
    }

    /// Removes each bullet and laser that has touched a circle in the last tick, warnings included, and returns how many
    /// there were.
    pub fn clear_circle(&mut self, center: [f32; 2], radius: f32) -> usize {
        let before = self.bullet_count();
        self.0.clear_circle(point(center), length(radius));
        before - self.bullet_count()
    }

    /// Removes every bullet and laser, and each unit that was fired. Emitters and their carriers go on.
    pub fn clear_all(&mut self) {
        self.0.clear_all();
    }
}
