//! Light that is added over the whole field: flashes, and the front of a bomb's wave.

use macroquad::miniquad::UniformType;

use super::batch::units;
use crate::level::catalogue::Color;
use crate::render::gpu::{self, Program, Spec};
use crate::render::{Camera, Palette};
use crate::sim::Game;

#[derive(Clone, Copy)]
pub struct Ripple {
    /// Its x, y, radius and strength.
    pub ring: [f32; 4],
    tint: u32,
}

impl Ripple {
    /// The ship's, while any of it can be seen.
    pub fn of(game: &Game, lag: f32) -> Option<Self> {
        let (wave, level) = (game.view().ship().shockwave?, game.level());
        let radius = wave.radius(level.rules(), game.level_tick()) as f32
            - lag * level.rules().ship.bomb.wave_speed as f32;
        let strength = 1.0 - radius / (2.4 * level.program().half_field.length() as f32);
        let (centre, tint) = (units(wave.center), if wave.is_bomb { Color::Cyan } else { Color::Red } as u32);
        (strength > 0.0).then_some(Self { ring: [centre.x, centre.y, radius, strength], tint })
    }
}

pub struct Post(Program);

impl Default for Post {
    fn default() -> Self {
        Self(Program::new(&Spec {
            fragment: include_str!("../shaders/post.frag"),
            uniforms: &[
                ("wave", UniformType::Float4, 1),
                ("wave_color", UniformType::Float3, 1),
                ("flash", UniformType::Float3, 1),
                ("field", UniformType::Float2, 1),
            ],
            params: gpu::premultiplied(),
            ..Spec::default()
        }))
    }
}

impl Post {
    pub fn draw(&self, camera: &Camera, wave: Option<Ripple>, flash: [f32; 3]) {
        if wave.is_some() || flash != [0.0; 3] {
            let Ripple { ring: [x, y, radius, strength], tint } =
                wave.unwrap_or(Ripple { ring: [0.0; 4], tint: 0 });
            let (color, [red, green, blue], field) = (Palette::Normal.color(tint), flash, camera.field());
            let uniforms =
                [x, y, radius, strength, color.r, color.g, color.b, red, green, blue, field.x, field.y];
            self.0.draw(camera.viewport(), &[], &[], &uniforms, 1);
        }
    }
}
