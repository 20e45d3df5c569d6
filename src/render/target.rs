//! Textures to draw into.

use macroquad::math::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, PassAction, RawId, RenderPass, RenderingBackend, TextureId, TextureParams,
    gl,
};

use super::gpu::{Viewport, forget_bindings, with_gl};

pub struct Target {
    pass: RenderPass,
    texture: TextureId,
    size: UVec2,
}

impl Target {
    /// Eight bits a channel.
    pub fn new(size: UVec2) -> Self {
        with_gl(|gl| {
            let params = TextureParams { width: size.x, height: size.y, ..TextureParams::default() };
            let texture = gl.new_render_texture(params);
            Self { pass: gl.new_render_pass(texture, None), texture, size }
        })
    }

    /// Four 32-bit floats a pixel, if the driver can draw into those.
    pub fn float(size: UVec2) -> Option<Self> {
        let target = Self::new(size);
        with_gl(|gl| target.turn_to_floats(gl)).then_some(target)
    }

    /// miniquad offers only 16-bit floats, in which a position moves in steps of a quarter of a unit.
    fn turn_to_floats(&self, context: &mut dyn RenderingBackend) -> bool {
        context.texture_set_filter(self.texture, FilterMode::Nearest, MipmapFilterMode::None);
        forget_bindings(context);
        let [width, height] = self.size.as_ivec2().into();
        // SAFETY: the texture is ours, GL is given no memory to read, and the binding is put back.
        unsafe {
            #[allow(irrefutable_let_patterns, reason = "Apple's systems have a second kind")]
            let RawId::OpenGl(name) = context.texture_raw_id(self.texture) else { return false };
            let (kind, format, no_pixels) = (gl::GL_TEXTURE_2D, gl::GL_RGBA32F as i32, std::ptr::null());
            gl::glBindTexture(kind, name);
            gl::glTexImage2D(kind, 0, format, width, height, 0, gl::GL_RGBA, gl::GL_FLOAT, no_pixels);
            gl::glBindTexture(kind, 0);
        }
        context.begin_pass(Some(self.pass), PassAction::Nothing);
        // SAFETY: it only asks about the framebuffer that was just bound.
        let status = unsafe { gl::glCheckFramebufferStatus(gl::GL_FRAMEBUFFER) };
        context.end_render_pass();
        status == gl::GL_FRAMEBUFFER_COMPLETE
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn texture(&self) -> TextureId {
        self.texture
    }

    /// All of it.
    pub fn viewport(&self) -> Viewport {
        Viewport { pass: Some(self.pass), pixels: [0, 0, self.size.x as i32, self.size.y as i32] }
    }

    /// Replaces every pixel. Not for a float target.
    pub fn write(&self, pixels: &[[u8; 4]]) {
        with_gl(|gl| gl.texture_update(self.texture, pixels.as_flattened()));
    }

    /// Red, green and blue, row by row from the top. Not for a float target.
    pub fn read(&self) -> Vec<[u8; 3]> {
        let mut pixels = vec![[0u8; 4]; self.size.element_product() as usize];
        with_gl(|gl| gl.texture_read_pixels(self.texture, pixels.as_flattened_mut()));
        let from_top = pixels.chunks_exact(self.size.x as usize).rev().flatten();
        from_top.map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        with_gl(|gl| {
            gl.delete_render_pass(self.pass);
            forget_bindings(gl);
        });
    }
}
