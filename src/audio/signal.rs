//! Blocks of samples, and the arithmetic on them that the whole synthesiser shares.

/// Frames rendered at a time, whatever the size of the caller's buffer. Notes start and envelopes
/// turn only between blocks, which are 0.7 ms long at 48 kHz.
pub const BLOCK: usize = 32;

/// One block of one channel.
pub type Block = [f32; BLOCK];

/// One block of what voices add themselves to.
#[derive(Default)]
pub struct Bus {
    pub left: Block,
    pub right: Block,
    /// What is sent to the echo.
    pub echo: Block,
    /// What is sent to the reverb.
    pub reverb: Block,
}

impl Bus {
    /// The channels that are left once the echo has had its share.
    pub fn channels(&mut self) -> [&mut Block; 3] {
        [&mut self.left, &mut self.right, &mut self.reverb]
    }

    /// Adds those channels of `other`, with a gain for each frame.
    pub fn add(&mut self, other: &Self, gains: &Block) {
        for (sum, part) in self.channels().into_iter().zip([&other.left, &other.right, &other.reverb]) {
            *sum = std::array::from_fn(|frame| sum[frame] + part[frame] * gains[frame]);
        }
    }
}

/// Added inside feedback loops, so that a dying tail never reaches the subnormal numbers, which are slow.
pub const FLOOR: f32 = 1e-18;

/// The factor on amplitude that `decibels` stands for.
pub fn gain(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// `from`, moved by at most `step` towards `to`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    to.clamp(from - step, from + step)
}

/// A straight line across one block, which reaches `to` on the last frame.
pub fn ramp(from: f32, to: f32) -> Block {
    std::array::from_fn(|frame| from + (to - from) * ((frame + 1) as f32 / BLOCK as f32))
}

/// White noise, the same on every run.
#[derive(Clone)]
pub struct Noise(pub u32);

impl Noise {
    /// The next value, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as i32 as f32 / i32::MAX as f32
    }

    /// A source that is unrelated to this one and to its other forks.
    pub fn fork(&mut self) -> Self {
        self.sample();
        Self(self.0.rotate_left(16))
    }
}
