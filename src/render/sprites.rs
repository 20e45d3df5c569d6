//! Every sprite in one instanced draw of one quad.

use bytemuck::{Pod, Zeroable};
use macroquad::math::Mat4;
use macroquad::miniquad::{BufferId, PipelineParams, UniformType, VertexFormat};

use super::gpu::{self, Program, Spec, StreamBuffer, Viewport};
use super::{Atlas, Camera, Palette};
use crate::level::catalogue::SpriteId;
use crate::sim::{Grid, Instance};

/// What all the sprites of a draw share.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteStyle {
    pub palette: Palette,
    /// The clock, in ticks, that turns spinning sprites.
    pub ticks: f32,
    /// Draws the longer side of every sprite at this many physical pixels.
    pub size: Option<f32>,
}

/// Draws packed instances, later ones over earlier ones.
pub struct Sprites {
    program: SpriteProgram,
    instances: StreamBuffer<Instance>,
}

impl Default for Sprites {
    fn default() -> Self {
        let attributes = [("steps", VertexFormat::Short2), ("word", VertexFormat::Byte4)];
        let program = SpriteProgram::flat(include_str!("shaders/packed.vert"), &[&attributes]);
        Self { program, instances: StreamBuffer::default() }
    }
}

impl Sprites {
    pub fn upload(&mut self, instances: &[Instance]) {
        self.instances.upload(instances);
    }

    /// Draws what was last uploaded, whose positions are in steps of `grid`.
    pub fn draw(&self, atlas: &Atlas, camera: &Camera, grid: Grid, style: SpriteStyle) {
        let uniforms = self.program.uniforms(atlas, camera, style).with_own([[grid.step(); 4]; 2]);
        self.program.draw(
            atlas,
            camera.viewport(),
            &uniforms,
            &[self.instances.id()],
            self.instances.count(),
        );
    }

    /// Since it was made.
    pub fn draw_calls(&self) -> u64 {
        self.program.draw_calls()
    }
}

/// The sprite shaders, for any layout of attributes.
///
/// The caller writes the vertex shader's `main`, which may use all that `shaders/sprite.glsl` declares.
pub struct SpriteProgram {
    program: Program,
    /// What a bullet's warning is drawn with.
    halo: SpriteId,
}

type Buffers<'a> = &'a [&'a [(&'static str, VertexFormat)]];

impl SpriteProgram {
    /// Blends each sprite over those before it.
    pub fn flat(main: &str, buffers: Buffers) -> Self {
        Self::new(main, buffers, "", gpu::premultiplied())
    }

    /// Cuts each sprite out along its edge, and hides it behind nearer ones. `main` also sets `haze`.
    pub fn solid(main: &str, buffers: Buffers) -> Self {
        let depth_test = macroquad::miniquad::Comparison::LessOrEqual;
        let params = PipelineParams { depth_test, depth_write: true, ..PipelineParams::default() };
        Self::new(main, buffers, "#define CUT_OUT\n", params)
    }

    fn new(main: &str, buffers: Buffers, defines: &str, params: PipelineParams) -> Self {
        let program = Program::new(&Spec {
            vertex: &[include_str!("shaders/sprite.glsl"), main].concat(),
            fragment: &[defines, include_str!("shaders/tint.glsl"), include_str!("shaders/sprite.frag")]
                .concat(),
            textures: &["picture", "table"],
            uniforms: Uniforms::LAYOUT,
            buffers,
            params,
            ..Spec::default()
        });
        Self { program, halo: SpriteId::named("halo") }
    }

    pub fn uniforms(&self, atlas: &Atlas, camera: &Camera, style: SpriteStyle) -> Uniforms {
        let halo = atlas.source(self.halo, 0);
        Uniforms {
            projection: camera.projection().to_cols_array(),
            own: [[0.0; 4]; 2],
            palette: (style.palette as u8).into(),
            halo: [halo.x, halo.y, halo.w, halo.h],
            texel: atlas.size().recip().into(),
            pixels_per_unit: camera.pixels_per_unit(),
            fixed_size: style.size.map_or(0.0, |pixels| pixels / camera.pixels_per_unit()),
            ticks: style.ticks,
        }
    }

    /// One draw call, with one buffer for each list of attributes that the program was made with.
    pub fn draw(
        &self,
        atlas: &Atlas,
        viewport: Viewport,
        uniforms: &Uniforms,
        buffers: &[BufferId],
        count: usize,
    ) {
        self.program.draw(viewport, buffers, &atlas.textures(), uniforms, count);
    }

    /// Since it was made.
    pub fn draw_calls(&self) -> u64 {
        self.program.draw_calls()
    }
}

/// As `shaders/sprite.glsl` describes them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    projection: [f32; 16],
    own: [[f32; 4]; 2],
    palette: f32,
    halo: [f32; 4],
    texel: [f32; 2],
    pixels_per_unit: f32,
    fixed_size: f32,
    ticks: f32,
}

impl Uniforms {
    const LAYOUT: &[(&str, UniformType, usize)] = &[
        ("projection", UniformType::Mat4, 1),
        ("own", UniformType::Float4, 2),
        ("palette", UniformType::Float1, 1),
        ("halo", UniformType::Float4, 1),
        ("texel", UniformType::Float2, 1),
        ("pixels_per_unit", UniformType::Float1, 1),
        ("fixed_size", UniformType::Float1, 1),
        ("ticks", UniformType::Float1, 1),
    ];

    /// Values for the caller's part of the shader.
    pub fn with_own(self, own: [[f32; 4]; 2]) -> Self {
        Self { own, ..self }
    }

    /// In place of the camera's, as for a scene in 3D.
    pub fn with_projection(self, projection: Mat4) -> Self {
        Self { projection: projection.to_cols_array(), ..self }
    }
}
