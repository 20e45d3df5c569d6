//! How much of each bullet's picture is opaque, as measured from the atlas.

use glam::{UVec2, Vec2, vec2};

use crate::level::atlas::{AtlasRect, Layout};
use crate::level::catalogue::{Facing, Role, SpriteInfo};
use crate::level::image::Image;
use crate::level::looks::{Look, Looks};

/// The sprite shader samples this many mip levels.
const LEVELS: usize = 3;
/// A pixel with this alpha counts as opaque, since in a crowd the edges of other sprites cover what it leaves.
///
/// This and [`FAINT`] trade speed for the error of the picture, which `tests/it/window/culling.rs` bounds.
const OPAQUE: f32 = 0.6 * 255.0;
/// A pixel with no channel above this is not reason enough to draw a sprite whose other pixels are hidden.
const FAINT: f32 = 0.35 * 255.0;
/// A larger frame is a portrait or a boss, and never one of a crowd.
const LONGEST_SIDE: usize = 256;

/// Two circles round the centre of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Radii {
    /// The picture is opaque within this one.
    pub core: f32,
    /// It is faint outside this one.
    pub rim: f32,
}

impl Radii {
    /// Returns the circles that hold for both pictures.
    fn with(self, other: Self) -> Self {
        Self { core: self.core.min(other.core), rim: self.rim.max(other.rim) }
    }
}

/// What holds for all the frames of one sprite, however it is turned. Lengths are in pixels of the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Silhouette {
    /// The quad has this size.
    pub size: Vec2,
    /// Each mip level has its own.
    radii: [Radii; LEVELS],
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
            radii: frames
                .iter()
                .map(|&frame| radii(frame, atlas))
                .reduce(|all, one| std::array::from_fn(|level| all[level].with(one[level])))
                .expect("a sprite has a frame"),
            density: sprite.density,
            is_upright: sprite.facing == Facing::Upright,
        })
    }

    /// Returns the circles on the screen, when a pixel of the atlas takes `zoom` pixels there.
    pub fn radii(&self, zoom: f32) -> Radii {
        // This is the level that `sprite.glsl` asks for, or the blurrier one where a driver could take either.
        let level = (0.1 - zoom.log2()) as usize;
        let Radii { core, rim } = self.radii[level.min(LEVELS - 1)];
        Radii { core: core * zoom, rim: rim * zoom }
    }
}

/// Measures one frame in each mip level.
fn radii([left, top, width, height]: AtlasRect, atlas: &Image) -> [Radii; LEVELS] {
    // A mip level's pixels are aligned with the atlas, and not with the frame.
    const COARSEST: u32 = 1 << (LEVELS - 1);
    let frame_corner = UVec2::new(left as u32, top as u32);
    let frame_size = UVec2::new(width as u32, height as u32);
    let corner = frame_corner / COARSEST * COARSEST;
    let size = (frame_corner + frame_size + COARSEST - 1) / COARSEST * COARSEST - corner;
    if size.min_element() == 0 {
        return Default::default();
    }
    let rows = atlas.rows().skip(corner.y as usize).take(size.y as usize);
    let pixels = rows.flat_map(|row| &row[corner.x as usize..][..size.x as usize]).copied().collect();
    let mut picture = Image { width: size.x, height: size.y, pixels };
    let center = (frame_corner - corner).as_vec2() + frame_size.as_vec2() / 2.0;
    std::array::from_fn(|level| {
        let side = (1 << level) as f32;
        let mut core = (frame_size.min_element() as f32 - side) / 2.0;
        let mut rim = 0f32;
        for (y, row) in picture.rows().enumerate() {
            for (x, pixel) in row.iter().enumerate() {
                let distance = center.distance((vec2(x as f32, y as f32) + 0.5) * side);
                let alpha = f32::from(pixel[3]);
                let light = pixel.map(f32::from).into_iter().fold(0.0, f32::max);
                // The filter blends a pixel with its neighbour, so each circle passes between the two.
                if alpha < OPAQUE {
                    core = core.min(distance - side * (OPAQUE - alpha) / (255.0 - alpha));
                }
                if light > FAINT {
                    rim = rim.max(distance + side * (light - FAINT) / light);
                }
            }
        }
        picture = picture.halved();
        Radii { core: core.max(0.0), rim }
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
