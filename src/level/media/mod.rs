//! A level's own backgrounds, music and sounds. None of them decides anything in a run.

mod recording;

use std::sync::Arc;

pub use recording::{Clip, Decoder, Frame, Recording};

use super::format::{At, Name, Sound};
use super::image::Image;
use super::loader::Loader;
use super::{Problem, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct BackgroundLayer {
    pub image: Image,
    /// Units a tick, downwards.
    pub speed: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Music {
    /// Whose music plays if there is no song.
    pub zone: Zone,
    pub song: Option<Song>,
}

#[derive(Clone, Debug)]
pub struct Song {
    pub recording: Arc<Recording>,
    /// The frame that follows its last one.
    pub loop_from: usize,
}

impl Recording {
    /// In a replay, one that cannot be had is no error.
    pub fn load(loader: &mut Loader, file: &Name, most_seconds: u32) -> Option<Self> {
        let recording = loader.read_apart(file).and_then(|bytes| {
            Self::new(bytes, most_seconds)
                .map_err(|cause| Problem::new(file.span, format!("cannot use `{}`: {cause}", file.value)))
        });
        if loader.needs_audio() { loader.ok(recording) } else { recording.ok() }
    }
}

impl Song {
    /// `loop_from` is in seconds.
    pub fn new(loader: &mut Loader, recording: Arc<Recording>, loop_from: &Option<At<f64>>) -> Self {
        let (rate, frames) = (f64::from(recording.rate), recording.frames as f64);
        let wrong = loop_from.as_ref().filter(|seconds| !(0.0..frames).contains(&(seconds.value * rate)));
        if let Some(seconds) = wrong.filter(|_| loader.needs_audio()) {
            let message = format!("`loop_from` must lie within the song's {:.1} seconds", frames / rate);
            loader.report(Problem::new(seconds.span, message));
        }
        let seconds = loop_from.as_ref().filter(|_| wrong.is_none()).map_or(0.0, |seconds| seconds.value);
        Self { recording, loop_from: (seconds * rate) as usize }
    }
}

impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.recording, &other.recording) && self.loop_from == other.loop_from
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VolleySound {
    BuiltIn(Sound),
    /// An index into the program's clips.
    Own(u8),
}

/// No built-in name has a dot.
pub fn is_file(name: &str) -> bool {
    name.contains('.')
}
