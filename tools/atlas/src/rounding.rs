//! Drops precision that the eye would miss, which halves the size of the atlas file.

use crate::image::{Image, Pixel};

/// Steps from 0 to 255 in smooth areas, where fewer would show as bands.
const SMOOTH_STEPS: f32 = 36.0;
/// Steps on edges, whose pixels are the costliest to store and the hardest to judge.
const EDGE_STEPS: f32 = 12.0;
/// A pixel is on an edge if it differs by this much from two opposite neighbours.
const EDGE_CONTRAST: u8 = 12;

/// Keeps 0, 255 and the order of each pixel's channels, so it stays premultiplied and tintable.
pub fn rounded(image: &Image) -> Image {
    let mut result = Image::clear(image.width, image.height);
    for (at, pixel) in image.pixels.iter().enumerate() {
        let differs_from = |other: usize| {
            image.pixels.get(other).is_some_and(|other| contrast(*pixel, *other) >= EDGE_CONTRAST)
        };
        let on_edge = [1, image.width]
            .iter()
            .any(|&stride| differs_from(at.wrapping_sub(stride)) && differs_from(at + stride));
        let step = 255.0 / if on_edge { EDGE_STEPS } else { SMOOTH_STEPS };
        result.pixels[at] = pixel.map(|channel| ((f32::from(channel) / step).round() * step).round() as u8);
    }
    result
}

fn contrast(a: Pixel, b: Pixel) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradient_keeps_its_ends_and_stays_close() {
        let mut ramp = Image::clear(256, 1);
        ramp.pixels = (0..=255).map(|level| [level; 4]).collect();
        let result = rounded(&ramp).pixels;
        assert_eq!((result[0], result[255]), ([0; 4], [255; 4]));
        assert!(result.iter().zip(&ramp.pixels).all(|(a, b)| contrast(*a, *b) <= 4));
    }
}
