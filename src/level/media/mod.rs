//! A level's own backgrounds, music and sounds. None of them decides anything in a run.

mod decoder;
mod recording;

use std::ops::Range;
use std::sync::Arc;

pub use decoder::{Decoder, StereoFrame};
pub use recording::{Clip, Recording};

use super::cache::Cache;
use super::format::{At, Name, Sound};
use super::image::{Image, unusable};
use super::loader::Loader;
use super::{Problem, Zone};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Background {
    pub zone: Zone,
    /// The layers hide the zone behind the field, back to front.
    pub layers: Vec<BackgroundLayer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BackgroundLayer {
    pub image: Arc<Image>,
    /// Units a tick, to the right and downwards.
    pub speed: [f64; 2],
}

/// The default is silence.
#[derive(Clone, Debug, Default)]
pub struct Music {
    /// This built-in track plays if there is no song.
    pub track: Option<&'static str>,
    pub song: Option<Song>,
}

#[derive(Clone, Debug)]
pub struct Song {
    pub recording: Arc<Recording>,
    /// The song plays to the end of these frames, and then repeats them. There is at least one.
    pub repeated: Range<usize>,
}

impl Recording {
    /// In a replay, one that cannot be had is no error.
    pub fn load(loader: &mut Loader, file: &Name, most_seconds: u32) -> Option<Arc<Self>> {
        static RECORDINGS: Cache<Recording> = Cache::new();
        let recording = loader.read_apart(file).and_then(|bytes| {
            let open = || Self::new(bytes.clone(), most_seconds).map(Arc::new);
            RECORDINGS.get_or_try((&bytes, most_seconds), open).map_err(|cause| unusable(file, cause))
        });
        if loader.needs_audio() { loader.ok(recording) } else { recording.ok() }
    }
}

impl Song {
    /// `loop_from` is in seconds, and wins over a loop that the file has in its tags.
    pub fn new(loader: &mut Loader, recording: Arc<Recording>, loop_from: &Option<At<f64>>) -> Self {
        let rate = f64::from(recording.rate);
        let frames = recording.frames as f64;
        let wrong = loop_from.as_ref().filter(|seconds| !(0.0..frames).contains(&(seconds.value * rate)));
        if let Some(seconds) = wrong.filter(|_| loader.needs_audio()) {
            let message = format!("`loop_from` must lie within the song's {:.1} seconds", frames / rate);
            loader.report(Problem::new(seconds.span, message));
        }
        let written = loop_from.as_ref().filter(|_| wrong.is_none());
        let written = written.map(|seconds| (seconds.value * rate) as usize..recording.frames);
        let repeated = written.or(recording.tagged_loop.clone()).unwrap_or(0..recording.frames);
        Self { recording, repeated }
    }
}

impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.recording, &other.recording) && self.repeated == other.repeated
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
