//! A level's own background: pictures that scroll.

use macroquad::miniquad::{MipmapFilterMode, TextureId, UniformType};

use super::gpu::{self, Program, Spec, with_gl};
use super::{Camera, Scenery};
use crate::level::media::BackgroundLayer;
use crate::math::TICKS_PER_SECOND;

pub struct Layers {
    painter: Program,
    /// Back to front.
    all: Vec<Layer>,
}

struct Layer {
    texture: TextureId,
    /// Its height over its width.
    shape: f32,
    speed: [f64; 2],
}

impl Layers {
    /// `None` if there are none.
    pub fn new(layers: &[BackgroundLayer]) -> Option<Self> {
        let upload = |BackgroundLayer { image, speed }: &BackgroundLayer| Layer {
            texture: gpu::upload(image, MipmapFilterMode::None),
            shape: image.height as f32 / image.width as f32,
            speed: *speed,
        };
        let spec = Spec {
            fragment: include_str!("shaders/layer.frag"),
            textures: &["picture"],
            uniforms: &[("layer", UniformType::Float3, 1), ("scrolled", UniformType::Float2, 1)],
            params: gpu::premultiplied(),
            ..Spec::default()
        };
        (!layers.is_empty())
            .then(|| Self { painter: Program::new(&spec), all: layers.iter().map(upload).collect() })
    }

    /// Covers the camera's field. Each picture is as wide as that, and repeats both ways.
    pub fn draw(&self, camera: &Camera, scenery: Scenery) {
        let (field, ticks) = (camera.field(), scenery.seconds * f64::from(TICKS_PER_SECOND));
        for (index, layer) in self.all.iter().enumerate() {
            let height = field.x * layer.shape;
            let scrolled =
                |axis: usize, side: f32| (ticks * layer.speed[axis] / f64::from(side)).rem_euclid(1.0) as f32;
            let uniforms = [
                field.y / height,
                1.0 - scenery.dimming,
                (index == 0).into(),
                scrolled(0, field.x),
                scrolled(1, height),
            ];
            self.painter.draw(camera.viewport(), &[], &[layer.texture], &uniforms, 1);
        }
    }
}

impl Drop for Layers {
    fn drop(&mut self) {
        with_gl(|gl| {
            self.all.iter().for_each(|layer| gl.delete_texture(layer.texture));
            gpu::forget_bindings(gl);
        });
    }
}
