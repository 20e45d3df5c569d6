//! Draws a colour as a fine weave of two from a palette. A regular weave hides bands as well as
//! noise would, and compresses far better.

use crate::palette::Colour;

/// The order in which the pixels of a tile turn to the second colour.
const WEAVE: [[u8; 2]; 2] = [[0, 2], [3, 1]];
/// The pixels in a tile.
const PARTS: u8 = 4;
/// What a weave's visible grain costs, as a share of the squared distance between its colours.
/// From 1/16 up, a weave of one pixel in four would never pay.
const GRAIN_COST: f32 = 0.05;

/// Two places in a palette, and how many pixels of a tile take the second.
pub struct Blend {
    places: [u8; 2],
    parts: u8,
}

impl Blend {
    /// `palette` has 1 to 256 colours.
    pub fn nearest(colour: Colour, palette: &[Colour]) -> Self {
        let places = || (0..=u8::MAX).take(palette.len());
        let first = places().min_by_key(|&at| Self { places: [at; 2], parts: 0 }.cost(colour, palette));
        let first = first.expect("the palette has a colour");
        places()
            .flat_map(|second| (0..=PARTS / 2).map(move |parts| Self { places: [first, second], parts }))
            .min_by_key(|blend| blend.cost(colour, palette))
            .expect("the palette has a colour")
    }

    /// The place in the palette for the pixel at `x`, `y`.
    pub fn at(&self, x: usize, y: usize) -> u8 {
        // By the lower place, so that the weave does not jump where the nearer colour changes.
        let turn = WEAVE[y % 2][x % 2];
        let turn = if self.places[0] < self.places[1] { turn } else { PARTS - 1 - turn };
        self.places[usize::from(turn < self.parts)]
    }

    fn cost(&self, colour: Colour, palette: &[Colour]) -> u32 {
        let [first, second] = self.places.map(|at| palette[usize::from(at)]);
        let share = f32::from(self.parts) / f32::from(PARTS);
        let channel = |at: usize| {
            let step = f32::from(second[at]) - f32::from(first[at]);
            let error = f32::from(first[at]) + step * share - f32::from(colour[at]);
            error * error + GRAIN_COST * step * step
        };
        (channel(0) + channel(1) + channel(2)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_averages_to_its_colour() {
        let palette = [[0; 3], [8; 3], [255; 3]];
        for level in [0, 2, 4, 6, 8, 255] {
            let blend = Blend::nearest([level; 3], &palette);
            let tile = (0..4).map(|at| u32::from(palette[usize::from(blend.at(at % 2, at / 2))][0]));
            assert_eq!(tile.sum::<u32>(), 4 * u32::from(level));
        }
    }
}
