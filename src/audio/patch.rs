//! The description of a timbre, which instruments and effects share.

use serde::Deserialize;

use super::filter::FilterKind;

/// How one note sounds. Times are in seconds, and whatever dies away has fallen by 60 dB in its time.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Patch {
    pub wave: Waveform,
    /// In decibels.
    pub level: f32,
    pub attack: f32,
    pub decay: f32,
    /// The share of the peak that `decay` leads to.
    pub sustain: f32,
    /// What follows the end of the note. Without it the note ignores its length and just decays.
    pub release: Option<f32>,
    /// Cents by which two oscillators, one on each side, are tuned up and down. Zero uses only one.
    pub detune: f32,
    /// In cents. It sets in as the note is held.
    pub vibrato: f32,
    /// How many semitones from its pitch the note starts.
    pub bend: Sweep,
    pub fm: Modulation,
    pub filter: Option<Tone>,
    /// The share that is sent to the echo, which only music has.
    pub echo: f32,
    /// The share that is sent to the reverb.
    pub reverb: f32,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            wave: Waveform::Sine,
            level: 0.0,
            attack: 0.003,
            decay: 0.3,
            sustain: 0.0,
            release: None,
            detune: 0.0,
            vibrato: 0.0,
            bend: Sweep::default(),
            fm: Modulation::default(),
            filter: None,
            echo: 0.0,
            reverb: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Waveform {
    Sine,
    Saw,
    Square,
    Noise,
}

/// An offset that starts at `from` and dies away in `time`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sweep {
    pub from: f32,
    pub time: f32,
}

/// A second sine that shakes the phase of a sine wave, and so gives it overtones.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Modulation {
    /// Its frequency over the note's. Whole numbers sound like strings and pipes, others like metal.
    pub ratio: f32,
    /// In radians, at the start of the note.
    pub depth: f32,
    pub time: f32,
}

/// A filter on one note.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tone {
    #[serde(default)]
    pub pass: FilterKind,
    pub hz: f32,
    /// From 0, which is flat, to just under 1, which rings.
    #[serde(default)]
    pub resonance: f32,
    /// How many octaves from `hz` the filter starts.
    #[serde(default)]
    pub sweep: Sweep,
}
