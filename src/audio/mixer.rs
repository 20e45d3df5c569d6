//! Brings music and effects together into stereo samples.

use std::array::from_fn;

use super::effects::Effects;
use super::filter::{Coefficients, Filter, FilterKind};
use super::library::LIBRARY;
use super::limiter::Limiter;
use super::recordings::{ClipVoices, SongStream};
use super::reverb::Reverb;
use super::signal::{BLOCK, Block, Bus, approach, ramp};
use super::song_player::SongPlayer;
use super::{Effect, Track};
use crate::level::media::Song;

/// Seconds that a volume or the muffling takes from one end to the other. A jump would click.
const GLIDE: f32 = 0.12;
const MUFFLED_HERTZ: f32 = 500.0;
const MUFFLED_GAIN: f32 = 0.6;
/// Anything lower only takes up headroom.
const RUMBLE_HERTZ: f32 = 25.0;

/// What the game wants to hear, apart from effects.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub track: Option<Track>,
    /// From 0 to 1, as on a slider: the amplitude is its square.
    pub music_volume: f32,
    pub effects_volume: f32,
    /// Whether the music is dull and quiet.
    pub muffled: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { track: None, music_volume: 1.0, effects_volume: 1.0, muffled: false }
    }
}

pub(super) struct Mixer {
    pub settings: Settings,
    /// The track that was last started, unless it has been told to fade out.
    playing: Option<Track>,
    /// Two, so that one track can fade out under the next.
    pub players: [SongPlayer; 2],
    pub effects: Effects,
    /// The last takes the place of the track, unless it is leaving, as all others are.
    songs: Vec<SongStream>,
    pub clips: ClipVoices,
    rate: f32,
    music_volume: Smoothed,
    effects_volume: Smoothed,
    muffling: Smoothed,
    muffle: (Coefficients, [Filter; 3]),
    rumble: (Coefficients, [Filter; 2]),
    reverb: Reverb,
    limiter: Limiter,
    frames: [[f32; 2]; BLOCK],
    /// How many samples of `frames` have been handed out.
    used: usize,
}

impl Mixer {
    /// A mixer for `rate` frames a second. This makes all the allocations that the built-in sounds need.
    pub fn new(rate: u32, settings: Settings) -> Self {
        let rate = rate as f32;
        let glide = |value| Smoothed { value: Smoothed::bounded(value), step: BLOCK as f32 / rate / GLIDE };
        Self {
            settings,
            playing: None,
            players: from_fn(|_| SongPlayer::new(rate)),
            effects: Effects::new(&LIBRARY.definitions, rate),
            songs: Vec::new(),
            clips: ClipVoices::default(),
            rate,
            music_volume: glide(settings.music_volume),
            effects_volume: glide(settings.effects_volume),
            muffling: glide(settings.muffled.into()),
            muffle: (Coefficients::new(FilterKind::Low, MUFFLED_HERTZ / rate, 0.0), Default::default()),
            rumble: (Coefficients::new(FilterKind::High, RUMBLE_HERTZ / rate, 0.0), Default::default()),
            reverb: Reverb::new(rate),
            limiter: Limiter::new(rate),
            frames: [[0.0; 2]; BLOCK],
            used: 2 * BLOCK,
        }
    }

    pub fn play(&mut self, effect: Effect, pan: f32) {
        self.effects.play(effect, pan);
    }

    /// Fades to `song`, or back to the track. One that is already playing goes on undisturbed.
    pub fn play_song(&mut self, song: Option<&Song>) {
        if self.song() != song {
            self.songs.iter_mut().for_each(|stream| stream.is_leaving = true);
            self.songs.extend(song.cloned().map(SongStream::new));
        }
    }

    fn song(&self) -> Option<&Song> {
        self.songs.last().filter(|stream| !stream.is_leaving).map(|stream| &stream.song)
    }

    /// Writes the next samples, left and right in turn. How they are split into calls changes nothing.
    pub fn fill(&mut self, samples: &mut [f32]) {
        for sample in samples {
            if self.used == 2 * BLOCK {
                self.render();
            }
            *sample = self.frames.as_flattened()[self.used];
            self.used += 1;
        }
    }

    fn render(&mut self) {
        self.change_track();
        let mut music = Bus::default();
        self.players.iter_mut().for_each(|player| player.render(&mut music));
        self.songs.retain_mut(|stream| stream.render(self.rate, &mut music));
        self.muffle(&mut music);
        let mut effects = self.effects.render();
        self.clips.render(self.rate, &mut effects);

        let squared = |volumes: Block| volumes.map(|volume| volume * volume);
        let mut mix = Bus::default();
        mix.add(&music, &squared(self.music_volume.towards(self.settings.music_volume)));
        mix.add(&effects, &squared(self.effects_volume.towards(self.settings.effects_volume)));
        self.reverb.run(&mut mix);

        let mut sides = [mix.left, mix.right];
        let (tuning, filters) = &mut self.rumble;
        filters.iter_mut().zip(&mut sides).for_each(|(filter, side)| filter.run(tuning, side));
        (self.frames, self.used) = (self.limiter.run(sides), 0);
    }

    /// While both players are still fading out, the new track waits for the first to be free.
    fn change_track(&mut self) {
        let wanted = self.settings.track.filter(|_| self.song().is_none());
        if self.playing == wanted {
            return;
        }
        self.players.iter_mut().for_each(SongPlayer::fade_out);
        self.playing = None;
        if let Some(track) = wanted
            && let Some(player) = self.players.iter_mut().find(|player| player.is_idle())
        {
            player.start(&LIBRARY.songs[track.0], 0.0);
            self.playing = Some(track);
        }
    }

    fn muffle(&mut self, music: &mut Bus) {
        let amounts = self.muffling.towards(self.settings.muffled.into());
        let (tuning, filters) = &mut self.muffle;
        for (filter, clear) in filters.iter_mut().zip(music.channels()) {
            let mut dull = *clear;
            filter.run(tuning, &mut dull);
            *clear =
                from_fn(|frame| clear[frame] + amounts[frame] * (MUFFLED_GAIN * dull[frame] - clear[frame]));
        }
    }
}

/// A value from 0 to 1 that moves by at most `step` in a block.
struct Smoothed {
    value: f32,
    step: f32,
}

impl Smoothed {
    fn bounded(value: f32) -> f32 {
        if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
    }

    /// Its value at each frame of the next block.
    fn towards(&mut self, goal: f32) -> Block {
        let from = self.value;
        self.value = approach(from, Self::bounded(goal), self.step);
        ramp(from, self.value)
    }
}
