//! Thin outlines over the field, for hitboxes and paths.

use bytemuck::{Pod, Zeroable};
use macroquad::color::Color;
use macroquad::math::Vec2;
use macroquad::miniquad::{UniformType, VertexFormat};

use super::Camera;
use super::gpu::{self, Program, Spec, StreamBuffer};

/// The outline of all that is within a radius of a segment, in field units.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Gizmo {
    ends: [[f32; 2]; 2],
    radius: f32,
    color: [u8; 4],
}

impl Gizmo {
    pub fn capsule(from: Vec2, to: Vec2, radius: f32, color: Color) -> Self {
        Self { ends: [from.into(), to.into()], radius, color: color.into() }
    }

    pub fn line(from: Vec2, to: Vec2, color: Color) -> Self {
        Self::capsule(from, to, 0.0, color)
    }

    pub fn circle(centre: Vec2, radius: f32, color: Color) -> Self {
        Self::capsule(centre, centre, radius, color)
    }
}

/// Draws any number of gizmos in one call.
pub struct Gizmos {
    program: Program,
    instances: StreamBuffer<Gizmo>,
}

impl Default for Gizmos {
    fn default() -> Self {
        let program = Program::new(&Spec {
            vertex: include_str!("shaders/gizmo.vert"),
            fragment: include_str!("shaders/gizmo.frag"),
            uniforms: &[("projection", UniformType::Mat4, 1), ("pixels_per_unit", UniformType::Float1, 1)],
            buffers: &[&[
                ("ends", VertexFormat::Float4),
                ("radius", VertexFormat::Float1),
                ("color", VertexFormat::Byte4),
            ]],
            params: gpu::premultiplied(),
            ..Spec::default()
        });
        Self { program, instances: StreamBuffer::default() }
    }
}

impl Gizmos {
    pub fn draw(&mut self, camera: &Camera, gizmos: &[Gizmo]) {
        let mut uniforms = [camera.pixels_per_unit(); 17];
        camera.projection().write_cols_to_slice(&mut uniforms);
        self.instances.upload(gizmos);
        self.program.draw(camera.viewport(), &[self.instances.id()], &[], &uniforms, gizmos.len());
    }
}
