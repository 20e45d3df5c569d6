//! The atlas as the CPU sees it: its pixels, and where each frame lies in them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;

use etagere::{AtlasAllocator, size2};

use super::catalogue::{self, SpriteInfo};
use super::image::Image;
use super::limits;
use super::sheet::Sheet;

/// The width and height of `assets/atlas.png`.
const BUILT_IN_SIZE: [usize; 2] = [2048, 3648];
/// Pixels between frames, as in the built-in atlas: enough for two mip levels.
const GAP: usize = 8;
/// A level's own frames lie to the right of the built-in ones, from here on.
const OWN_LEFT: usize = BUILT_IN_SIZE[0] + GAP;
const OWN_WIDTH: usize = limits::TEXTURE_SIDE as usize - OWN_LEFT;

/// Left, top, width and height, in pixels. Its centre is the sprite's.
pub type AtlasRect = [usize; 4];

pub struct Layout {
    pub sprites: Vec<SpriteInfo>,
    /// Each of `sprites` has at least one.
    pub frames: Vec<Vec<AtlasRect>>,
}

/// Lays out the built-in sprites, and `sheets` beside them. `sprites` describes both.
///
/// The picture's sides are multiples of the gap, so that the mip levels halve it exactly.
pub fn pack(sprites: &[SpriteInfo], sheets: &[Sheet]) -> (Layout, Image) {
    let mut sprites = sprites.to_vec();
    let first_own = sprites.len().saturating_sub(sheets.len());
    let mut sheets = Vec::from_iter(sheets.iter().map(|sheet| Cow::Borrowed(&sheet[..])));
    let places = shrink_to_fit(&mut sheets, &mut sprites[first_own..]);
    let [width, height] = [0, 1].map(|axis| {
        let ends = places.iter().flatten().map(|frame| frame[axis] + frame[axis + 2] + GAP);
        ends.fold(BUILT_IN_SIZE[axis], usize::max).next_multiple_of(GAP)
    });
    let mut pixels = vec![[0; 4]; width * height];
    copy_built_in(&mut pixels, width);
    let own_frames = sheets.iter().flat_map(|sheet| sheet.iter());
    for (frame, [left, top, ..]) in own_frames.zip(places.iter().flatten()) {
        for (y, row) in frame.rows().enumerate() {
            pixels[(top + 1 + y) * width + left + 1..][..row.len()].copy_from_slice(row);
        }
    }
    let mut frames = built_in_frames();
    frames.resize(frames.len().max(first_own), vec![[0; 4]]);
    frames.extend(places);
    (Layout { sprites, frames }, Image { width: width as u32, height: height as u32, pixels })
}

fn copy_built_in(pixels: &mut [[u8; 4]], width: usize) {
    let decoder = png::Decoder::new(Cursor::new(include_bytes!("../../assets/atlas.png")));
    let mut reader = decoder.read_info().expect("the embedded atlas is valid");
    for row in pixels.chunks_exact_mut(width).take(BUILT_IN_SIZE[1]) {
        reader.read_row(row[..BUILT_IN_SIZE[0]].as_flattened_mut()).expect("the embedded atlas is valid");
    }
}

fn built_in_frames() -> Vec<Vec<AtlasRect>> {
    let mut named: BTreeMap<String, Vec<AtlasRect>> =
        serde_json::from_str(include_str!("../../assets/atlas.json")).expect("the embedded atlas is valid");
    // `SpriteId::NONE` has no picture, and a quad with no area draws nothing.
    catalogue::built_in().iter().map(|sprite| named.remove(&sprite.name).unwrap_or(vec![[0; 4]])).collect()
}

