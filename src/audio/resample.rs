//! Finds a recording's sound between its frames, so that it can play at the speaker's rate.

use std::f32::consts::PI;
use std::sync::LazyLock;

use crate::level::media::StereoFrame;

/// The frames that go into one sample. Half of them come after it.
pub const TAPS: usize = 16;
/// The places between two frames that are told apart.
const PHASES: usize = 1_024;

/// The weights are a sinc under a Blackman window, which is level to over a third of the recording's rate.
static WEIGHTS: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| {
    let weight = |phase: usize, tap: usize| {
        let angle = PI * ((tap + 1) as f32 - (TAPS / 2) as f32 - phase as f32 / PHASES as f32);
        let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
        let across = 2.0 * angle / TAPS as f32;
        sinc * (0.42 + 0.5 * across.cos() + 0.08 * (2.0 * across).cos())
    };
    (0..PHASES).map(|phase| std::array::from_fn(|tap| weight(phase, tap))).collect()
});

/// Returns the left and right sound at `position` frames from the first, from -1 to 1.
pub fn sample(position: f64, frame: impl Fn(usize) -> StereoFrame) -> [f32; 2] {
    let weights = &WEIGHTS[(position.fract() * PHASES as f64) as usize];
    let mut sums = [0.0; 2];
    for (tap, weight) in weights.iter().enumerate() {
        let [left, right] = (position as usize + tap + 1).checked_sub(TAPS / 2).map_or([0; 2], &frame);
        sums[0] += f32::from(left) * weight;
        sums[1] += f32::from(right) * weight;
    }
    sums.map(|sum| sum / 32_768.0)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    #[test]
    fn a_tone_of_15_kilohertz_keeps_its_shape() {
        let tone = |frames: f64| 0.5 * (TAU * 15_000.0 * frames / 44_100.0).sin();
        for index in 100..1_000 {
            let position = f64::from(index) * 44_100.0 / 48_000.0;
            let [left, _] = super::sample(position, |frame| [(tone(frame as f64) * 32_768.0) as i16; 2]);
            assert!((f64::from(left) - tone(position)).abs() < 0.005, "{left} at {position}");
        }
    }
}
