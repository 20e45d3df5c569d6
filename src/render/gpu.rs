//! The little of miniquad that the passes share: programs that draw instances of a quad, and buffers.

use std::ffi::CStr;
use std::marker::PhantomData;

use bytemuck::Pod;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, MipmapFilterMode, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderId,
    ShaderMeta, ShaderSource, TextureId, TextureParams, UniformBlockLayout, UniformDesc, UniformType,
    UniformsSource, VertexAttribute, VertexFormat, VertexStep, gl,
};
use macroquad::window::get_internal_gl;

use crate::level::image::Image;

/// Starts every shader. `mediump` would make Mesa's software renderer three times slower.
///
/// Some of AMD's drivers for Windows are reported to refuse a precision for samplers, and no driver there needs one.
pub const PRELUDE: &str = match cfg!(windows) {
    true => "#version 100\nprecision highp float;\n",
    false => "#version 100\nprecision highp float;\nprecision highp sampler2D;\n",
};

/// Lends miniquad's context. `work` must call neither macroquad nor this.
pub fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: the borrow ends with `work`, which takes no other.
    work(unsafe { get_internal_gl() }.quad_context)
}

/// Waits until all that has been asked for is drawn, for timing.
pub fn finish() {
    flush();
    // SAFETY: `flush` has checked that this is the window's thread.
    unsafe { gl::glFinish() }
}

/// Has the GPU start on all that has been asked for, without waiting for it.
pub fn submit() {
    flush();
    // SAFETY: `flush` has checked that this is the window's thread.
    unsafe { gl::glFlush() }
}

/// What the driver calls the GPU.
pub fn name() -> String {
    const GL_RENDERER: u32 = 0x1F01;
    // SAFETY: with a context, GL answers this with a string that ends in a zero and that it keeps.
    with_gl(|_| unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) }.to_string_lossy().into_owned())
}

/// Whether the driver draws on the CPU.
pub fn is_software() -> bool {
    let name = name();
    ["llvmpipe", "softpipe", "SwiftShader"].iter().any(|driver| name.contains(driver))
}

/// Draws what macroquad has batched, so that it lies under what comes next.
fn flush() {
    // SAFETY: no other borrow of the context is held.
    unsafe { get_internal_gl() }.flush();
}

/// Makes miniquad forget which textures it has bound, since GL reuses the name of a deleted one.
pub fn forget_bindings(gl: &mut dyn RenderingBackend) {
    gl.commit_frame();
}

/// Blends premultiplied colours: an alpha of 1 covers what is behind, and an alpha of 0 adds light to it.
pub fn premultiplied() -> PipelineParams {
    let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let blend = BlendState::new(Equation::Add, BlendFactor::One, behind);
    PipelineParams { color_blend: Some(blend), ..PipelineParams::default() }
}

/// Where a draw lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// `None` for the window.
    pub pass: Option<RenderPass>,
    /// Left, bottom, width and height, in physical pixels.
    pub pixels: [i32; 4],
}

pub struct Spec<'a> {
    /// Both come after [`PRELUDE`]. The vertex shader's `corner` is ±1 in x and y, and the quad's number in z.
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub textures: &'a [&'a str],
    /// Names, types and lengths, in the order of the fields of what [`Program::draw`] is given.
    pub uniforms: &'a [(&'a str, UniformType, usize)],
    /// For each buffer, the attributes of an instance.
    pub buffers: &'a [&'a [(&'static str, VertexFormat)]],
    /// In one instance.
    pub quads: u16,
    /// Only the triangle of each quad that has the corners (-1, -1), (1, -1) and (1, 1) is drawn.
    pub is_halved: bool,
    pub params: PipelineParams,
}

impl Default for Spec<'_> {
    /// Fills the viewport once. The fragment shader's `spot` runs from 0 to 1, rightwards and upwards.
    fn default() -> Self {
        let vertex = include_str!("shaders/fill.vert");
        let params = PipelineParams::default();
        Self {
            vertex,
            fragment: "",
            textures: &[],
            uniforms: &[],
            buffers: &[],
            quads: 1,
            is_halved: false,
            params,
        }
    }
}

/// A pair of shaders, and the quads that they draw.
pub struct Program {
    shader: ShaderId,
    pipeline: Pipeline,
    corners: BufferId,
    indices: BufferId,
    index_count: i32,
}

impl Program {
    const MAX_BUFFERS: usize = 8;

    pub fn new(spec: &Spec) -> Self {
        let quad_corners =
            |quad| [[-1.0, -1.0, quad], [1.0, -1.0, quad], [1.0, 1.0, quad], [-1.0, 1.0, quad]];
        let corners: Vec<_> = (0..spec.quads).map(f32::from).flat_map(quad_corners).collect();
        let of_one = if spec.is_halved { &[0, 1, 2][..] } else { &[0, 1, 2, 0, 2, 3] };
        let indices: Vec<_> =
            (0..spec.quads).flat_map(|quad| of_one.iter().map(move |corner| quad * 4 + corner)).collect();
        with_gl(|gl| {
            let shader = compile(gl, spec);
            let fixed = BufferUsage::Immutable;
            Self {
                shader,
                pipeline: link(gl, spec, shader),
                corners: gl.new_buffer(BufferType::VertexBuffer, fixed, BufferSource::slice(&corners)),
                indices: gl.new_buffer(BufferType::IndexBuffer, fixed, BufferSource::slice(&indices)),
                index_count: indices.len() as i32,
            }
        })
    }

