//! Cuts the frames of a sprite's variants out of a picture.

use std::sync::Arc;

use crate::level::format::Nose;
use crate::level::image::Image;

/// The frames of one sprite. There is at least one, and all have one size.
pub type Sheet = Arc<[Image]>;

/// A cut says which pixels become which frame. Its cells lie inside the picture.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Cut {
    /// The first cell has its top left corner at this pixel.
    pub corner: [u32; 2],
    /// Each cell has this width and height, in pixels.
    pub cell: [u32; 2],
    pub columns: u32,
    pub variants: u32,
    /// Each variant takes so many cells, row by row.
    pub frames: u32,
    /// Each frame is turned so that this side of it is at the top.
    pub nose: Nose,
    pub is_glow: bool,
}

impl Cut {
    pub fn pixels(&self) -> u32 {
        self.cell[0] * self.cell[1] * self.variants * self.frames
    }

    /// Returns the width and the height that a cell of this size has once it is turned.
    pub fn turned<T>(&self, [width, height]: [T; 2]) -> [T; 2] {
        match self.nose {
            Nose::Up | Nose::Down => [width, height],
            Nose::Left | Nose::Right => [height, width],
        }
    }

    pub fn sheet(&self, picture: &Image, variant: u32) -> Sheet {
        (0..self.frames).map(|frame| self.frame(picture, variant * self.frames + frame)).collect()
    }

    fn frame(&self, picture: &Image, cell: u32) -> Image {
        let left = self.corner[0] + cell % self.columns * self.cell[0];
        let top = self.corner[1] + cell / self.columns * self.cell[1];
        let [width, height] = self.turned(self.cell);
        let pixel = |x: u32, y: u32| {
            let [across, down] = match self.nose {
                Nose::Up => [x, y],
                Nose::Right => [height - 1 - y, x],
                Nose::Down => [width - 1 - x, height - 1 - y],
                Nose::Left => [y, width - 1 - x],
            };
            let [red, green, blue, alpha] =
                picture.pixels[((top + down) * picture.width + left + across) as usize];
            [red, green, blue, if self.is_glow { 0 } else { alpha }]
        };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
        Image { width, height, pixels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUARTERS: Cut = Cut {
        corner: [0, 0],
        cell: [2, 2],
        columns: 2,
        variants: 1,
        frames: 3,
        nose: Nose::Up,
        is_glow: false,
    };

    /// The picture is 4 pixels a side, and they are numbered row by row.
    fn frames(cut: Cut, variant: u32) -> Vec<Vec<u8>> {
        let picture = Image { width: 4, height: 4, pixels: (0..16).map(|index| [index; 4]).collect() };
        let numbers = |frame: &Image| frame.pixels.iter().map(|pixel| pixel[0]).collect();
        cut.sheet(&picture, variant).iter().map(numbers).collect()
    }

    #[test]
    fn a_grid_is_read_row_by_row() {
        assert_eq!(frames(QUARTERS, 0), [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13]]);
    }

    #[test]
    fn a_variant_has_the_frames_after_those_of_the_last() {
        assert_eq!(frames(Cut { variants: 2, frames: 2, ..QUARTERS }, 1), [[8, 9, 12, 13], [10, 11, 14, 15]]);
    }

    #[test]
    fn a_part_is_turned_nose_up_and_never_mirrored() {
        let part = |nose| frames(Cut { corner: [1, 2], cell: [3, 2], frames: 1, nose, ..QUARTERS }, 0);
        assert_eq!(part(Nose::Up), [[9, 10, 11, 13, 14, 15]]);
        assert_eq!(part(Nose::Right), [[11, 15, 10, 14, 9, 13]]);
        assert_eq!(part(Nose::Down), [[15, 14, 13, 11, 10, 9]]);
        assert_eq!(part(Nose::Left), [[13, 9, 14, 10, 15, 11]]);
    }
}
