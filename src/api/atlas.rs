//! The one picture that holds a level's sprites, for a host's own renderer.

use std::fmt;

use super::look::Look;
use crate::level::Level;
use crate::level::atlas::{self, Layout};
use crate::level::catalogue::{Facing, SpriteId};
use crate::level::image::Image;
use crate::sim::Sprite;

/// A spinning sprite turns once in so many. `sprite.glsl` has the same.
const SPIN_TICKS: u32 = 150;

/// One picture that holds every sprite of a level and of its ship. Make it once, and upload it as a texture.
pub struct Atlas {
    level: Level,
    layout: Layout,
    picture: Image,
}

/// How to draw one look from an [`Atlas`]: a rectangle about the thing's position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Left, top, width and height in the atlas, in pixels.
    pub source: [u32; 4],
    /// Width and height in field units.
    pub size: [f32; 2],
    /// Degrees clockwise about its centre.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// A tinted sprite is painted in red, white and black, and its red stands for this colour.
    ///
    /// With parts from 0 to 1, each of a pixel's three becomes `green + tint * (red - green)`.
    pub tint: Option<[u8; 3]>,
}

impl Atlas {
    /// The atlas holds the sprites of the ship that the level is flown with. For another, pass [`Game::level`](crate::Game::level).
    pub fn new(level: &Level) -> Self {
        let (layout, picture) = atlas::pack(&level.program().sprites, &level.program().sheets);
        Self { level: level.clone(), layout, picture }
    }

    /// Width and height in pixels. Neither is over 4,096.
    pub fn size(&self) -> [u32; 2] {
        [self.picture.width, self.picture.height]
    }

    /// Red, green, blue and alpha, row by row from the top. Alpha is premultiplied, and is 0 where a sprite only adds light.
    pub fn pixels(&self) -> &[u8] {
        self.picture.pixels.as_flattened()
    }

    /// How to draw a [look](Look::bits) in `tick`, which times animation. It is `None` for one that draws nothing.
    pub fn quad(&self, look: u32, tick: u32) -> Option<Quad> {
        let sprite = Sprite(look);
        let program = self.level.program();
        let id = usize::from(Some(program.looks.sprite(sprite.look())).filter(|&id| id != SpriteId::NONE)?.0);
        let info = self.layout.sprites.get(id)?;
        let frames = &self.layout.frames[id];
        let frame = match info.frame_ticks {
            Some(ticks) => (tick / u32::from(ticks)) as usize % frames.len(),
            None => sprite.phase() as usize * frames.len() / Sprite::PHASES as usize,
        };
        let source @ [.., width, height] = frames[frame].map(|pixels| pixels as u32);
        let rotation = match info.facing {
            Facing::Upright => 0.0,
            Facing::Heading => sprite.direction(),
            Facing::Spin => sprite.direction() + 360.0 * (tick % SPIN_TICKS) as f32 / SPIN_TICKS as f32,
        };
        Some(Quad {
            source,
            size: [width, height].map(|pixels| pixels as f32 / info.density * sprite.scale()),
            rotation,
            opacity: 1.0 - sprite.fade() as f32 / 8.0,
            tint: info.tinted.then(|| Look { sprite, program }.color()),
        })
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Atlas").field("size", &self.size()).finish_non_exhaustive()
    }
}
