//! Instances in a texture, for a driver with no GPU.
//!
//! Such a driver shades many vertices at once, but only within one instance. So it is given many quads an instance, each
//! of which fetches its own two texels.

use macroquad::miniquad::{BufferId, FilterMode, TextureId, TextureParams};

use super::gpu::{self, StreamBuffer, with_gl};
use crate::sim::Instance;

/// One instance of the draw has so many quads.
pub const QUADS: usize = 256;
/// Every such driver takes a texture of this side, which then holds 33 million sprites. Mesa's holds twice as many.
pub const WIDTH: usize = 8_192;
const PER_ROW: usize = WIDTH / 2;

pub struct InstanceTexture {
    texture: TextureId,
    rows: usize,
    /// For each instance of the draw, this has the texture coordinates of its first texel.
    starts: StreamBuffer<[f32; 2]>,
}

impl InstanceTexture {
    pub fn with_rows(rows: usize) -> Self {
        let params = TextureParams {
            width: WIDTH as u32,
            height: rows as u32,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..TextureParams::default()
        };
        let start = |first: usize| {
            [
                ((2 * (first % PER_ROW)) as f32 + 0.5) / WIDTH as f32,
                ((first / PER_ROW) as f32 + 0.5) / rows as f32,
            ]
        };
        let mut starts = StreamBuffer::default();
        starts.upload(&Vec::from_iter((0..rows * PER_ROW).step_by(QUADS).map(start)));
        Self { texture: with_gl(|gl| gl.new_render_texture(params)), rows, starts }
    }

    pub fn upload(&mut self, instances: &[Instance]) {
        if instances.len() > self.rows * PER_ROW {
            *self = Self::with_rows(instances.len().div_ceil(PER_ROW).next_power_of_two());
        }
        let (whole_rows, rest) = instances.as_chunks::<PER_ROW>();
        // The last instance of the draw is filled up with hidden sprites.
        let mut last_row = rest.to_vec();
        last_row.resize(rest.len().next_multiple_of(QUADS), Instance::default());
        self.write(0, PER_ROW, whole_rows.as_flattened());
        self.write(whole_rows.len(), last_row.len(), &last_row);
    }

    fn write(&self, top: usize, per_row: usize, instances: &[Instance]) {
        if !instances.is_empty() {
            let [top, width, height] = [top, 2 * per_row, instances.len() / per_row].map(|n| n as i32);
            with_gl(|gl| {
                gl.texture_update_part(self.texture, 0, top, width, height, bytemuck::cast_slice(instances))
            });
        }
    }

    pub fn texture(&self) -> TextureId {
        self.texture
    }

    pub fn starts(&self) -> BufferId {
        self.starts.id()
    }
}

impl Drop for InstanceTexture {
    fn drop(&mut self) {
        with_gl(|gl| {
            gl.delete_texture(self.texture);
            gpu::forget_bindings(gl);
        });
    }
}
