//! A level's own backgrounds, music and sounds. None of them decides anything in a run.

mod recording;

use std::sync::Arc;

pub use recording::{Clip, Decoder, Frame, Recording};

use super::Zone;
use super::format::Sound;
use super::image::Image;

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
