//! Gathers a frame's sprites, from the back to the front.

use std::sync::LazyLock;

use macroquad::math::{DVec2, Vec2};

use crate::level::Forward;
use crate::level::catalogue::{Color, SpriteId};
use crate::level::looks::Tint;
use crate::level::program::Program;
use crate::level::ship::ShipArt;
use crate::math::{Point, Tick, angle_of};
use crate::sim::systems::animation::TICKS_PER_PHASE;
use crate::sim::{Grid, Sprite};

pub struct Batch<'a> {
    /// Each with its place. They are packed once it is known how large a grid they need.
    pub sprites: &'a mut Vec<(Sprite, Vec2)>,
    pub program: &'a Program,
    /// How far outside the field the farthest of them lies.
    pub overhang: f32,
    /// The frame shows the game `lag` of a tick before the end of `tick`.
    pub tick: Tick,
    pub lag: f32,
}

impl Batch<'_> {
    /// In ticks.
    pub fn now(&self) -> f32 {
        self.tick as f32 - self.lag
    }

    /// Where a thing is drawn, given its last move.
    pub fn place(&self, position: Point, velocity: Point) -> Vec2 {
        place(position, velocity, self.lag)
    }

    /// It leaves out a sprite that is far outside the field and does not reach into it.
    pub fn add(&mut self, sprite: Sprite, at: Vec2) {
        let outside = (at.abs() - units(self.program.half_field)).max_element();
        let reach = || self.program.sprite_of(sprite.look()).reach() * sprite.scale() * Sprite::MOST_BLOOM;
        if outside <= Grid::USUAL_OVERHANG || outside <= reach() {
            self.overhang = self.overhang.max(outside);
            self.sprites.push((sprite, at));
        }
    }

    /// The same sprite in a tint that the level has it in.
    pub fn tinted(&self, sprite: Sprite, tint: Tint) -> Sprite {
        let looks = &self.program.looks;
        sprite.with_look(looks.of(looks.sprite(sprite.look()), tint))
    }

    /// One of the ship's sprites.
    pub fn of_ship(&self, sprite: SpriteId) -> Sprite {
        Sprite::of(self.program.looks.of(sprite, ShipArt::TINT)).with_phase(self.tick / TICKS_PER_PHASE)
    }

    /// Not for a bullet's sprite, which blooms as it fades.
    pub fn add_faded(&mut self, sprite: Sprite, at: Vec2, scale: f32, opacity: f32) {
        let fade = ((1.0 - opacity) * 8.0).round() as u32;
        if fade < 8 {
            self.add(sprite.with_scale(scale.into()).with_fade(fade), at);
        }
    }
}

/// Where a thing was `lag` of its last move ago.
pub fn place(position: Point, velocity: Point, lag: f32) -> Vec2 {
    units(position) - units(velocity) * lag
}

pub fn units(point: Point) -> Vec2 {
    DVec2::from(point.units()).as_vec2()
}

/// Returns the unit vector along which the ship faces.
pub fn ahead(forward: Forward) -> Vec2 {
    units(forward.to_field([0.0, -1.0].into()))
}

/// In degrees, as a sprite takes it.
pub fn heading(way: Vec2) -> f64 {
    angle_of(way.x.into(), way.y.into())
}

macro_rules! art {
    ($($name:ident)*) => {
        /// The sprites that the view adds of its own accord, in white.
        pub struct Art { $(pub $name: Sprite),* }

        pub static ART: LazyLock<Art> =
            LazyLock::new(|| Art { $($name: Sprite::new(SpriteId::named(stringify!($name)), Color::White)),* });
    };
}

art!(core focus power pearl glint life bomb spark halo shock burst sigil beam streak);
