//! Every sprite in one instanced draw of one quad.

use std::iter::Sum;

use bytemuck::{Pod, Zeroable};
use macroquad::math::{Mat4, Vec2, Vec3};
use macroquad::miniquad::{BufferId, PipelineParams, UniformType, VertexFormat};

use super::draw_timer::DrawTimer;
use super::gpu::{self, Program, Spec, StreamBuffer, Viewport};
use super::instance_texture::{self, InstanceTexture};
use super::{Atlas, Camera, Palette};
use crate::level::catalogue::SpriteId;
use crate::math::TICKS_PER_SECOND;
use crate::platform::time::timed;
use crate::sim::{Grid, Instance};

/// What all the sprites of a draw share.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteStyle {
    pub palette: Palette,
    /// The clock, in ticks, that turns spinning sprites.
    pub ticks: f32,
    /// Draws the longer side of every sprite at this many physical pixels.
    pub size: Option<f32>,
    pub boss: BossLight,
}

/// What falls on the creatures that bend, as it is round the boss.
#[derive(Clone, Copy, Debug, Default)]
pub struct BossLight {
    pub color: Vec3,
    /// This points to where the light is strongest, and is shorter the more evenly it comes from all sides.
    pub way: Vec2,
    /// The creature's ends trail by this share of its size.
    pub lean: f32,
}

/// What was asked of the driver.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawn {
    pub calls: u64,
    pub sprites: usize,
}

impl Sum for Drawn {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| Self {
            calls: sum.calls + more.calls,
            sprites: sum.sprites + more.sprites,
        })
    }
}

/// How a sprite meets those that were drawn before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    /// It is blended over them.
    Flat,
    /// The same, but a creature that bends does so. Scenes that have none are spared the test for one in each pixel.
    FlatWithCreatures,
    /// It is cut out along its edge, and hidden behind nearer ones. The vertex shader also sets `haze`.
    Solid,
}

/// Draws packed instances, in the way that the driver is quickest at.
pub struct Sprites {
    pub program: SpriteProgram,
    storage: Storage,
    /// The last upload had so many sprites, and took so many seconds.
    count: usize,
    pub upload_seconds: f64,
    pub timer: DrawTimer,
}

enum Storage {
    /// A GPU gets one quad an instance.
    Buffer(StreamBuffer<Instance>),
    Texture(InstanceTexture),
}

impl Default for Sprites {
    fn default() -> Self {
        Self::flat(Surface::Flat)
    }
}

impl Sprites {
    /// Draws a flat field, later sprites over earlier ones.
    pub fn flat(surface: Surface) -> Self {
        Self::new(include_str!("shaders/packed.vert"), surface)
    }

    /// `main` is the end of the vertex shader, and may use what `sprite.glsl` and `instance.glsl` declare.
    pub fn new(main: &str, surface: Surface) -> Self {
        let main = [include_str!("shaders/instance.glsl"), main].concat();
        let (program, storage) = if gpu::is_software() {
            let spec = Spec {
                vertex: &format!("#define TEXTURE_WIDTH {}.0\n{main}", instance_texture::WIDTH),
                textures: &["instances"],
                buffers: &[&[("start", VertexFormat::Float2)]],
                quads: instance_texture::QUADS as u16,
                ..Spec::default()
            };
            (SpriteProgram::new(spec, surface), Storage::Texture(InstanceTexture::with_rows(1)))
        } else {
            let attributes = [("steps", VertexFormat::Short2), ("bytes", VertexFormat::Byte4)];
            let spec = Spec { vertex: &main, buffers: &[&attributes], ..Spec::default() };
            (SpriteProgram::new(spec, surface), Storage::Buffer(StreamBuffer::default()))
        };
        Self { program, storage, count: 0, upload_seconds: 0.0, timer: DrawTimer::default() }
    }

    pub fn upload(&mut self, instances: &[Instance]) {
        self.count = instances.len();
        ((), self.upload_seconds) = timed(|| match &mut self.storage {
            Storage::Buffer(buffer) => buffer.upload(instances),
            Storage::Texture(texture) => texture.upload(instances),
        });
    }

    /// Draws what was last uploaded on a flat field, whose positions are in steps of `grid`.
    pub fn draw_flat(&self, atlas: &Atlas, camera: &Camera, grid: Grid, style: SpriteStyle) -> Drawn {
        let uniforms = self.program.uniforms(atlas, camera, style).with_own([[grid.step(); 4]; 2]);
        self.timer.watch(self.count, self.upload_seconds, || self.draw(atlas, camera.viewport(), &uniforms))
    }

    /// Draws what was last uploaded.
    pub fn draw(&self, atlas: &Atlas, viewport: Viewport, uniforms: &Uniforms) -> Drawn {
        match &self.storage {
            Storage::Buffer(buffer) => {
                self.program.draw(atlas, viewport, uniforms, &[buffer.id()], self.count)
            }
            Storage::Texture(texture) => {
                let [picture, table] = atlas.textures();
                let textures = [picture, table, texture.texture()];
                let instances = self.count.div_ceil(instance_texture::QUADS);
                let has_drawn =
                    self.program.program.draw(viewport, &[texture.starts()], &textures, uniforms, instances);
                Drawn { calls: has_drawn.into(), sprites: self.count }
            }
        }
    }
}

/// The sprite shaders, for any layout of attributes.
pub struct SpriteProgram {
    program: Program,
    /// What a bullet's warning is drawn with.
    halo: SpriteId,
}

impl SpriteProgram {
    /// `own` has the buffers, any further textures, and the end of the vertex shader, which may use what `sprite.glsl` declares.
    pub fn new(own: Spec, surface: Surface) -> Self {
        let (defines, params) = match surface {
            Surface::Flat => ("", gpu::premultiplied()),
            Surface::FlatWithCreatures => ("#define CREATURES\n", gpu::premultiplied()),
            Surface::Solid => {
                let depth_test = macroquad::miniquad::Comparison::LessOrEqual;
                (
                    "#define CUT_OUT\n",
                    PipelineParams { depth_test, depth_write: true, ..PipelineParams::default() },
                )
            }
        };
        let program = Program::new(&Spec {
            vertex: &[defines, include_str!("shaders/sprite.glsl"), own.vertex].concat(),
            fragment: &[
                defines,
                include_str!("shaders/tint.glsl"),
                include_str!("shaders/creature.glsl"),
                include_str!("shaders/sprite.frag"),
            ]
            .concat(),
            textures: &[&["picture", "table"], own.textures].concat(),
            uniforms: Uniforms::LAYOUT,
            params,
            ..own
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
            glow: style.boss.color.extend(style.ticks / TICKS_PER_SECOND as f32).into(),
            poise: style.boss.way.extend(style.boss.lean).into(),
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
    ) -> Drawn {
        Drawn {
            calls: self.program.draw(viewport, buffers, &atlas.textures(), uniforms, count).into(),
            sprites: count,
        }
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
    glow: [f32; 4],
    poise: [f32; 3],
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
        ("glow", UniformType::Float4, 1),
        ("poise", UniformType::Float3, 1),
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
