//! Turns notes into samples.

use std::array::from_fn;
use std::f32::consts::TAU;

use super::filter::{Coefficients, Filter};
use super::patch::{Patch, Sweep, Waveform};
use super::signal::{BLOCK, Block, Bus, Noise, ramp};

/// Vibrato's cycles a second.
const VIBRATO_RATE: f32 = 5.3;
/// Seconds that vibrato takes to reach its full depth.
const VIBRATO_ONSET: f32 = 0.45;
/// The share of its peak at which a note is over: -60 dB.
const INAUDIBLE: f32 = 0.001;

/// One note to be played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub patch: Patch,
    /// In semitones, with middle C at 60.
    pub pitch: f32,
    /// Seconds until the release.
    pub length: f32,
    /// The peak amplitude, with the patch's level in it.
    pub gain: f32,
    /// From -1, which is left, to 1.
    pub pan: f32,
}

/// The notes that are sounding, up to a fixed number.
pub(super) struct Voices {
    rate: f32,
    cap: usize,
    sounding: Vec<Voice>,
    noise: Noise,
}

impl Voices {
    pub fn new(rate: f32, cap: usize) -> Self {
        Self { rate, cap, sounding: Vec::with_capacity(cap), noise: Noise(1) }
    }

    pub fn count(&self) -> usize {
        self.sounding.len()
    }

    pub fn clear(&mut self) {
        self.sounding.clear();
    }

    /// Starts `note` after `delay` seconds. At the cap it is left out: cutting another off would click.
    pub fn start(&mut self, note: Note, delay: f32) {
        if self.count() < self.cap {
            let sides = from_fn(|_| Oscillator {
                phase: 0.0,
                modulator_phase: 0.0,
                noise: self.noise.fork(),
                filter: Filter::default(),
            });
            self.sounding.push(Voice { note, age: -delay, level: 0.0, sides });
        }
    }

    /// Adds the next block to `bus`.
    pub fn render(&mut self, bus: &mut Bus) {
        self.sounding.retain_mut(|voice| voice.render(self.rate, bus));
    }
}

struct Voice {
    note: Note,
    /// Seconds since the note began, negative while it waits.
    age: f32,
    /// The envelope at the end of the last block.
    level: f32,
    sides: [Oscillator; 2],
}

impl Voice {
    /// Adds the next block to `bus`, and says whether there is more to come.
    fn render(&mut self, rate: f32, bus: &mut Bus) -> bool {
        self.age += BLOCK as f32 / rate;
        if self.age <= 0.0 {
            return true;
        }
        let Note { patch, gain, pan, .. } = self.note;
        let level = self.envelope();
        let alive = level > INAUDIBLE || self.age < patch.attack;
        let level = if alive { level } else { 0.0 };
        let envelope = ramp(self.level * gain, level * gain);
        self.level = level;

        let [left, right] = self.oscillate(rate);
        let (to_left, to_right) = ((1.0 - pan).sqrt(), (1.0 + pan).sqrt());
        for frame in 0..BLOCK {
            let (left, right) = (left[frame] * envelope[frame], right[frame] * envelope[frame]);
            // Each side leaks into the other, so that a detuned pair is wide but not hollow.
            bus.left[frame] += (0.8 * left + 0.2 * right) * to_left;
            bus.right[frame] += (0.2 * left + 0.8 * right) * to_right;
            bus.echo[frame] += left * patch.echo;
            bus.reverb[frame] += right * patch.reverb;
        }
        alive
    }

    fn envelope(&self) -> f32 {
        let Note { patch, length, .. } = &self.note;
        let rise = (self.age / patch.attack).min(1.0);
        let fall = patch.sustain + (1.0 - patch.sustain) * remaining(self.age - patch.attack, patch.decay);
        rise * fall * patch.release.map_or(1.0, |release| remaining(self.age - length, release))
    }

