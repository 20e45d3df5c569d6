//! Echo and reverb.

use std::array::from_fn;

use super::signal::{BLOCK, Block, Bus, FLOOR, gain};

/// A delay that is at least a block long, so that a whole block can be read before it is written.
struct Delay {
    samples: Vec<f32>,
    cursor: usize,
    /// The memory of the low-pass that dulls each pass.
    dull: f32,
}

impl Delay {
    fn new(frames: f32) -> Self {
        Self { samples: vec![0.0; (frames as usize).max(BLOCK)], cursor: 0, dull: 0.0 }
    }

    /// Empties the line and sets its length, which is kept to the length it was made with.
    fn reset(&mut self, frames: f32) {
        self.samples.clear();
        self.samples.resize((frames as usize).clamp(BLOCK, self.samples.capacity()), 0.0);
        (self.cursor, self.dull) = (0, 0.0);
    }

    /// How much of the next block lies before the end of the ring.
    fn before_wrap(&self) -> usize {
        BLOCK.min(self.samples.len() - self.cursor)
    }

    /// The oldest block, through a low-pass that is fully open at a `brightness` of 1.
    fn read(&mut self, brightness: f32) -> Block {
        let (mut block, split) = ([0.0; BLOCK], self.before_wrap());
        block[..split].copy_from_slice(&self.samples[self.cursor..][..split]);
        block[split..].copy_from_slice(&self.samples[..BLOCK - split]);
        let mut dull = self.dull;
        for sample in &mut block {
            dull = (1.0 - brightness) * dull + (brightness * *sample + FLOOR);
            *sample = dull;
        }
        self.dull = dull;
        block
    }

    fn write(&mut self, block: &Block) {
        let split = self.before_wrap();
        self.samples[self.cursor..][..split].copy_from_slice(&block[..split]);
        self.samples[..BLOCK - split].copy_from_slice(&block[split..]);
        self.cursor = (self.cursor + BLOCK) % self.samples.len();
    }
}

/// The `brightness` that puts a delay's cutoff at `hertz`.
fn brightness(hertz: f32, rate: f32) -> f32 {
    1.0 - (-std::f32::consts::TAU * hertz / rate).exp()
}

/// Repeats that bounce from left to right, each duller than the last.
pub(super) struct Echo {
    sides: [Delay; 2],
    rate: f32,
    brightness: f32,
}

impl Echo {
    const LONGEST_SECONDS: f32 = 1.0;
    const FEEDBACK: f32 = 0.5;

    pub fn new(rate: f32) -> Self {
        let sides = from_fn(|_| Delay::new(Self::LONGEST_SECONDS * rate));
        Self { sides, rate, brightness: brightness(2800.0, rate) }
    }

    /// Forgets what it has heard, and from now on repeats every `seconds`.
    pub fn reset(&mut self, seconds: f32) {
        self.sides.iter_mut().for_each(|side| side.reset(seconds * self.rate));
    }

    pub fn run(&mut self, bus: &mut Bus) {
        let [left, right] = self.sides.each_mut().map(|side| side.read(self.brightness));
        self.sides[0].write(&from_fn(|frame| bus.echo[frame] + Self::FEEDBACK * right[frame]));
        self.sides[1].write(&left.map(|sample| Self::FEEDBACK * sample));
        for frame in 0..BLOCK {
            bus.left[frame] += left[frame];
            bus.right[frame] += right[frame];
            bus.reverb[frame] += 0.3 * (left[frame] + right[frame]);
        }
    }
}

/// A wide, dark hall: eight delays that feed one another, behind all-passes that smear each attack.
pub(super) struct Reverb {
    diffusers: [Delay; 3],
    lines: [Delay; 8],
    brightness: f32,
    /// What each line keeps of a pass, so that all die away together.
    feedback: [f32; 8],
}

impl Reverb {
    /// Seconds in which the tail falls by 60 dB.
    const TAIL: f32 = 2.8;
    /// In seconds, with no simple ratio between any two, so that no pitch rings.
    const LINES: [f32; 8] = [0.0431, 0.0533, 0.0617, 0.0719, 0.0839, 0.0971, 0.1093, 0.1277];
    const DIFFUSERS: [f32; 3] = [0.0047, 0.0083, 0.0139];
    const DIFFUSION: f32 = 0.62;

    pub fn new(rate: f32) -> Self {
        Self {
            diffusers: Self::DIFFUSERS.map(|seconds| Delay::new(seconds * rate)),
            lines: Self::LINES.map(|seconds| Delay::new(seconds * rate)),
            brightness: brightness(5000.0, rate),
            feedback: Self::LINES.map(|seconds| gain(-60.0 * seconds / Self::TAIL)),
        }
    }

    pub fn run(&mut self, bus: &mut Bus) {
        let mut input = bus.reverb;
        for diffuser in &mut self.diffusers {
            let old = diffuser.read(1.0);
            let new = from_fn(|frame| input[frame] + Self::DIFFUSION * old[frame]);
            diffuser.write(&new);
            input = from_fn(|frame| old[frame] - Self::DIFFUSION * new[frame]);
        }

        let heard = self.lines.each_mut().map(|line| line.read(self.brightness));
        // Taking twice the mean from each line is a reflection: it mixes them and keeps their energy.
        let shared: Block = from_fn(|frame| heard.iter().map(|line| line[frame]).sum::<f32>() / 4.0);
        for (index, line) in self.lines.iter_mut().enumerate() {
            let (own, other) = (&heard[index], &heard[(index + 3) % 8]);
            let sign = if index % 4 < 2 { 0.3 } else { -0.3 };
            let feedback = self.feedback[index];
            line.write(&from_fn(|frame| sign * input[frame] + feedback * (other[frame] - shared[frame])));
            let side = if index % 2 == 0 { &mut bus.left } else { &mut bus.right };
            side.iter_mut().zip(own).for_each(|(sample, tail)| *sample += tail);
        }
    }
}
