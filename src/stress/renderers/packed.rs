//! The game's own way: one buffer of 8-byte instances, without those that would not be seen.

use crate::render::{Atlas, Camera, Culler, Culling, Drawn, Sight, SpriteStyle, Sprites, gpu};
use crate::sim::Instance;
use crate::stress::flat;

pub struct Packed {
    sprites: Sprites,
    culler: Culler,
    seen: Vec<Instance>,
}

impl Default for Packed {
    fn default() -> Self {
        Self { sprites: Sprites::default(), culler: Culler::new(gpu::is_software()), seen: Vec::new() }
    }
}

impl Packed {
    pub fn upload(&mut self, picture: &[Instance], camera: &Camera, sprite_size: Option<f32>) {
        let atlas = Atlas::built_in();
        let sight = Sight {
            silhouettes: atlas.silhouettes(),
            raster: camera.raster(sprite_size),
            grid: flat::grid(),
            culling: Culling::WhileItPays,
        };
        let copy =
            |first: usize, part: &mut [Instance]| part.copy_from_slice(&picture[first..][..part.len()]);
        self.culler.gather(Some(sight), picture.len(), &copy, &mut self.seen, 0);
        self.sprites.upload(&self.seen);
    }

    pub fn draw(&self, atlas: &Atlas, camera: &Camera, style: SpriteStyle) -> Drawn {
        self.sprites.draw_flat(atlas, camera, flat::grid(), style)
    }
}
