//! The atlas as the CPU sees it: its pixels, and where each frame lies in them.

use std::collections::BTreeMap;
use std::io::Cursor;

use etagere::{AtlasAllocator, size2};

use super::catalogue::{self, SpriteInfo};
use super::sheet::Sheet;

pub const WIDTH: usize = 2048;
/// That of `assets/atlas.png`.
const BUILT_IN_HEIGHT: usize = 3648;
/// Between frames, as in the built-in atlas: enough for two mip levels.
const GAP: usize = 8;

/// Left, top, width and height, in pixels. Its centre is the sprite's.
pub type Frame = [usize; 4];

pub struct Layout {
    pub sprites: Vec<SpriteInfo>,
    /// For each of `sprites`. Never empty.
    pub frames: Vec<Vec<Frame>>,
    /// A multiple of the gap, so that the mip levels halve it exactly.
    pub height: usize,
}

/// Lays out the built-in sprites, then `sheets` below them. `sprites` describes both.
///
/// The pixels are premultiplied, row by row from the top.
pub fn pack(sprites: &[SpriteInfo], sheets: &[Sheet]) -> (Layout, Vec<[u8; 4]>) {
    let mut frames = built_in_frames();
    let places = place_sheets(sheets);
    let bottom = places.iter().flatten().map(|[_, top, _, height]| top + height + GAP).max();
    let height = bottom.unwrap_or(BUILT_IN_HEIGHT).next_multiple_of(GAP);
    let mut pixels = vec![[0; 4]; WIDTH * height];
    let decoder = png::Decoder::new(Cursor::new(include_bytes!("../../assets/atlas.png")));
    let decoded = decoder.read_info().and_then(|mut reader| reader.next_frame(pixels.as_flattened_mut()));
    decoded.expect("the embedded atlas is valid");
    for (sheet, places) in sheets.iter().zip(&places) {
        copy_sheet(sheet, places, &mut pixels);
    }
    frames.resize(frames.len().max(sprites.len().saturating_sub(sheets.len())), vec![[0; 4]]);
    frames.extend(places);
    (Layout { sprites: sprites.to_vec(), frames, height }, pixels)
}

fn built_in_frames() -> Vec<Vec<Frame>> {
    let mut named: BTreeMap<String, Vec<Frame>> =
        serde_json::from_str(include_str!("../../assets/atlas.json")).expect("the embedded atlas is valid");
    // `SpriteId::NONE` has no picture, and a quad with no area draws nothing.
    catalogue::built_in().iter().map(|sprite| named.remove(&sprite.name).unwrap_or(vec![[0; 4]])).collect()
}

/// Places each sheet's frames under the built-in sprites, tallest first. A frame has a clear border of one pixel.
fn place_sheets(sheets: &[Sheet]) -> Vec<Vec<Frame>> {
    /// Far more than the limits on a level's sheets can fill. Only the rows that are used become a texture.
    const MOST_ROWS: i32 = 32_768;
    let mut order: Vec<_> = sheets.iter().enumerate().collect();
    order.sort_by_key(|(_, sheet)| std::cmp::Reverse(sheet.height));
    let (mut places, mut space) =
        (vec![Vec::new(); sheets.len()], AtlasAllocator::new(size2(WIDTH as i32, MOST_ROWS)));
    for (index, sheet) in order {
        let (width, height) = ((sheet.width / sheet.frames) as usize + 2, sheet.height as usize + 2);
        for _ in 0..sheet.frames {
            let place =
                space.allocate(size2((width + GAP) as i32, (height + GAP) as i32)).expect("there is room");
            let corner = place.rectangle.min.to_usize();
            places[index].push([corner.x, BUILT_IN_HEIGHT + GAP + corner.y, width, height]);
        }
    }
    places
}

fn copy_sheet(sheet: &Sheet, places: &[Frame], pixels: &mut [[u8; 4]]) {
    let width = (sheet.width / sheet.frames) as usize;
    for (y, row) in sheet.pixels.chunks_exact(sheet.width as usize).enumerate() {
        for (part, [left, top, ..]) in row.chunks_exact(width).zip(places) {
            pixels[(top + 1 + y) * WIDTH + left + 1..][..width].copy_from_slice(part);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::catalogue::Role;

    fn sheet(width: u32, height: u32, frames: u32) -> Sheet {
        let frame_number = |index: u32| [(1 + index % width / (width / frames)) as u8; 4];
        Sheet { width, height, frames, pixels: (0..width * height).map(frame_number).collect() }
    }

    #[test]
    fn sheets_keep_their_pixels_and_every_frame_stands_clear() {
        let sheets = [sheet(8, 1024, 8), sheet(1024, 300, 1), sheet(1024, 2, 2), sheet(1024, 400, 8)];
        let (layout, pixels) = pack(catalogue::built_in(), &sheets);
        let own = &layout.frames[catalogue::built_in().len()..];
        for (sheet, frames) in sheets.iter().zip(own) {
            assert_eq!(frames.len(), sheet.frames as usize);
            for (number, &[left, top, width, height]) in frames.iter().enumerate() {
                let at = |x: usize, y: usize| pixels[(top + y) * WIDTH + left + x][3];
                assert_eq!([at(1, 1), at(width - 2, height - 2)], [number as u8 + 1; 2]);
                assert_eq!([at(0, 0), at(width - 1, height - 1)], [0; 2]);
            }
        }
        let all: Vec<_> = layout.frames[1..].iter().flatten().collect();
        for (index, a) in all.iter().enumerate() {
            for b in &all[..index] {
                let apart = |axis: usize| {
                    a[axis] + a[axis + 2] + GAP <= b[axis] || b[axis] + b[axis + 2] + GAP <= a[axis]
                };
                assert!(apart(0) || apart(1), "{a:?} crowds {b:?}");
            }
        }
    }

    #[test]
    fn every_hitbox_lies_well_inside_its_sprite() {
        let (layout, pixels) = pack(catalogue::built_in(), &[]);
        let solid = layout.sprites.iter().zip(&layout.frames).filter(|(sprite, _)| sprite.hitbox > 0.0);
        assert!(solid.clone().count() > 30);
        for (sprite, frames) in solid {
            for &[left, top, width, height] in frames {
                let shows = |degrees: u16, units: f32| {
                    let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
                    let x = width as f32 / 2.0 + sin * units * sprite.density;
                    let y = height as f32 / 2.0 + cos * units * sprite.density;
                    let is_inside = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
                    is_inside && pixels[(top + y as usize) * WIDTH + left + x as usize][3] > 100
                };
                // A bullet shows all round, well past its hitbox. A creature has fins and gaps, and rams
                // with only a part of the hitbox that shots hit.
                let (share, least) = if sprite.role == Role::Bullet { (1.3, 360) } else { (0.6, 180) };
                let shown = (0..360).filter(|&degrees| shows(degrees, sprite.hitbox as f32 * share)).count();
                assert!(shown >= least, "{} shows in only {shown} degrees", sprite.name);
            }
        }
    }
}
