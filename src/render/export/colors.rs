//! Chooses the few colours that a GIF may have.
//!
//! The `color_quant` crate does this too, but less well on glowing bullets over dark water. With 127 colours, on two
//! stills from each stage, its root-mean-square error at its best setting is 10% to 30% larger.

use std::collections::BTreeMap;

use macroquad::math::Vec3;

/// How often each colour is seen in some pictures.
#[derive(Default)]
pub struct Histogram(BTreeMap<[u8; 3], u32>);

/// A colour, and how much it matters.
type Sample = (Vec3, f32);

impl Histogram {
    pub fn add(&mut self, pixels: &[[u8; 3]]) {
        // A stride that shares no factor with the usual widths.
        for &pixel in pixels.iter().step_by(if pixels.len() > 100_000 { 7 } else { 1 }) {
            *self.0.entry(pixel).or_default() += 1;
        }
    }

    /// At most `count` colours. Again and again, the group of colours with the most error is cut in two.
    pub(super) fn choose(&self, count: usize) -> Vec<[u8; 3]> {
        let samples = self.0.iter().map(|(&color, &seen)| (Vec3::from(color.map(f32::from)), seen as f32));
        let mut groups = vec![Group::new(samples.collect())];
        while groups.len() < count {
            groups.sort_by(|a, b| a.error.element_sum().total_cmp(&b.error.element_sum()));
            let Some(worst) = groups.pop_if(|group| group.samples.len() > 1) else { break };
            groups.extend(worst.halves());
        }
        groups.iter().map(|group| group.mean.round().to_array().map(|channel| channel as u8)).collect()
    }
}

struct Group {
    samples: Vec<Sample>,
    mean: Vec3,
    /// The weighted sum of squares about the mean, in each channel.
    error: Vec3,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let weight: f32 = samples.iter().map(|(_, weight)| weight).sum();
        let mean: Vec3 = samples.iter().map(|&(color, share)| color * (share / weight)).sum();
        let squares: Vec3 =
            samples.iter().map(|&(color, weight)| (color - mean) * (color - mean) * weight).sum();
        // The same step shows far more as a band in dark water than on a bright bullet.
        let error = squares / (24.0 + mean.max_element());
        Self { samples, mean, error }
    }

    /// Cut at the mean of its widest channel. Neither half is empty.
    fn halves(mut self) -> [Self; 2] {
        let channel = (0..3).max_by(|&a, &b| self.error[a].total_cmp(&self.error[b])).unwrap_or(0);
        self.samples.sort_by(|a, b| a.0[channel].total_cmp(&b.0[channel]));
        let below = self.samples.partition_point(|(color, _)| color[channel] < self.mean[channel]);
        let upper = self.samples.split_off(below.clamp(1, self.samples.len() - 1));
        [self.samples, upper].map(Self::new)
    }
}

/// Numbers colours from 1, by the nearest in a palette.
pub(super) struct Matcher {
    palette: Vec<[u8; 3]>,
    /// For every colour that there is; 0 until it is first asked for. Untouched pages cost no memory.
    known: Vec<u8>,
    /// For each pair of numbers.
    alike: Vec<[bool; 256]>,
}

impl Matcher {
    pub fn new(palette: Vec<[u8; 3]>) -> Self {
        let mut alike = vec![[false; 256]; 256];
        for (row, a) in alike[1..].iter_mut().zip(&palette) {
            row[1..].iter_mut().zip(&palette).for_each(|(is_alike, b)| *is_alike = look_alike(*a, *b));
        }
        Self { palette, known: vec![0; 1 << 24], alike }
    }

    /// Whether the eye would take one numbered colour for the other. 0 passes for none.
    pub fn can_pass_for(&self, stand_in: u8, wanted: u8) -> bool {
        self.alike[usize::from(stand_in)][usize::from(wanted)]
    }

    pub fn number(&mut self, color: [u8; 3]) -> u8 {
        let known = &mut self.known[u32::from_be_bytes([0, color[0], color[1], color[2]]) as usize];
        if *known == 0 {
            let distance =
                |other: &[u8; 3]| (0..3).map(|c| u32::from(other[c].abs_diff(color[c])).pow(2)).sum::<u32>();
            let nearest = self.palette.iter().zip(1..=u8::MAX).min_by_key(|(other, _)| distance(other));
            *known = nearest.map_or(1, |(_, number)| number);
        }
        *known
    }
}

/// The brighter they are, the more they may differ.
fn look_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    let [a, b] = [a, b].map(|color| Vec3::from(color.map(f32::from)));
    (a - b).abs().max_element() <= 2.0 + 0.12 * (a.min(b).max_element() - 40.0).max(0.0)
}
