//! Plays effects, and holds them back so that a dense scene stays soft.

use serde::Deserialize;
use strum::VariantArray;

use super::patch::Patch;
use super::signal::{BLOCK, Bus, Noise, gain};
use super::voice::{Note, Voices};
use super::{Effect, harmony};

/// The most notes that effects sound at once.
pub(super) const VOICE_CAP: usize = 64;
/// How many of those the effects that are not `important` may fill.
pub(super) const ORDINARY_VOICE_CAP: usize = 24;
/// Seconds in which an effect recovers about two thirds of the loudness that repeating it has cost.
const RECOVERY: f32 = 0.35;
/// How far to the side an effect at the edge of the field is. All the way is tiring in headphones.
const WIDTH: f32 = 0.7;

/// One effect of `assets/sounds.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EffectDefinition {
    /// Seconds for which it is ignored after it starts.
    gap: f32,
    /// In decibels.
    level: f32,
    /// The most cents by which its pitch is changed each time.
    #[serde(default)]
    vary: f32,
    /// Whether it may use the voices that are kept in reserve.
    #[serde(default)]
    important: bool,
    layers: Vec<Layer>,
}

/// A run of notes in one timbre. Times are in seconds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    #[serde(default)]
    notes: Pitches,
    /// When the first note starts.
    #[serde(default)]
    at: f32,
    /// From each note to the next.
    #[serde(default)]
    every: f32,
    /// From the start of a note to its release.
    #[serde(default)]
    length: f32,
    sound: Patch,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pitches(Vec<i32>);

impl Default for Pitches {
    fn default() -> Self {
        Self(vec![60])
    }
}

impl TryFrom<String> for Pitches {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        names.split_whitespace().map(harmony::pitch).collect::<Result<_, _>>().map(Self)
    }
}

/// What an effect has done lately.
#[derive(Clone, Copy)]
struct History {
    /// When it last started, in seconds.
    started: f64,
    /// Its starts up to then, each counting less the older it was.
    heat: f32,
}

pub(super) struct Effects {
    definitions: &'static [EffectDefinition],
    pub voices: Voices,
    histories: [History; Effect::VARIANTS.len()],
    noise: Noise,
    /// Seconds rendered so far.
    now: f64,
    block_seconds: f64,
}

impl Effects {
    pub fn new(definitions: &'static [EffectDefinition], rate: f32) -> Self {
        Self {
            definitions,
            voices: Voices::new(rate, VOICE_CAP),
            histories: [History { started: f64::NEG_INFINITY, heat: 0.0 }; Effect::VARIANTS.len()],
            noise: Noise(7),
            now: 0.0,
            block_seconds: BLOCK as f64 / f64::from(rate),
        }
    }

    /// Starts the whole of `effect`, or none of it if it is too soon or there is no room.
    pub fn play(&mut self, effect: Effect, pan: f32) {
        let (definition, history) =
            (&self.definitions[effect as usize], &mut self.histories[effect as usize]);
        let since = (self.now - history.started) as f32;
        let needed: usize = definition.layers.iter().map(|layer| layer.notes.0.len()).sum();
        let cap = if definition.important { VOICE_CAP } else { ORDINARY_VOICE_CAP };
        if since < definition.gap || self.voices.count() + needed > cap {
            return;
        }
        *history = History { started: self.now, heat: 1.0 + history.heat * (-since / RECOVERY).exp() };

        // Dividing by the root keeps the power of a stream of repeats level, however fast it is.
        let loudness = gain(definition.level) / history.heat.sqrt();
        let offset = self.noise.sample() * definition.vary / 100.0;
        let pan = if pan.is_nan() { 0.0 } else { WIDTH * pan.clamp(-1.0, 1.0) };
        for &Layer { ref notes, at, every, length, sound: patch } in &definition.layers {
            for (index, &pitch) in notes.0.iter().enumerate() {
                let (pitch, gain) = (pitch as f32 + offset, loudness * gain(patch.level));
                self.voices.start(Note { patch, pitch, length, gain, pan }, at + every * index as f32);
            }
        }
    }

    pub fn render(&mut self) -> Bus {
        let mut bus = Bus::default();
        self.voices.render(&mut bus);
        self.now += self.block_seconds;
        bus
    }
}