    /// Makes one draw call, or none if there is nothing to draw or nowhere to draw it. Returns whether it has made one.
    pub fn draw(
        &self,
        viewport: Viewport,
        buffers: &[BufferId],
        textures: &[TextureId],
        uniforms: &impl Pod,
        instances: usize,
    ) -> bool {
        let [left, bottom, width, height] = viewport.pixels;
        if instances == 0 || width <= 0 || height <= 0 {
            return false;
        }
        let mut bound = [self.corners; Self::MAX_BUFFERS];
        bound[1..=buffers.len()].copy_from_slice(buffers);
        flush();
        with_gl(|gl| {
            gl.begin_pass(viewport.pass, PassAction::Nothing);
            gl.apply_pipeline(&self.pipeline);
            gl.apply_viewport(left, bottom, width, height);
            gl.apply_bindings_from_slice(&bound, self.indices, textures);
            gl.apply_uniforms(UniformsSource::table(uniforms));
            gl.draw(0, self.index_count, instances as i32);
            gl.end_render_pass();
        });
        true
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        with_gl(|gl| {
            gl.delete_pipeline(self.pipeline);
            gl.delete_shader(self.shader);
            gl.delete_buffer(self.corners);
            gl.delete_buffer(self.indices);
        });
    }
}

fn compile(gl: &mut dyn RenderingBackend, spec: &Spec) -> ShaderId {
    let [vertex, fragment] = [spec.vertex, spec.fragment].map(|source| [PRELUDE, source].concat());
    let uniforms =
        spec.uniforms.iter().map(|&(name, kind, length)| UniformDesc::new(name, kind).array(length));
    let meta = ShaderMeta {
        images: spec.textures.iter().map(|&name| name.to_owned()).collect(),
        uniforms: UniformBlockLayout { uniforms: uniforms.collect() },
    };
    let shader = gl.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta);
    shader.unwrap_or_else(|error| panic!("the driver refuses a shader: {error}"))
}

fn link(gl: &mut dyn RenderingBackend, spec: &Spec, shader: ShaderId) -> Pipeline {
    let mut layouts = vec![BufferLayout::default()];
    let mut attributes = vec![VertexAttribute::new("corner", VertexFormat::Float3)];
    for &buffer in spec.buffers {
        let index = layouts.len();
        attributes.extend(buffer.iter().map(|&(name, form)| VertexAttribute::with_buffer(name, form, index)));
        layouts.push(BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() });
    }
    gl.new_pipeline(&layouts, &attributes, shader, spec.params)
}

/// Instances on the GPU, replaced whole in each frame. It grows to hold whatever it is given.
pub struct StreamBuffer<T> {
    /// The one that was last uploaded to, and a spare. They take turns, so that an upload never waits for a draw.
    buffers: [BufferId; 2],
    capacity: usize,
    count: usize,
    item: PhantomData<T>,
}

impl<T: Pod> StreamBuffer<T> {
    const FIRST_CAPACITY: usize = 1024;

    fn with_capacity(capacity: usize) -> Self {
        let buffer = |_| {
            with_gl(|gl| {
                gl.new_buffer(
                    BufferType::VertexBuffer,
                    BufferUsage::Stream,
                    BufferSource::empty::<T>(capacity),
                )
            })
        };
        Self { buffers: std::array::from_fn(buffer), capacity, count: 0, item: PhantomData }
    }

    pub fn upload(&mut self, items: &[T]) {
        if items.len() > self.capacity {
            *self = Self::with_capacity(items.len().next_power_of_two());
        }
        self.count = items.len();
        self.buffers.swap(0, 1);
        with_gl(|gl| gl.buffer_update(self.id(), BufferSource::slice(items)));
    }

    pub fn id(&self) -> BufferId {
        self.buffers[0]
    }

    /// How many were last uploaded.
    pub fn count(&self) -> usize {
        self.count
    }
}

impl<T: Pod> Default for StreamBuffer<T> {
    fn default() -> Self {
        Self::with_capacity(Self::FIRST_CAPACITY)
    }
}

impl<T> Drop for StreamBuffer<T> {
    fn drop(&mut self) {
        with_gl(|gl| self.buffers.into_iter().for_each(|buffer| gl.delete_buffer(buffer)));
    }
}

/// Makes a texture of `image`, which is halved until this GPU takes it.
pub fn upload(image: &Image, mipmap_filter: MipmapFilterMode) -> TextureId {
    let mut most = 0;
    // SAFETY: The context is current on this thread, and this query writes one integer.
    with_gl(|_| unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut most) });
    if image.width.max(image.height) > most.max(1).cast_unsigned() {
        return upload(&image.halved(), mipmap_filter);
    }
    let params =
        TextureParams { width: image.width, height: image.height, mipmap_filter, ..Default::default() };
    with_gl(|gl| {
        let texture = gl.new_texture_from_data_and_format(image.pixels.as_flattened(), params);
        if mipmap_filter != MipmapFilterMode::None {
            gl.texture_generate_mipmaps(texture);
        }
        texture
    })
}
