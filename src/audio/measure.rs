//! Scenes and measurements that the tests share. Samples are left and right in turn.

use super::Track;
use super::library::LIBRARY;
use super::mixer::{Mixer, Settings};

pub const RATE: u32 = 48_000;

/// How many samples last `seconds`.
pub fn span(seconds: f64) -> usize {
    2 * (seconds * f64::from(RATE)).round() as usize
}

pub fn mixer(track: Option<Track>) -> Mixer {
    Mixer::new(RATE, Settings { track, ..Settings::default() })
}

/// A mixer that comes to the seam of `track` in `seconds`.
pub fn before_seam(track: Track, seconds: f64) -> Mixer {
    let mut mixer = mixer(None);
    let song = &LIBRARY.songs[track.0];
    mixer.players[0].start(song, song.seconds - seconds);
    mixer
}

pub fn render(mixer: &mut Mixer, seconds: f64) -> Vec<f32> {
    let mut samples = vec![0.0; span(seconds)];
    mixer.fill(&mut samples);
    samples
}

/// Not a number if any sample is not, so that comparisons with it fail.
pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).max_by(f32::total_cmp).unwrap_or_default()
}

/// The mean power, in decibels from full scale.
pub fn loudness(samples: &[f32]) -> f32 {
    let power: f64 = samples.iter().map(|&sample| f64::from(sample * sample)).sum();
    10.0 * (power / samples.len() as f64).log10() as f32
}

/// The third difference of each side. Tones all but vanish from it, and a jump stands out.
pub fn edges(samples: &[f32]) -> Vec<f32> {
    samples.windows(7).map(|run| run[6] - 3.0 * run[4] + 3.0 * run[2] - run[0]).collect()
}

/// Checks that the 2 ms on each side of sample `seam` are neither a gap nor a click.
#[track_caller]
pub fn assert_seamless(samples: &[f32], seam: usize, track: Track) {
    let (from, to) = (seam - span(0.002), seam + span(0.002));
    let level = loudness(&samples[from..to]);
    assert!(level > -45.0, "{track:?} falls to {level} dB at its seam");
    let edges = edges(samples);
    let (there, elsewhere) = (peak(&edges[from..to]), peak(&edges[..from]).max(peak(&edges[to..])));
    assert!(there <= elsewhere, "{track:?} has an edge of {there} at its seam, and {elsewhere} around it");
}
