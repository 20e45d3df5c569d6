//! Particles that live on the GPU: a float texture holds each one's position and velocity.
//!
//! A row of the texture is born at once, so the CPU keeps only a colour and an age for each row.

use bytemuck::{Pod, Zeroable};
use macroquad::color::Color;
use macroquad::math::{Vec2, uvec2};
use macroquad::miniquad::{UniformType, VertexFormat};

use super::gpu::{self, Program, Spec, StreamBuffer, Viewport};
use super::{Camera, Target, backdrop};

/// Particles that start together.
#[derive(Clone, Copy, Debug)]
pub struct Emission {
    /// In field units.
    pub at: Vec2,
    /// Its alpha is the brightness.
    pub color: Color,
    /// Of the fastest, in units a tick. They leave in all directions.
    pub speed: f32,
    /// Ticks until the last has faded.
    pub life: f32,
    /// The oldest rows make way for them.
    pub rows: usize,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Row {
    color: [f32; 4],
    /// Its height in the texture, from 0 to 1.
    place: f32,
    age: f32,
    life: f32,
}

pub struct Particles {
    /// The present state, and the one before it.
    states: [Target; 2],
    rows: Vec<Row>,
    /// Rows emitted so far.
    emitted: usize,
    ticks: u32,
    emitter: Program,
    mover: Program,
    painter: Program,
    live: Vec<Row>,
    instances: StreamBuffer<Row>,
}

impl Particles {
    pub const MOST: usize = 4096 * 4096;

    /// Room for at least `count`, up to [`Self::MOST`], in a square. The error is a sentence for the user.
    pub fn new(count: usize) -> Result<Self, &'static str> {
        let columns = ((count.clamp(1, Self::MOST) as f64).sqrt().ceil() as u32).next_power_of_two();
        let size = uvec2(columns, (count.clamp(1, Self::MOST) as u32).div_ceil(columns));
        let state =
            || Target::float(size).ok_or("GPU particles need float render targets, which this driver lacks");
        let pass = |main: &str, textures, uniforms| {
            let fragment = &[backdrop::HELPERS, main].concat();
            Program::new(&Spec { fragment, textures, uniforms, ..Spec::default() })
        };
        Ok(Self {
            states: [state()?, state()?],
            rows: vec![Row::default(); size.y as usize],
            emitted: 0,
            ticks: 0,
            emitter: pass(
                include_str!("shaders/particle_emit.frag"),
                &[],
                &[("source", UniformType::Float4, 1)],
            ),
            mover: pass(
                include_str!("shaders/particle_move.frag"),
                &["state"],
                &[("seconds", UniformType::Float1, 1)],
            ),
            painter: painter(columns as u16),
            live: Vec::new(),
            instances: StreamBuffer::default(),
        })
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Particles in a row.
    pub fn columns(&self) -> usize {
        self.states[0].size().x as usize
    }

    /// Particles in the rows that have not faded.
    pub fn live(&self) -> usize {
        self.rows.iter().filter(|row| row.age < row.life).count() * self.columns()
    }

    pub fn clear(&mut self) {
        self.rows.fill(Row::default());
    }

    pub fn emit(&mut self, emission: Emission) {
        let Emission { at, color, speed, life, .. } = emission;
        let total = self.rows();
        let mut wanted = emission.rows.min(total);
        while wanted > 0 {
            let first = self.emitted % total;
            let count = wanted.min(total - first);
            for index in first..first + count {
                let place = (index as f32 + 0.5) / total as f32;
                self.rows[index] = Row { color: color.into(), place, age: 0.0, life };
            }
            let pixels = [0, first, self.columns(), count].map(|n| n as i32);
            let source = [at.x, at.y, speed, (self.emitted % 997) as f32];
            self.emitter.draw(Viewport { pixels, ..self.states[0].viewport() }, &[], &[], &source, 1);
            self.emitted += count;
            wanted -= count;
        }
    }

    /// Moves every particle by one tick.
    pub fn step(&mut self) {
        if self.live() == 0 {
            return;
        }
        self.rows.iter_mut().for_each(|row| row.age += 1.0);
        self.ticks += 1;
        self.states.swap(0, 1);
        let seconds = self.ticks as f32 / 60.0;
        self.mover.draw(self.states[0].viewport(), &[], &[self.states[1].texture()], &seconds, 1);
    }

    /// Adds their light in one draw call. `size` is in physical pixels, and `lag` in ticks behind the last step.
    pub fn draw(&mut self, camera: &Camera, size: f32, lag: f32) {
        self.live.clear();
        self.live.extend(self.rows.iter().filter(|row| row.age < row.life));
        self.instances.upload(&self.live);
        let mut uniforms = [0.0; 19];
        camera.projection().write_cols_to_slice(&mut uniforms);
        uniforms[16..].copy_from_slice(&[self.columns() as f32, size / 2.0 / camera.pixels_per_unit(), lag]);
        let state = [self.states[0].texture()];
        self.painter.draw(camera.viewport(), &[self.instances.id()], &state, &uniforms, self.live.len());
    }
}

/// An instance is a whole row, since GPUs draw few large instances faster than many small ones.
fn painter(columns: u16) -> Program {
    Program::new(&Spec {
        vertex: include_str!("shaders/particle.vert"),
        fragment: include_str!("shaders/particle.frag"),
        textures: &["state"],
        uniforms: &[
            ("projection", UniformType::Mat4, 1),
            ("columns", UniformType::Float1, 1),
            ("radius", UniformType::Float1, 1),
            ("lag", UniformType::Float1, 1),
        ],
        buffers: &[&[("color", VertexFormat::Float4), ("row", VertexFormat::Float3)]],
        quads: columns,
        is_halved: true,
        params: gpu::premultiplied(),
    })
}
