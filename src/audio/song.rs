//! Compiles a track's file into a list of notes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::patch::Patch;
use super::signal::gain;
use super::voice::Note;
use super::{harmony, notation};

pub(super) type Instruments = BTreeMap<String, Patch>;

/// The amplitude of a note by its place in the beat: an even run of notes sounds mechanical.
const STRESS: [f32; 4] = [1.0, 0.82, 0.92, 0.85];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    /// Beats a minute, with four in a bar.
    tempo: f64,
    /// The sections, in the order they are played.
    form: Vec<String>,
    parts: BTreeMap<String, Part>,
    sections: BTreeMap<String, Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: String,
    /// The pitch of a drum, or the lowest that is taken from a chord.
    floor: Option<String>,
    /// In decibels.
    #[serde(default)]
    level: f32,
    #[serde(default)]
    pan: f32,
}

#[derive(Deserialize)]
struct Section {
    /// The section that gives whatever this one leaves out.
    like: Option<String>,
    /// `chords`, and a line for each part that plays.
    #[serde(flatten)]
    lines: BTreeMap<String, String>,
}

/// A loop, ready to play.
pub(super) struct Song {
    /// Each note with its start in seconds, earliest first.
    pub notes: Vec<(f64, Note)>,
    pub seconds: f64,
    /// Seconds in a sixteenth note.
    pub step: f64,
}

impl Song {
    pub fn parse(text: &str, instruments: &Instruments) -> Result<Self, String> {
        let score: Score = toml::from_str(text).map_err(|error| error.to_string())?;
        let mut song = Self { notes: Vec::new(), seconds: 0.0, step: 15.0 / score.tempo };
        for name in &score.form {
            song.append(&score, name, instruments).map_err(|cause| format!("section {name}: {cause}"))?;
        }
        if song.notes.is_empty() || !(45.0..=300.0).contains(&score.tempo) {
            return Err("a track needs notes, and a tempo from 45 to 300".into());
        }
        song.notes.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(song)
    }

    fn append(&mut self, score: &Score, section: &str, instruments: &Instruments) -> Result<(), String> {
        let mut lines = score.lines(section)?;
        let chords = notation::chords(lines.remove("chords").ok_or("it has no chords")?)?;
        for (name, text) in lines.into_iter().filter(|(_, text)| !text.is_empty()) {
            let part = score.parts.get(name).ok_or(format!("there is no part `{name}`"))?;
            let instrument = &part.instrument;
            let patch =
                *instruments.get(instrument).ok_or(format!("there is no instrument `{instrument}`"))?;
            let floor = harmony::pitch(part.floor.as_deref().unwrap_or("c4"))?;
            for stroke in notation::line(text, &chords, floor).map_err(|cause| format!("{name}: {cause}"))? {
                let note = Note {
                    patch,
                    pitch: stroke.pitch as f32,
                    length: stroke.length as f32 * self.step as f32,
                    gain: gain(patch.level + part.level) * stroke.force * STRESS[stroke.start as usize % 4],
                    pan: part.pan.clamp(-1.0, 1.0),
                };
                self.notes.push((self.seconds + f64::from(stroke.start) * self.step, note));
            }
        }
        self.seconds += chords.len() as f64 * self.step;
        Ok(())
    }
}

impl Score {
    /// The lines of a section, with those that it takes from the sections it is like.
    fn lines<'a>(&'a self, mut name: &'a str) -> Result<BTreeMap<&'a str, &'a str>, String> {
        let mut lines = BTreeMap::new();
        for _ in 0..=self.sections.len() {
            let section = self.sections.get(name).ok_or(format!("there is no section `{name}`"))?;
            for (part, line) in &section.lines {
                lines.entry(part.as_str()).or_insert(line.as_str());
            }
            let Some(like) = &section.like else { return Ok(lines) };
            name = like;
        }
        Err("`like` goes round in a circle".into())
    }
}
