//! Light that is added over the whole field: flashes, and the fronts of bombs and Flares.

use macroquad::miniquad::UniformType;

use super::batch::place;
use crate::level::catalogue::Color;
use crate::math::{Point, Tick};
use crate::render::gpu::{self, Program, Spec};
use crate::render::palette::{ACCENT, GOLD};
use crate::render::{Camera, Palette};
use crate::sim::Game;
use crate::sim::world::Front;

#[derive(Clone, Copy, Default)]
pub struct Ripple {
    /// Its x, y, radius and strength.
    pub ring: [f32; 4],
    half_size: [f32; 2],
    tint: u32,
}

impl Ripple {
    /// The ship's shockwave and its Flare, while any of them can be seen.
    pub fn of(game: &Game, lag: f32) -> impl Iterator<Item = Self> {
        /// A front that ends within the field fades over its last so many.
        const FADE_TICKS: f32 = 14.0;
        let (ship, kind, tick) = (game.view().ship(), &game.level().rules().ship, game.level_tick());
        let half_diagonal = game.level().program().half_field.length() as f32;
        let fading =
            |began: Tick, ticks: Tick| ((ticks as f32 - (tick - began) as f32) / FADE_TICKS).min(1.0);
        let ripple = |[before, front]: [Front; 2], strength: f32, tint| {
            let centre = place(
                front.center,
                if front.center == ship.position { ship.velocity } else { Point::ZERO },
                lag,
            );
            let radius = (front.radius + (before.radius - front.radius) * f64::from(lag)) as f32;
            Self {
                ring: [centre.x, centre.y, radius, strength],
                half_size: front.half_size.map(|side| side.min(1e6) as f32),
                tint,
            }
        };
        let wave = ship.shockwave.map(|wave| {
            let fronts = [wave.began.max(tick - 1), tick].map(|tick| wave.front(game.level().rules(), tick));
            let spent = if fronts[1].half_size.iter().any(|side| side.is_finite()) {
                0.2
            } else {
                fronts[1].radius as f32 / (2.4 * half_diagonal)
            };
            let strength = fading(wave.began, kind.bomb.wave_ticks).min(1.0 - spent);
            ripple(fronts, strength, if wave.is_bomb { ACCENT } else { Color::Red as u32 })
        });
        let flare = ship.flare.map(|flare| {
            let fronts = [flare.began.max(tick - 1), tick].map(|tick| flare.front(kind, tick));
            ripple(fronts, fading(flare.began, kind.flare.ticks), GOLD)
        });
        wave.into_iter().chain(flare).filter(|ripple| ripple.ring[3] > 0.0)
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
                ("wave_box", UniformType::Float2, 1),
                ("flash", UniformType::Float3, 1),
                ("field", UniformType::Float2, 1),
            ],
            params: gpu::premultiplied(),
            ..Spec::default()
        }))
    }
}

impl Post {
    pub fn draw(&self, camera: &Camera, ripples: impl Iterator<Item = Ripple>, flash: [f32; 3]) {
        let flash = (flash != [0.0; 3]).then_some((Ripple::default(), flash));
        for (ripple, [red, green, blue]) in ripples.map(|ripple| (ripple, [0.0; 3])).chain(flash) {
            let Ripple { ring: [x, y, radius, strength], half_size: [across, along], tint } = ripple;
            let (color, field) = (Palette::Normal.color(tint), camera.field());
            let uniforms = [
                x, y, radius, strength, color.r, color.g, color.b, across, along, red, green, blue, field.x,
                field.y,
            ];
            self.0.draw(camera.viewport(), &[], &[], &uniforms, 1);
        }
    }
}
