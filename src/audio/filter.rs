//! A two-pole state-variable filter, which stays stable while its cutoff moves.

use std::f32::consts::{PI, SQRT_2};

use serde::Deserialize;

use super::signal::{Block, FLOOR};

/// What a filter lets through.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FilterKind {
    #[default]
    Low,
    Band,
    High,
}

/// The setting of a filter, which several channels can share.
pub(super) struct Coefficients {
    /// The gain of each integrator.
    slope: f32,
    /// Solves the feedback loop, which has no delay in it.
    scale: f32,
    /// How much of the input, the band and the lows makes up the output.
    blend: [f32; 3],
}

impl Coefficients {
    /// `cutoff` is in cycles a frame.
    pub fn new(pass: FilterKind, cutoff: f32, resonance: f32) -> Self {
        let slope = (PI * cutoff.min(0.45)).tan();
        let damping = SQRT_2 * (1.0 - resonance);
        let blend = match pass {
            FilterKind::Low => [0.0, 0.0, 1.0],
            FilterKind::Band => [0.0, damping, 0.0],
            FilterKind::High => [1.0, -damping, -1.0],
        };
        Self { slope, scale: 1.0 / (1.0 + slope * (slope + damping)), blend }
    }
}

/// The memory of a filter on one channel.
#[derive(Clone, Copy, Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    pub fn run(&mut self, tuning: &Coefficients, block: &mut Block) {
        let Coefficients { slope, scale, blend } = *tuning;
        let Self { band: mut band_memory, low: mut low_memory } = *self;
        for sample in block {
            let band = scale * band_memory + scale * slope * (*sample - low_memory);
            let low = low_memory + slope * band;
            band_memory = 2.0 * band - band_memory;
            low_memory = 2.0 * low - low_memory;
            *sample = blend[0] * *sample + blend[1] * band + blend[2] * low;
        }
        *self = Self { band: band_memory + FLOOR, low: low_memory + FLOOR };
    }
}
