//! What the author has clicked on, followed from tick to tick.

use macroquad::math::Vec2;

use crate::level::Level;
use crate::level::program::OriginId;
use crate::math::Tick;
use crate::render::ui::theme;
use crate::render::{FieldView, Gizmo};
use crate::replay::Move;
use crate::sim::{BulletView, Game};

/// How far from a hitbox a click still counts, in field units.
const REACH: f32 = 12.0;
/// Bullets of one emitter that are ringed, at most.
const MOST_RINGS: usize = 3_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// As it was in that tick.
    Bullet(BulletView, Tick),
    Emitter(OriginId),
    /// By its serial number.
    Unit(u64),
}

impl Selection {
    /// The nearest bullet or laser, or else unit, to a place in the field.
    pub fn at(game: &Game, place: Vec2) -> Option<Self> {
        let gap = |bullet: BulletView, distance: f32| (distance - bullet.hitbox.units() as f32, bullet);
        let bullets =
            game.view().bullets().map(|bullet| gap(bullet, Vec2::from(bullet.position).distance(place)));
        let lasers = game.view().lasers().map(|laser| {
            let stretches =
                laser.segments().map(|ends| distance_to(place, Vec2::from(ends[0]), Vec2::from(ends[1])));
            gap(laser.head, stretches.fold(f32::INFINITY, f32::min))
        });
        let nearest =
            bullets.chain(lasers).filter(|(gap, _)| *gap < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, bullet)| Self::Bullet(bullet, game.tick())).or_else(|| {
            let mut units = game.view().units().into_iter();
            let unit = units
                .rfind(|unit| Vec2::from(unit.position).distance(place) < unit.hitbox.units() as f32 + REACH);
            unit.map(|unit| Self::Unit(unit.serial))
        })
    }

    pub fn origin(self) -> Option<OriginId> {
        match self {
            Self::Bullet(BulletView { origin, .. }, _) | Self::Emitter(origin) => Some(origin),
            Self::Unit(_) => None,
        }
    }

    /// The same thing in a run that has been made again, perhaps of an edited level. A bullet gives way to its emitter.
    pub fn carried_over(self, old: &Level, new: &Level) -> Option<Self> {
        let Some(origin) = self.origin().map(usize::from) else { return Some(self) };
        let name = &old.program().origins[origin].name;
        let same_named =
            (0..=OriginId::MAX).zip(&new.program().origins).filter(|(_, other)| other.name == *name);
        same_named.map(|(id, _)| id).min_by_key(|&id| origin.abs_diff(usize::from(id))).map(Self::Emitter)
    }

    /// Finds a bullet again, a tick later or earlier. Once it is lost, its emitter stays selected.
    pub fn follow(&mut self, game: &Game) {
        let Self::Bullet(known, tick) = *self else { return };
        let mismatch = |bullet: BulletView| match i64::from(game.tick()) - i64::from(tick) {
            1 => Move::from(known).mismatch(bullet.into()),
            -1 => Move::from(bullet).mismatch(known.into()),
            _ => None,
        };
        let siblings = game.view().bullets().filter(|bullet| bullet.origin == known.origin);
        let found = siblings
            .filter_map(|bullet| Some((mismatch(bullet)?, bullet)))
            .min_by_key(|&(mismatch, _)| mismatch);
        *self = found.map_or(Self::Emitter(known.origin), |(_, bullet)| Self::Bullet(bullet, game.tick()));
    }

    pub fn outline(self, game: &Game, lag: f32, view: &mut FieldView) {
        let mut ring = |position, velocity, radius: f64, color| {
            view.add_gizmo(Gizmo::circle(
                Vec2::from(position) - Vec2::from(velocity) * lag,
                radius as f32,
                color,
            ));
        };
        match self {
            Self::Bullet(bullet, _) => {
                for gap in [8.0, 9.0] {
                    ring(bullet.position, bullet.velocity, bullet.hitbox.units() + gap, theme::text());
                }
            }
            Self::Emitter(origin) => {
                for bullet in game.view().bullets().filter(|bullet| bullet.origin == origin).take(MOST_RINGS)
                {
                    ring(bullet.position, bullet.velocity, bullet.hitbox.units() + 6.0, theme::accent());
                }
            }
            Self::Unit(serial) => {
                for unit in game.view().units().iter().filter(|unit| unit.serial == serial) {
                    ring(unit.position, unit.velocity, unit.hitbox.units() + 8.0, theme::text());
                }
            }
        }
    }
}

fn distance_to(place: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (place - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    place.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
