//! Plays a level's own song and sounds.

use std::ops::Range;
use std::sync::Arc;

use super::resample::{TAPS, sample};
use super::signal::{BLOCK, Bus, approach, ramp};
use super::song_player::{FADE_IN, FADE_OUT};
use crate::level::media::{Clip, Decoder, Song, StereoFrame};

/// Files are mastered near full scale, and the game's own sounds well below it.
const SONG_GAIN: f32 = 0.5;
const CLIP_GAIN: f32 = 0.35;
/// The sounds that play at once. A further one takes the place of the oldest.
const CLIP_VOICES: usize = 16;
/// Seconds before the same sound may start again.
const CLIP_GAP: f64 = 0.05;

/// A stream decodes its song the first time round, and keeps the frames, so that the loop needs no seek and has no gap.
pub(super) struct SongStream {
    pub song: Song,
    /// `None` once it has come to the end.
    decoder: Option<Decoder>,
    frames: Vec<StereoFrame>,
    /// In frames of the song.
    position: f64,
    /// From 0 to 1.
    fade: f32,
    pub is_leaving: bool,
}

impl SongStream {
    pub fn new(song: Song) -> Self {
        let (decoder, frames) = (Some(song.recording.decoder()), Vec::with_capacity(song.recording.frames));
        Self { song, decoder, frames, position: 0.0, fade: 0.0, is_leaving: false }
    }

    /// Adds the next block to `out`, and returns whether it will be heard again.
    pub fn render(&mut self, rate: f32, out: &mut Bus) -> bool {
        let step = f64::from(self.song.recording.rate) / f64::from(rate);
        while self.frames.len() < (self.position + step * BLOCK as f64) as usize + TAPS
            && let Some(decoder) = &mut self.decoder
        {
            if self.frames.len() >= self.song.repeated.end || !decoder.decode_into(&mut self.frames) {
                // A damaged recording may have fewer frames than it seemed to.
                self.frames.resize(self.song.repeated.end, [0; 2]);
                self.decoder = None;
            }
        }
        let Range { start, end } = self.song.repeated;
        let frame = |index: usize| {
            self.frames[if index < end { index } else { start + (index - end) % (end - start) }]
        };
        let (goal, seconds) = if self.is_leaving { (0.0, FADE_OUT) } else { (1.0, FADE_IN) };
        let fade = approach(self.fade, goal, BLOCK as f32 / rate / seconds);
        for (index, gain) in ramp(self.fade, fade).into_iter().enumerate() {
            let [left, right] = sample(self.position + step * index as f64, frame);
            out.left[index] += left * gain * SONG_GAIN;
            out.right[index] += right * gain * SONG_GAIN;
        }
        (self.position, self.fade) = (self.position + step * BLOCK as f64, fade);
        fade > 0.0
    }
}

struct ClipVoice {
    clip: Arc<Clip>,
    position: f64,
    /// Left and right.
    gains: [f32; 2],
}

/// Oldest first.
#[derive(Default)]
pub(super) struct ClipVoices(Vec<ClipVoice>);

impl ClipVoices {
    pub fn play(&mut self, clip: Arc<Clip>, pan: f32) {
        let same = || self.0.iter().filter(|voice| Arc::ptr_eq(&voice.clip, &clip));
        if same().any(|voice| voice.position < CLIP_GAP * f64::from(clip.rate)) {
            return;
        }
        // Dividing by the root keeps the power of a stream of repeats level, however fast it is.
        let gain = CLIP_GAIN / (1.0 + same().count() as f32).sqrt();
        if self.0.len() == CLIP_VOICES {
            self.0.remove(0);
        }
        self.0.push(ClipVoice {
            clip,
            position: 0.0,
            gains: [1.0 - pan, 1.0 + pan].map(|side| gain * side.sqrt()),
        });
    }

    /// Adds the next block to `out`.
    pub fn render(&mut self, rate: f32, out: &mut Bus) {
        self.0.retain_mut(|ClipVoice { clip, position, gains }| {
            for index in 0..BLOCK {
                let [left, right] =
                    sample(*position, |frame| clip.frames.get(frame).copied().unwrap_or_default());
                out.left[index] += left * gains[0];
                out.right[index] += right * gains[1];
                *position += f64::from(clip.rate) / f64::from(rate);
            }
            *position < clip.frames.len() as f64
        });
    }
}

#[cfg(test)]
mod tests {
    use super::super::mixer::{Mixer, Settings};
    use super::*;
    use crate::level::media::Recording;

    /// Each file has half a second at 440 Hz and then half a second at 880 Hz.
    const FILES: [&[u8]; 4] = [
        include_bytes!("../../tests/it/levels/media/tones.flac"),
        include_bytes!("../../tests/it/levels/media/tones.ogg"),
        include_bytes!("../../tests/it/levels/media/tones.mp3"),
        include_bytes!("../../tests/it/levels/media/tones.wav"),
    ];

    /// In each of the next halves of a second, to the nearest 110 Hz.
    fn pitches<const N: usize>(mixer: &mut Mixer) -> [usize; N] {
        [0; N].map(|_| {
            let mut samples = vec![0.0; 48_000];
            mixer.fill(&mut samples);
            let loud = samples.iter().step_by(2).filter(|sample| sample.abs() > 0.01);
            let signs: Vec<_> = loud.map(|sample| sample.is_sign_positive()).collect();
            (signs.windows(2).filter(|pair| pair[0] != pair[1]).count() + 55) / 110 * 110
        })
    }

    #[test]
    fn a_song_plays_at_its_pitch_and_loops_from_where_it_is_told() {
        for file in FILES {
            let recording = Arc::new(Recording::new(file.into(), 2).unwrap());
            assert_eq!(recording.frames, recording.rate as usize);
            let mut mixer = Mixer::new(48_000, Settings::default());
            mixer.play_song(Some(&Song { repeated: recording.frames / 2..recording.frames, recording }));
            assert_eq!(pitches(&mut mixer), [440, 880, 880, 880]);
            mixer.play_song(None);
            assert_eq!(pitches::<3>(&mut mixer)[2], 0);
        }
    }

    #[test]
    fn a_song_repeats_what_its_tags_say() {
        let file: &[u8] = include_bytes!("../../tests/it/levels/media/looped.ogg");
        let recording = Arc::new(Recording::new(file.into(), 2).unwrap());
        let mut mixer = Mixer::new(48_000, Settings::default());
        mixer.play_song(Some(&Song { repeated: recording.tagged_loop.clone().unwrap(), recording }));
        assert_eq!(pitches(&mut mixer), [440; 4]);
    }

    #[test]
    fn both_parts_of_a_chained_file_are_heard() {
        let file = [FILES[1], include_bytes!("../../tests/it/levels/media/looped.ogg")].concat();
        let mut mixer = Mixer::new(48_000, Settings::default());
        mixer.clips.play(Recording::new(file.into(), 3).unwrap().to_clip(), 0.0);
        assert_eq!(pitches(&mut mixer), [440, 880, 440, 880, 0]);
    }

    #[test]
    fn a_sound_plays_once() {
        for file in FILES {
            let mut mixer = Mixer::new(48_000, Settings::default());
            mixer.clips.play(Recording::new(file.into(), 2).unwrap().to_clip(), 0.0);
            assert_eq!(pitches(&mut mixer), [440, 880, 0]);
        }
    }
}
