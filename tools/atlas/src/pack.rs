//! Lays frames out on one sheet, tallest first.

use std::cmp::Reverse;

use anyhow::{Context, Result};

use crate::image::Image;

/// Left, top, width and height, in atlas pixels.
pub type Rectangle = [usize; 4];

/// The sheet's size in pixels, which the game's renderer assumes too.
const WIDTH: usize = 2048;
const HEIGHT: usize = 3648;
/// Clear pixels between frames: enough that two mip levels never mix neighbours.
const GAP: usize = 8;
/// Frames start on multiples of this, so that the frames of a loop shrink alike in the mip levels.
const CELL: usize = 4;

/// The sheet, and where each of `frames` lies on it.
pub fn pack(frames: &[Image]) -> Result<(Image, Vec<Rectangle>)> {
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order.sort_by_key(|&index| Reverse(frames[index].height));

    let mut sheet = Image::clear(WIDTH, HEIGHT);
    let mut free = vec![[0, 0, WIDTH, HEIGHT]];
    let mut places = vec![Rectangle::default(); frames.len()];
    for index in order {
        let frame = &frames[index];
        let [width, height] = [frame.width, frame.height].map(|length| (length + GAP).next_multiple_of(CELL));
        let corner = take(&mut free, width, height)
            .with_context(|| format!("the sprites do not fit in {WIDTH} by {HEIGHT} pixels"))?;
        let [left, top] = corner.map(|edge| edge + GAP / 2);
        sheet.paste(frame, left, top);
        places[index] = [left, top, frame.width, frame.height];
    }
    Ok((sheet, places))
}

/// Takes the highest room of this size, and gives its corner. `free` holds every empty rectangle that
/// cannot be made larger; they overlap, so no room is lost to an early choice of where to cut.
fn take(free: &mut Vec<Rectangle>, width: usize, height: usize) -> Option<[usize; 2]> {
    let fitting = free.iter().filter(|room| room[2] >= width && room[3] >= height);
    let &[left, top, ..] = fitting.min_by_key(|room| (room[1], room[0]))?;
    let mut rest: Vec<_> = free.iter().flat_map(|&room| around(room, [left, top, width, height])).collect();
    rest.sort_by_key(|room| Reverse(room[2] * room[3]));
    free.clear();
    for room in rest {
        if !free.iter().any(|&larger| contains(larger, room)) {
            free.push(room);
        }
    }
    Some([left, top])
}

/// The parts of `room` that lie wholly to each side of `taken`.
fn around(room: Rectangle, taken: Rectangle) -> impl Iterator<Item = Rectangle> {
    [0, 1].into_iter().flat_map(move |axis| {
        let (start, end) = (room[axis], room[axis] + room[axis + 2]);
        let spans = [(start, end.min(taken[axis])), (start.max(taken[axis] + taken[axis + 2]), end)];
        spans.into_iter().filter(|(from, to)| from < to).map(move |(from, to)| {
            let mut part = room;
            (part[axis], part[axis + 2]) = (from, to - from);
            part
        })
    })
}

fn contains(outer: Rectangle, inner: Rectangle) -> bool {
    (0..2).all(|axis| {
        outer[axis] <= inner[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_stay_on_the_sheet_and_keep_their_distance() {
        let frames: Vec<_> = (0..200).map(|n| Image::clear(3 + n * 37 % 150, 3 + n * 53 % 170)).collect();
        let (_, places) = pack(&frames).unwrap();
        for (index, a) in places.iter().enumerate() {
            assert!(a[0] + a[2] <= WIDTH && a[1] + a[3] <= HEIGHT);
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
        assert!(pack(&[Image::clear(1100, 1900), Image::clear(1100, 1900)]).is_err());
        assert!(pack(&[Image::clear(WIDTH + 1, 1)]).is_err());
    }
}
