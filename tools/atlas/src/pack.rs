//! Lays frames out on one sheet: tallest first, each as high up as it will go.

use std::cmp::Reverse;

use anyhow::{Context, Result};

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
    let mut places = vec![Rectangle::default(); frames.len()];
    // For each column of cells, the first row of pixels that is still free.
    let mut skyline = [0; SIDE / CELL];
    for index in order {
        let frame = &frames[index];
        let columns = (frame.width + GAP).div_ceil(CELL);
        let rows = (frame.height + GAP).next_multiple_of(CELL);
        let (top, column) = skyline
            .windows(columns)
            .enumerate()
            .filter_map(|(column, tops)| Some((*tops.iter().max()?, column)))
            .min()
            .filter(|(top, _)| top + rows <= SIDE)
            .with_context(|| format!("the sprites do not fit in {SIDE} by {SIDE} pixels"))?;
        skyline[column..column + columns].fill(top + rows);
        let (left, top) = (column * CELL + GAP / 2, top + GAP / 2);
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
        let frames: Vec<_> = (0..200)
            .map(|n| Image::clear(3 + n * 37 % 150, 3 + n * 53 % 170))
            .collect();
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
