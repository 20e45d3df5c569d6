//! Effects and music, synthesised while they play from the data in `assets/`.
//!
//! Only [`handle`] knows of the speaker. The rest has no threads, clock or I/O: the same calls give
//! the same samples, and a running [`Mixer`](mixer::Mixer) never allocates.

mod cues;
mod deck;
mod effects;
mod filter;
mod handle;
mod harmony;
mod library;
mod limiter;
mod mixer;
mod names;
mod notation;
mod patch;
mod song;
mod space;
mod voice;

#[cfg(test)]
mod measure;
#[cfg(all(test, target_os = "linux"))]
mod server_tests;
#[cfg(test)]
mod tests;

pub(crate) use handle::Audio;
pub(crate) use names::{Effect, Track};

/// Frames rendered at a time, whatever the size of the caller's buffer. Notes start and envelopes
/// turn only between blocks, which are 0.7 ms long at 48 kHz.
const BLOCK: usize = 32;

/// One block of one channel.
type Block = [f32; BLOCK];

/// One block of what voices add themselves to.
#[derive(Default)]
struct Bus {
    left: Block,
    right: Block,
    /// What is sent to the echo.
    echo: Block,
    /// What is sent to the reverb.
    reverb: Block,
}

impl Bus {
    /// The channels that are left once the echo has had its share.
    fn channels(&mut self) -> [&mut Block; 3] {
        [&mut self.left, &mut self.right, &mut self.reverb]
    }

    /// Adds those channels of `other`, with a gain for each frame.
    fn add(&mut self, other: &Self, gains: &Block) {
        for (sum, part) in self.channels().into_iter().zip([&other.left, &other.right, &other.reverb]) {
            *sum = std::array::from_fn(|frame| sum[frame] + part[frame] * gains[frame]);
        }
    }
}

/// Added inside feedback loops, so that a dying tail never reaches the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-18;

/// The factor on amplitude that `decibels` stands for.
fn gain(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// `from`, moved by at most `step` towards `to`.
fn approach(from: f32, to: f32, step: f32) -> f32 {
    to.clamp(from - step, from + step)
}

/// A straight line across one block, which reaches `to` on the last frame.
fn ramp(from: f32, to: f32) -> Block {
    std::array::from_fn(|frame| from + (to - from) * ((frame + 1) as f32 / BLOCK as f32))
}

/// White noise, the same on every run.
#[derive(Clone)]
struct Noise(u32);

impl Noise {
    /// The next value, from -1 to 1.
    fn sample(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }

    /// A source that is unrelated to this one and to its other forks.
    fn fork(&mut self) -> Self {
        self.sample();
        Self(self.0.rotate_left(16))
    }
}
