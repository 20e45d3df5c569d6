//! Lays frames out on one sheet, tallest first.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use guillotiere::{AtlasAllocator, size2};

use crate::image::Image;

/// Left, top, width and height, in atlas pixels.
pub type Rectangle = [usize; 4];

/// The largest texture that every WebGL device accepts.
const SIDE: usize = 2048;
/// Clear pixels between frames: enough that two mip levels never mix neighbours.
const GAP: usize = 8;
/// Frames start on multiples of this, so that the frames of a loop shrink alike in the mip levels.
const CELL: usize = 4;

/// The sheet, and where each of `frames` lies on it.
pub fn pack(frames: &[Image]) -> Result<(Image, Vec<Rectangle>)> {
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&index| Reverse(frames[index].height));

    let mut sheet = Image::clear(SIDE, SIDE);
    let mut allocator = AtlasAllocator::new(size2(SIDE as i32, SIDE as i32));
    let mut places = vec![Rectangle::default(); frames.len()];
    for index in order {
        let frame = &frames[index];
        let padded = |length: usize| (length + GAP).next_multiple_of(CELL) as i32;
        let room = allocator
            .allocate(size2(padded(frame.width), padded(frame.height)))
            .with_context(|| format!("the sprites do not fit in {SIDE} by {SIDE} pixels"))?;
        let [left, top] = room.rectangle.min.to_array().map(|edge| edge as usize + GAP / 2);
        sheet.paste(frame, left, top);
        places[index] = [left, top, frame.width, frame.height];
    }
    Ok((sheet, places))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_stay_on_the_sheet_and_keep_their_distance() {
        let frames: Vec<_> = (0..200).map(|n| Image::clear(3 + n * 37 % 150, 3 + n * 53 % 170)).collect();
        let (_, places) = pack(&frames).unwrap();
        for (index, a) in places.iter().enumerate() {
            assert!(a[0] + a[2] <= SIDE && a[1] + a[3] <= SIDE);
            for b in &places[..index] {
                let apart = |axis: usize| {
                    a[axis] + a[axis + 2] + GAP <= b[axis] || b[axis] + b[axis + 2] + GAP <= a[axis]
                };
                assert!(apart(0) || apart(1), "{a:?} crowds {b:?}");
            }
        }
    }

    #[test]
    fn too_much_is_refused() {
        assert!(pack(&[Image::clear(1100, 1100), Image::clear(1100, 1100)]).is_err());
        assert!(pack(&[Image::clear(SIDE + 1, 1)]).is_err());
    }
}
