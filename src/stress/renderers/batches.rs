//! The way of general engines: a 4×4 matrix for each instance, and a limit on the instances in a draw.

use bytemuck::{Pod, Zeroable};
use macroquad::math::Mat4;
use macroquad::miniquad::VertexFormat;

use crate::render::gpu::{Spec, StreamBuffer};
use crate::render::{Atlas, Camera, Drawn, SpriteProgram, SpriteStyle, Surface};
use crate::sim::{Instance, Sprite};
use crate::stress::flat;

const BATCH: usize = 1023;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Model {
    matrix: [f32; 16],
    sprite: Sprite,
}

pub struct Batches {
    program: SpriteProgram,
    models: Vec<Model>,
    buffer: StreamBuffer<Model>,
}

impl Default for Batches {
    fn default() -> Self {
        let attributes = [("model", VertexFormat::Mat4), ("word", VertexFormat::Byte4)];
        let spec = Spec {
            vertex: include_str!("../shaders/batches.vert"),
            buffers: &[&attributes],
            ..Spec::default()
        };
        let program = SpriteProgram::new(spec, Surface::Flat);
        Self { program, models: Vec::with_capacity(BATCH), buffer: StreamBuffer::default() }
    }
}

impl Batches {
    pub fn draw(
        &mut self,
        atlas: &Atlas,
        camera: &Camera,
        style: SpriteStyle,
        picture: &[Instance],
    ) -> Drawn {
        let uniforms = self.program.uniforms(atlas, camera, style);
        let draw_batch = |batch: &[Instance]| {
            self.models.clear();
            self.models.extend(batch.iter().map(|instance| Model {
                matrix: Mat4::from_translation(flat::place(instance).extend(0.0)).to_cols_array(),
                sprite: instance.sprite,
            }));
            self.buffer.upload(&self.models);
            self.program.draw(atlas, camera.viewport(), &uniforms, &[self.buffer.id()], batch.len())
        };
        picture.chunks(BATCH).map(draw_batch).sum()
    }
}
