//! Effects and music, synthesised while they play from the data in `assets/`, and a level's own recordings.
//!
//! Only [`handle`] knows of the speaker. The rest has no threads, clock or I/O: the same calls give
//! the same samples, and a running [`Mixer`](mixer::Mixer) allocates only for recordings.

mod cues;
mod effect;
mod effects;
mod filter;
mod handle;
mod harmony;
mod library;
mod limiter;
mod mixer;
mod notation;
mod patch;
mod recordings;
mod resample;
mod reverb;
mod signal;
mod song;
mod song_player;
mod soundtrack;
mod track;
mod voice;

#[cfg(test)]
mod measure;
#[cfg(all(test, target_os = "linux"))]
mod server_tests;
#[cfg(test)]
mod tests;

pub(crate) use effect::Effect;
pub(crate) use handle::{Audio, OwnEffects};
pub(crate) use soundtrack::Soundtrack;
pub(crate) use track::Track;
