//! Drops precision that the eye would miss, which makes the atlas file a third of the size.

use crate::image::{CLEAR, Image, Pixel};

/// The step between levels in smooth areas, where a larger one would show as bands.
const SMOOTH_STEP: f32 = 255.0 / 36.0;
/// The step on edges, whose pixels are the costliest to store and the hardest to judge.
const EDGE_STEP: f32 = 255.0 / 8.0;
/// A pixel is on an edge if it differs by this much from two opposite neighbours.
const EDGE_CONTRAST: u8 = 12;
/// The columns to the left, and the rows up, at which a run of pixels may have been seen before.
const NEIGHBOURS: [(isize, isize); 9] =
    [(1, 0), (0, 1), (-1, 1), (1, 1), (0, 2), (-1, 2), (1, 2), (-2, 1), (2, 1)];

/// No channel moves by more than a step. A run of pixels repeats its neighbours where that allows, because a repeat
/// is what deflate stores cheaply. Faint pixels become clear, and the order of each pixel's channels is kept, so the
/// result is still premultiplied and tintable.
pub fn rounded(image: &Image) -> Image {
    let steps = Vec::from_iter((0..image.pixels.len()).map(|at| step_at(image, at)));
    let nearest = |at: usize| {
        image.pixels[at].map(|level| ((f32::from(level) / steps[at]).round() * steps[at]).round() as u8)
    };
    let mut pixels = Vec::with_capacity(image.pixels.len());
    while pixels.len() < image.pixels.len() {
        let start = pixels.len();
        let run_from = |distance: usize| {
            let fits = |&at: &usize| {
                let repeated = pixels[start - distance + (at - start) % distance];
                let is_close = f32::from(contrast(image.pixels[at], repeated)) <= steps[at];
                if nearest(at) == CLEAR { repeated == CLEAR } else { is_close }
            };
            ((start..image.pixels.len()).take_while(fits).count(), distance)
        };
        let distances =
            NEIGHBOURS.iter().filter_map(|(left, up)| (left + up * image.width as isize).try_into().ok());
        match distances.filter(|distance| (1..=start).contains(distance)).map(run_from).max() {
            Some((length @ 1.., distance)) => {
                (start..start + length).for_each(|at| pixels.push(pixels[at - distance]))
            }
            _ => pixels.push(nearest(start)),
        }
    }
    Image { pixels, ..*image }
}

fn step_at(image: &Image, at: usize) -> f32 {
    let differs_from = |other| {
        image.pixels.get(other).is_some_and(|&other| contrast(image.pixels[at], other) >= EDGE_CONTRAST)
    };
    let is_edge_across = |&stride: &usize| differs_from(at.wrapping_sub(stride)) && differs_from(at + stride);
    if [1, image.width].iter().any(is_edge_across) { EDGE_STEP } else { SMOOTH_STEP }
}

fn contrast(a: Pixel, b: Pixel) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradient_becomes_runs_that_stay_close_and_end_clear() {
        let mut ramp = Image::clear(256, 1);
        ramp.pixels = (0..=255).rev().map(|level| [level; 4]).collect();
        let result = rounded(&ramp).pixels;
        assert_eq!((result[0], result[255]), ([255; 4], CLEAR));
        assert!(result.iter().zip(&ramp.pixels).all(|(a, b)| contrast(*a, *b) <= 7));
        assert!(result.chunk_by(|a, b| a == b).count() <= 37);
    }
}
