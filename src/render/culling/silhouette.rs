//! How much of each bullet's picture is opaque, as measured from the atlas.

use glam::{UVec2, Vec2, vec2};

use crate::level::atlas::{AtlasRect, Layout};
use crate::level::catalogue::{Facing, Role, SpriteInfo};
use crate::level::image::Image;
use crate::level::looks::{Look, Looks};

/// The sprite shader samples this many mip levels.
const LEVELS: usize = 3;
/// A pixel with this alpha counts as opaque. What lies under it could change it by a tenth at most.
const OPAQUE: f32 = 0.9 * 255.0;
/// A larger frame is a portrait or a boss, and never one of a crowd.
const LONGEST_SIDE: usize = 256;

/// What holds for all the frames of one sprite, however it is turned. Lengths are in pixels of the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Silhouette {
    /// The quad has this size.
    pub size: Vec2,
    /// The picture is opaque within this radius of its centre, in each mip level.
    cores: [f32; LEVELS],
    /// A field unit holds this many pixels.
    pub density: f32,
    pub is_upright: bool,
}

impl Silhouette {
    /// Returns `None` for a sprite that is not a bullet's, or whose frames differ in size.
    fn measure(sprite: &SpriteInfo, frames: &[AtlasRect], atlas: &Image) -> Option<Self> {
        let [.., width, height] = frames[0];
        let is_bullet =
            matches!(sprite.role, Role::Bullet | Role::Sheet) && width.max(height) <= LONGEST_SIDE;
        let is_even = frames.iter().all(|frame| frame[2..] == [width, height]);
        ((is_bullet || width == 0) && is_even).then(|| Self {
            size: vec2(width as f32, height as f32),
            cores: frames
                .iter()
                .map(|&frame| cores(frame, atlas))
                .fold([f32::MAX; LEVELS], |least, cores| {
                    std::array::from_fn(|level| least[level].min(cores[level]))
                }),
            density: sprite.density,
            is_upright: sprite.facing == Facing::Upright,
        })
    }

    /// Returns the radius of the opaque core on the screen, when a pixel of the atlas takes `zoom` pixels there.
    pub fn core(&self, zoom: f32) -> f32 {
        // This is the level that `sprite.glsl` asks for, or the blurrier one where a driver could take either.
        let level = (0.1 - zoom.log2()) as usize;
        self.cores[level.min(LEVELS - 1)] * zoom
    }
}

/// Measures one frame in each mip level.
fn cores([left, top, width, height]: AtlasRect, atlas: &Image) -> [f32; LEVELS] {
    // A mip level's pixels are aligned with the atlas, and not with the frame.
    const COARSEST: u32 = 1 << (LEVELS - 1);
    let frame_corner = UVec2::new(left as u32, top as u32);
    let frame_size = UVec2::new(width as u32, height as u32);
    let corner = frame_corner / COARSEST * COARSEST;
    let size = (frame_corner + frame_size + COARSEST - 1) / COARSEST * COARSEST - corner;
    if size.min_element() == 0 {
        return [0.0; LEVELS];
    }
    let rows = atlas.rows().skip(corner.y as usize).take(size.y as usize);
    let pixels = rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]).copied().collect();
    let mut picture = Image { width: size.x, height: size.y, pixels };
    let center = (frame_corner - corner).as_vec2() + frame_size.as_vec2() / 2.0;
    std::array::from_fn(|level| {
        let side = (1 << level) as f32;
        let mut core = (frame_size.min_element() as f32 - side) / 2.0;
        for (y, row) in picture.rows().enumerate() {
            for (x, alpha) in row.iter().map(|pixel| f32::from(pixel[3])).enumerate() {
                if alpha < OPAQUE {
                    // The filter blends this pixel with its inner neighbour, so the core ends between the two.
                    let distance = center.distance((vec2(x as f32, y as f32) + 0.5) * side);
                    core = core.min(distance - side * (OPAQUE - alpha) / (255.0 - alpha));
                }
            }
        }
        picture = picture.halved();
        core.max(0.0)
    })
}

/// The silhouettes of one atlas.
pub struct Silhouettes {
    /// A sprite that has none is always drawn, and hides nothing.
    pub by_sprite: Vec<Option<Silhouette>>,
    pub sprite_of_look: [u16; Look::COUNT],
}

impl Silhouettes {
    pub fn measure(layout: &Layout, atlas: &Image, looks: &Looks) -> Self {
        let sprites = layout.sprites.iter().zip(&layout.frames);
        let sprite_of = |look| looks.sprite(Look(look as u16)).0;
        Self {
            by_sprite: sprites.map(|(sprite, frames)| Silhouette::measure(sprite, frames, atlas)).collect(),
            // A number that is not in use stands for the first sprite, which has no picture.
            sprite_of_look: std::array::from_fn(sprite_of)
                .map(|sprite| if usize::from(sprite) < layout.sprites.len() { sprite } else { 0 }),
        }
    }
}
