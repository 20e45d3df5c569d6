//! Gathers a frame's instances, from the back to the front.

use std::sync::LazyLock;

use macroquad::math::{DVec2, Vec2};

use crate::level::catalogue::{Color, SpriteId};
use crate::math::{Point, Tick, angle_of};
use crate::sim::{Grid, Instance, Sprite};

pub struct Batch<'a> {
    pub instances: &'a mut Vec<Instance>,
    pub grid: Grid,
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
        units(position) - units(velocity) * self.lag
    }

    pub fn add(&mut self, sprite: Sprite, at: Vec2) {
        self.instances.push(self.grid.instance(Point::new(at.x.into(), at.y.into()), sprite));
    }

    /// Not for a bullet's sprite, which blooms as it fades.
    pub fn add_faded(&mut self, sprite: Sprite, at: Vec2, scale: f32, opacity: f32) {
        let fade = ((1.0 - opacity) * 8.0).round() as u32;
        if fade < 8 {
            self.add(sprite.with_scale(scale.into()).with_fade(fade), at);
        }
    }
}

pub fn units(point: Point) -> Vec2 {
    DVec2::from(point.units()).as_vec2()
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

art!(ship drone shot lance core focus power pearl glint life bomb spark halo shock burst sigil beam streak);
