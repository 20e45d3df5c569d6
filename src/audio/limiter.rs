//! Keeps the output under full scale without distorting it.

use super::signal::{BLOCK, Block, ramp};

/// No sample is larger than this: -1 dB, which leaves room for a resampler's overshoot.
pub(super) const CEILING: f32 = 0.89;
/// Seconds in which the gain makes up about two thirds of what it lost.
const RECOVERY: f32 = 0.2;

/// Holds one block back, so that the gain is already down when a peak comes out.
pub(super) struct Limiter {
    held: [Block; 2],
    /// The most gain that `held` can bear. `gain` is never above it.
    held_limit: f32,
    gain: f32,
    recovery: f32,
}

impl Limiter {
    pub fn new(rate: f32) -> Self {
        Self {
            held: Default::default(),
            held_limit: 1.0,
            gain: 1.0,
            recovery: BLOCK as f32 / rate / RECOVERY,
        }
    }

    /// Takes a block of each side, and gives the one before it as frames.
    pub fn run(&mut self, sides: [Block; 2]) -> [[f32; 2]; BLOCK] {
        let peak = sides.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let limit = CEILING / peak;
        let gain = (self.gain + (1.0 - self.gain) * self.recovery).min(limit).min(self.held_limit);
        let gains = ramp(self.gain, gain);
        let [left, right] = std::mem::replace(&mut self.held, sides);
        (self.gain, self.held_limit) = (gain, limit);
        std::array::from_fn(|frame| [left[frame] * gains[frame], right[frame] * gains[frame]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_sound_is_untouched_and_a_sudden_peak_is_held_to_the_ceiling() {
        let mut limiter = Limiter::new(48_000.0);
        let mut run = |level: f32| limiter.run([[level; BLOCK]; 2]);
        run(0.5);
        assert_eq!(run(0.5), [[0.5; 2]; BLOCK]);
        run(-20.0);
        assert!(run(0.5).as_flattened().iter().all(|sample| (sample + CEILING).abs() < 1e-5));
        let later = (0..3000).map(|_| run(0.5)).last().unwrap();
        assert!(later[0][0] > 0.499);
    }
}
