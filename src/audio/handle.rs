//! The game's end of the sound system.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex};

use strum::VariantArray;

use super::mixer::{Mixer, Settings};
use super::{Effect, Track};
use crate::level::limits;
use crate::level::media::{Clip, Song};
use crate::platform::speaker::{Source, Speaker};

/// Plays effects and music until it is dropped. No method fails or waits for the speaker, with or without a device.
pub(crate) struct Audio {
    shared: Arc<SharedState>,
    own_effects: OwnEffects,
    _speaker: Speaker,
}

/// A game's recording takes the place of each of these effects, or with `None` silence does.
pub type OwnEffects = Vec<(Effect, Option<Arc<Clip>>)>;

impl Audio {
    /// Starts with no music and both volumes full.
    pub(crate) fn start() -> Self {
        Self::through(Speaker::open)
    }

    pub(super) fn through(open: impl FnOnce(Source) -> Speaker) -> Self {
        let shared = Arc::new(SharedState::new());
        let for_source = Arc::clone(&shared);
        let source: Source = Box::new(move |rate| {
            let shared = Arc::clone(&for_source);
            let mut mixer = Mixer::new(rate, shared.settings());
            // What happened while there was no device is not worth hearing late.
            shared.take_cues().for_each(drop);
            shared.recordings.lock().iter_mut().for_each(|recordings| recordings.clips.clear());
            Box::new(move |samples| {
                mixer.settings = shared.settings();
                shared.take_cues().for_each(|(effect, pan)| mixer.play(effect, pan));
                // The speaker never waits for the game. What it misses now, it finds next time.
                if let Ok(mut recordings) = shared.recordings.try_lock() {
                    mixer.play_song(recordings.song.as_ref());
                    recordings.clips.drain(..).for_each(|(clip, pan)| mixer.clips.play(clip, pan));
                }
                mixer.fill(samples);
            })
        });
        Self { shared, own_effects: Vec::new(), _speaker: open(source) }
    }

    pub(crate) fn replace_effects(&mut self, own_effects: OwnEffects) {
        self.own_effects = own_effects;
    }

    /// Plays `effect` at `pan`, from -1 (left) to 1. Call it for every event: repeats are thinned out.
    pub(crate) fn play(&self, effect: Effect, pan: f32) {
        match self.own_effects.iter().find(|(replaced, _)| *replaced == effect) {
            Some((_, own)) => own.iter().for_each(|clip| self.play_clip(clip, pan)),
            None => self.shared.cues[effect as usize].store(pan.to_bits(), Relaxed),
        }
    }

    /// Fades to `track`, or to silence. A track that is already playing goes on undisturbed.
    pub(crate) fn play_music(&self, track: Option<Track>) {
        self.shared.track.store(track.map_or(NO_TRACK, |track| track.0), Relaxed);
    }

    /// A level's own song takes the place of the track.
    pub(crate) fn play_song(&self, song: Option<Song>) {
        if let Ok(mut recordings) = self.shared.recordings.lock() {
            recordings.song = song;
        }
    }

    pub(super) fn play_clip(&self, clip: &Arc<Clip>, pan: f32) {
        if let Ok(mut recordings) = self.shared.recordings.lock()
            && !recordings.clips.iter().any(|(waiting, _)| Arc::ptr_eq(waiting, clip))
            && recordings.clips.len() < limits::CLIPS + Effect::VARIANTS.len()
        {
            recordings.clips.push((Arc::clone(clip), pan));
        }
    }

    /// Sets each volume, from 0 to 1, on a scale that suits a slider.
    pub(crate) fn set_volumes(&self, music: f32, effects: f32) {
        self.shared.music_volume.store(music.to_bits(), Relaxed);
        self.shared.effects_volume.store(effects.to_bits(), Relaxed);
    }

    /// Makes the music dull and quiet, for the pause menu. Effects stay clear.
    pub(crate) fn set_muffled(&self, muffled: bool) {
        self.shared.muffled.store(muffled, Relaxed);
    }
}

const NO_TRACK: usize = usize::MAX;
/// As an `f32` this is not a number, and so not a pan.
const NO_CUE: u32 = u32::MAX;

/// The latest of each thing that the game has asked for. Unlike a queue, it cannot fill up or fall behind.
struct SharedState {
    /// For each effect, the bits of the pan at which it is waiting to be played.
    cues: [AtomicU32; Effect::VARIANTS.len()],
    track: AtomicUsize,
    music_volume: AtomicU32,
    effects_volume: AtomicU32,
    muffled: AtomicBool,
    recordings: Mutex<Recordings>,
}

#[derive(Default)]
struct Recordings {
    song: Option<Song>,
    /// Those that wait to be played, each with its pan.
    clips: Vec<(Arc<Clip>, f32)>,
}

impl SharedState {
    fn new() -> Self {
        let settings = Settings::default();
        Self {
            cues: std::array::from_fn(|_| NO_CUE.into()),
            track: NO_TRACK.into(),
            music_volume: settings.music_volume.to_bits().into(),
            effects_volume: settings.effects_volume.to_bits().into(),
            muffled: settings.muffled.into(),
            recordings: Mutex::default(),
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            track: Some(Track(self.track.load(Relaxed))).filter(|track| track.0 != NO_TRACK),
            music_volume: f32::from_bits(self.music_volume.load(Relaxed)),
            effects_volume: f32::from_bits(self.effects_volume.load(Relaxed)),
            muffled: self.muffled.load(Relaxed),
        }
    }

    fn take_cues(&self) -> impl Iterator<Item = (Effect, f32)> {
        Effect::VARIANTS.iter().zip(&self.cues).filter_map(|(&effect, cue)| {
            let pan = cue.swap(NO_CUE, Relaxed);
            (pan != NO_CUE).then(|| (effect, f32::from_bits(pan)))
        })
    }
}
