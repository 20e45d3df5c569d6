//! The game's own way: one buffer of 8-byte instances, without those that would not be seen.

use crate::render::{Atlas, Camera, Crowd, Culler, Drawn, Sight, SpriteStyle, Sprites};
use crate::sim::Instance;
use crate::stress::flat;

#[derive(Default)]
pub struct Packed {
    sprites: Sprites,
    culler: Culler,
    seen: Vec<Instance>,
}

impl Packed {
    pub fn upload(&mut self, picture: &[Instance], camera: &Camera, sprite_size: Option<f32>) {
        let atlas = Atlas::built_in();
        let sight = Sight {
            silhouettes: atlas.silhouettes(),
            raster: camera.raster(sprite_size),
            seconds_per_sprite: self.sprites.timer.seconds_per_sprite(),
        };
        let copy =
            |first: usize, part: &mut [Instance]| part.copy_from_slice(&picture[first..][..part.len()]);
        let crowd = Crowd { grid: flat::grid(), count: picture.len(), packer: &copy };
        self.culler.gather(Some(sight), crowd, &mut self.seen, 0);
        self.sprites.upload(&self.seen);
    }

    pub fn draw(&self, atlas: &Atlas, camera: &Camera, style: SpriteStyle) -> Drawn {
        self.sprites.draw_flat(atlas, camera, flat::grid(), style)
    }
}