    /// The filtered wave of each side, at full amplitude.
    fn oscillate(&mut self, rate: f32) -> [Block; 2] {
        let Note { patch, pitch, .. } = &self.note;
        let age = self.age;
        let swept = |sweep: Sweep| sweep.from * remaining(age, sweep.time);
        let vibrato = patch.vibrato / 100.0 * (age / VIBRATO_ONSET).min(1.0) * sine(age * VIBRATO_RATE);
        let pitch = pitch + swept(patch.bend) + vibrato;
        let depth = patch.fm.depth / TAU * remaining(age, patch.fm.time);
        let tuning = patch.filter.map(|tone| {
            Coefficients::new(tone.pass, tone.hz * swept(tone.sweep).exp2() / rate, tone.resonance)
        });

        let render = |side: &mut Oscillator, cents: f32| {
            let hertz = 440.0 * ((pitch + cents / 100.0 - 69.0) / 12.0).exp2();
            let mut block = side.wave(patch, hertz / rate, depth);
            if let Some(tuning) = &tuning {
                side.filter.run(tuning, &mut block);
            }
            block
        };
        let left = render(&mut self.sides[0], -patch.detune);
        [left, if patch.detune == 0.0 { left } else { render(&mut self.sides[1], patch.detune) }]
    }
}

/// One oscillator and its filter. Phases are in cycles.
struct Oscillator {
    phase: f32,
    modulator_phase: f32,
    noise: Noise,
    filter: Filter,
}

impl Oscillator {
    /// `step` is in cycles a frame, and `depth` in cycles.
    fn wave(&mut self, patch: &Patch, step: f32, depth: f32) -> Block {
        let phases = advance(&mut self.phase, step);
        match patch.wave {
            Waveform::Noise => from_fn(|_| self.noise.sample()),
            // Too high for this sample rate: it would fold back to a wrong pitch.
            _ if step >= 0.5 => [0.0; BLOCK],
            Waveform::Sine => {
                let modulator = advance(&mut self.modulator_phase, step * patch.fm.ratio);
                from_fn(|frame| sine(phases[frame] + depth * sine(modulator[frame])))
            }
            Waveform::Saw => from_fn(|frame| saw(phases[frame], step)),
            Waveform::Square => from_fn(|frame| saw(phases[frame], step) - saw(phases[frame] + 0.5, step)),
        }
    }
}

/// The phase at each frame of the next block.
fn advance(phase: &mut f32, step: f32) -> Block {
    let start = *phase;
    *phase = centred(start + step * BLOCK as f32);
    from_fn(|frame| start + step * frame as f32)
}

/// What is left after `age` seconds of something that falls by 60 dB in `time`.
fn remaining(age: f32, time: f32) -> f32 {
    match age {
        ..=0.0 => 1.0,
        _ if age > 2.0 * time => 0.0,
        _ => (INAUDIBLE.ln() * age / time).exp(),
    }
}

/// `cycles` less the nearest whole number.
fn centred(cycles: f32) -> f32 {
    // Adding this pushes the fraction out of the mantissa. Unlike `round`, it vectorises on any x86-64.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    cycles - ((cycles + ROUNDER) - ROUNDER)
}

/// A sine that is true to 0.02%: its Taylor series, over the quarter cycles next to zero.
fn sine(cycles: f32) -> f32 {
    let phase = centred(cycles);
    let angle = TAU * (0.25 - (0.25 - phase.abs()).abs()).copysign(phase);
    let square = angle * angle;
    angle * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// A sawtooth whose drop is rounded off over a frame on each side, which keeps aliasing down.
fn saw(cycles: f32, step: f32) -> f32 {
    let phase = centred(cycles);
    let nearness = (1.0 - (0.5 - phase.abs()) / step).max(0.0);
    2.0 * phase - (nearness * nearness).copysign(phase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_sine_is_close_to_the_true_one() {
        for cycles in (-3000..3000).map(|n| n as f32 / 997.0) {
            assert!((sine(cycles) - (TAU * cycles).sin()).abs() < 2e-4, "{cycles}");
        }
    }

    #[test]
    fn a_saw_aliases_little_below_its_pitch() {
        let wave: Vec<f32> =
            (0..4800).map(|frame| saw((frame * 123 % 4800) as f32 / 4800.0, 123.0 / 4800.0)).collect();
        let strength = |cycles: usize| {
            let angle = |frame: usize| TAU * (frame * cycles % 4800) as f32 / 4800.0;
            let part =
                |of: fn(f32) -> f32| (0..4800).map(|frame| wave[frame] * of(angle(frame))).sum::<f32>();
            part(f32::sin).hypot(part(f32::cos))
        };
        let worst = (0..123).map(strength).fold(0.0, f32::max);
        assert!(worst < 0.001 * strength(123), "{worst}");
    }
}