/// Halves the sheets with the largest frames until all fit, and returns their places. A sprite keeps its size on the field.
///
/// The loop ends, since the most frames that a level may have fit easily when each is a pixel.
fn shrink_to_fit(sheets: &mut [Cow<[Image]>], sprites: &mut [SpriteInfo]) -> Vec<Vec<AtlasRect>> {
    let longest_side = |sheet: &Cow<[Image]>| sheet[0].width.max(sheet[0].height);
    loop {
        if let Some(places) = place(sheets) {
            return places;
        }
        let longest = sheets.iter().map(longest_side).max().unwrap_or_default();
        for (sheet, sprite) in sheets.iter_mut().zip(&mut *sprites) {
            if longest_side(sheet) > longest * 3 / 4 {
                *sheet = sheet.iter().map(Image::halved).collect();
                sprite.density /= 2.0;
            }
        }
    }
}

/// Places the tallest frames first. A frame has a clear border of one pixel.
fn place(sheets: &[Cow<[Image]>]) -> Option<Vec<Vec<AtlasRect>>> {
    let mut order: Vec<_> = sheets.iter().enumerate().collect();
    order.sort_by_key(|(_, sheet)| std::cmp::Reverse(sheet[0].height));
    let mut places = vec![Vec::new(); sheets.len()];
    let mut space = AtlasAllocator::new(size2(OWN_WIDTH as i32, limits::TEXTURE_SIDE as i32));
    for (index, sheet) in order {
        for frame in sheet.iter() {
            let [width, height] = [frame.width, frame.height].map(|side| side as usize + 2);
            let place = space.allocate(size2((width + GAP) as i32, (height + GAP) as i32))?;
            let corner = place.rectangle.min.to_usize();
            places[index].push([OWN_LEFT + corner.x, corner.y, width, height]);
        }
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::catalogue::Role;

    /// Each frame is filled with its number, from 1.
    fn sheet(width: u32, height: u32, frames: u8) -> Sheet {
        let frame = |number| Image { width, height, pixels: vec![[number; 4]; (width * height) as usize] };
        (1..=frames).map(frame).collect()
    }

    fn pack_with(sheets: &[Sheet]) -> (Layout, Image) {
        let own = SpriteInfo { density: 1.0, ..catalogue::built_in()[1].clone() };
        pack(&[catalogue::built_in(), &vec![own; sheets.len()]].concat(), sheets)
    }

    #[test]
    fn the_largest_frames_shrink_so_that_a_phone_takes_the_atlas() {
        let (layout, picture) = pack_with(&[sheet(1100, 1400, 4), sheet(64, 64, 8), sheet(3000, 500, 1)]);
        assert!(picture.width <= 4096 && picture.height <= 4096);
        let own = &layout.sprites[catalogue::built_in().len()..];
        assert_eq!(Vec::from_iter(own.iter().map(|sprite| sprite.density)), [0.5, 1.0, 0.25]);
    }

    #[test]
    fn sheets_keep_their_pixels_and_every_frame_stands_clear() {
        let sheets = [sheet(1, 1024, 8), sheet(1024, 300, 1), sheet(512, 2, 2), sheet(128, 400, 8)];
        let (layout, picture) = pack_with(&sheets);
        let own = &layout.frames[catalogue::built_in().len()..];
        for (sheet, frames) in sheets.iter().zip(own) {
            assert_eq!(frames.len(), sheet.len());
            for (number, &[left, top, width, height]) in frames.iter().enumerate() {
                assert_eq!([width, height], [sheet[0].width, sheet[0].height].map(|side| side as usize + 2));
                let at =
                    |x: usize, y: usize| picture.pixels[(top + y) * picture.width as usize + left + x][3];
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
        let (layout, Image { pixels, .. }) = pack_with(&[]);
        let solid = layout.sprites.iter().zip(&layout.frames).filter(|(sprite, _)| sprite.hitbox > 0.0);
        assert!(solid.clone().count() > 30);
        for (sprite, frames) in solid {
            for &[left, top, width, height] in frames {
                let shows = |degrees: u16, units: f32| {
                    let (sin, cos) = f32::from(degrees).to_radians().sin_cos();
                    let x = width as f32 / 2.0 + sin * units * sprite.density;
                    let y = height as f32 / 2.0 + cos * units * sprite.density;
                    let is_inside = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
                    is_inside && pixels[(top + y as usize) * BUILT_IN_SIZE[0] + left + x as usize][3] > 100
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
