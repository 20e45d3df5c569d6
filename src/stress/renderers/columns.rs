//! Uploads the world's own columns, with no packing: 12 bytes a sprite.

use macroquad::miniquad::VertexFormat;

use crate::render::gpu::{Spec, StreamBuffer};
use crate::render::{Atlas, Camera, Drawn, SpriteProgram, SpriteStyle, Surface};
use crate::sim::Sprite;
use crate::sim::world::components::Position;
use crate::stress::flat::FlatSimulation;

pub struct Columns {
    program: SpriteProgram,
    /// For each archetype, which so takes a draw call of its own.
    buffers: Vec<(StreamBuffer<Position>, StreamBuffer<Sprite>)>,
    used: usize,
}

impl Default for Columns {
    fn default() -> Self {
        let buffers: [&[_]; 2] = [&[("halves", VertexFormat::Short4)], &[("word", VertexFormat::Byte4)]];
        let spec =
            Spec { vertex: include_str!("../shaders/columns.vert"), buffers: &buffers, ..Spec::default() };
        Self { program: SpriteProgram::new(spec, Surface::Flat), buffers: Vec::new(), used: 0 }
    }
}

impl Columns {
    pub fn upload(&mut self, simulation: &impl FlatSimulation) {
        self.used = 0;
        simulation.for_each_column(&mut |positions, sprites| {
            if self.used == self.buffers.len() {
                self.buffers.push(Default::default());
            }
            self.buffers[self.used].0.upload(positions);
            self.buffers[self.used].1.upload(sprites);
            self.used += 1;
        });
    }

    pub fn draw(&self, atlas: &Atlas, camera: &Camera, style: SpriteStyle) -> Drawn {
        let uniforms = self.program.uniforms(atlas, camera, style);
        let draws = self.buffers[..self.used].iter().map(|(positions, sprites)| {
            self.program.draw(
                atlas,
                camera.viewport(),
                &uniforms,
                &[positions.id(), sprites.id()],
                positions.count(),
            )
        });
        draws.sum()
    }
}
