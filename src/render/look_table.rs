//! The texture from which the sprite shaders learn all about each look. It has a column for each.
//!
//! | Rows | For each | Holds |
//! |---|---|---|
//! | 0 to 15 | Palette and fade | The tint, and whether it is taken |
//! | 16 to 31 | The same | The shares of light and of cover that are left, whether it flashes, and whether it bends |
//! | 32 | | `(16 - log2(density)) * 2048` in two bytes; the facing, plus 4 × the frames; whether it blooms, plus 2 × `frame_ticks` |
//! | 33 on | Frame, or without `frame_ticks` each phase | Left and top in one row, and width and height in the next, in two bytes each |

use super::Palette;
use crate::level::atlas::{AtlasRect, Layout};
use crate::level::catalogue::{Facing, Role, SpriteId, SpriteInfo};
use crate::level::looks::{FLASH, Look, Looks, Tint};
use crate::sim::Sprite;

/// A power of two, for WebGL 1.
pub const ROWS: usize = 128;
const FADES: u32 = 8;

pub fn build(layout: &Layout, looks: &Looks) -> Vec<[u8; 4]> {
    let mut table = vec![[0; 4]; Look::COUNT * ROWS];
    for column in 0..Look::COUNT {
        let (id, tint) = looks.parts(Look(column as u16));
        let id = usize::from(id.0);
        if let Some(sprite) = layout.sprites.get(id).filter(|_| id != usize::from(SpriteId::NONE.0)) {
            for (row, bytes) in cells_of(sprite, &layout.frames[id], looks, tint).enumerate() {
                table[row * Look::COUNT + column] = bytes;
            }
        }
    }
    table
}

/// One column, from the top.
fn cells_of(
    sprite: &SpriteInfo,
    frames: &[AtlasRect],
    looks: &Looks,
    tint: Tint,
) -> impl Iterator<Item = [u8; 4]> {
    let pair = |a: usize, b: usize| [a as u8, (a >> 8) as u8, b as u8, (b >> 8) as u8];
    let blooms = matches!(sprite.role, Role::Bullet | Role::Sheet) && tint != FLASH;
    let colors = [Palette::Normal, Palette::ColorBlind].map(|palette| palette.level_color(looks, tint));
    let shades = (0..2 * FADES).map(move |row| {
        let (color, fade) = (colors[(row / FADES) as usize], row % FADES);
        let (is_warning, cover) = (blooms && fade == Sprite::WARNING, 1.0 - fade as f32 / FADES as f32);
        // A new bullet is a flare of light that hardens.
        let light = match (is_warning, blooms) {
            (true, _) => 0.65,
            (_, true) => 1.0 - 0.065 * fade as f32,
            _ => cover,
        };
        [
            [color.r, color.g, color.b, (sprite.tinted || is_warning).into()],
            [light, cover, (tint == FLASH).into(), sprite.bends.into()],
        ]
        .map(|shares| shares.map(|share| (share * 255.0).round() as u8))
    });
    let facing = match sprite.facing {
        Facing::Upright => 0,
        Facing::Heading => 1,
        Facing::Spin => 2,
    };
    let pixel_size = ((16.0 - sprite.density.log2()) * 2048.0).round() as usize;
    let pace = usize::from(blooms) + 2 * usize::from(sprite.frame_ticks.unwrap_or(0));
    let traits = pair(pixel_size, (facing + 4 * frames.len()) | pace << 8);
    let shown = if sprite.frame_ticks.is_some() { frames.len() } else { Sprite::PHASES as usize };
    let places = (0..shown).flat_map(move |index| {
        let [left, top, width, height] = frames[index * frames.len() / shown];
        [pair(left, top), pair(width, height)]
    });
    shades
        .clone()
        .map(|[tint, _]| tint)
        .chain(shades.map(|[_, strength]| strength))
        .chain([traits])
        .chain(places)
}
