//! Plays one track at a time, round and round, and fades it in and out.

use super::reverb::Echo;
use super::signal::{BLOCK, Bus, approach, ramp};
use super::song::Song;
use super::voice::Voices;

/// The most notes that a track sounds at once.
pub(super) const VOICE_CAP: usize = 48;
/// In seconds. It is short, so that a track's first bar is heard.
pub(super) const FADE_IN: f32 = 0.25;
/// In seconds.
pub(super) const FADE_OUT: f32 = 1.0;
/// Sixteenths between repeats of the echo: a dotted quaver falls between the notes of most lines.
const ECHO_STEPS: f64 = 3.0;

pub(super) struct SongPlayer {
    /// `None` once the track has faded out.
    song: Option<&'static Song>,
    leaving: bool,
    /// From 0 to 1.
    fade: f32,
    /// Seconds into the loop.
    position: f64,
    /// The first note that has not been started on this time round.
    next: usize,
    pub voices: Voices,
    echo: Echo,
    block_seconds: f64,
}

impl SongPlayer {
    pub fn new(rate: f32) -> Self {
        Self {
            song: None,
            leaving: false,
            fade: 0.0,
            position: 0.0,
            next: 0,
            voices: Voices::new(rate, VOICE_CAP),
            echo: Echo::new(rate),
            block_seconds: BLOCK as f64 / f64::from(rate),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.song.is_none()
    }

    /// Starts `song`, `seconds` into its loop. The player must be idle, or what it plays is cut off.
    pub fn start(&mut self, song: &'static Song, seconds: f64) {
        (self.song, self.leaving, self.position) = (Some(song), false, seconds);
        self.next = song.notes.partition_point(|(start, _)| *start < seconds);
        self.voices.clear();
        self.echo.reset((ECHO_STEPS * song.step) as f32);
    }

    pub fn fade_out(&mut self) {
        self.leaving = true;
    }

    /// Adds the next block to `out`.
    pub fn render(&mut self, out: &mut Bus) {
        let Some(song) = self.song else { return };
        self.start_due_notes(song);
        let mut bus = Bus::default();
        self.voices.render(&mut bus);
        self.echo.run(&mut bus);

        let (goal, seconds) = if self.leaving { (0.0, FADE_OUT) } else { (1.0, FADE_IN) };
        let fade = approach(self.fade, goal, self.block_seconds as f32 / seconds);
        out.add(&bus, &ramp(self.fade, fade));
        self.fade = fade;
        if fade == 0.0 {
            self.song = None;
        }
    }

    /// The seam is a bar line like any other: only the place in the list of notes goes back, and the
    /// voices and the echo ring on.
    fn start_due_notes(&mut self, song: &Song) {
        if self.position >= song.seconds {
            self.position -= song.seconds;
            self.next = 0;
        }
        while let Some(&(_, note)) = song.notes.get(self.next).filter(|(start, _)| *start <= self.position) {
            self.voices.start(note, 0.0);
            self.next += 1;
        }
        self.position += self.block_seconds;
    }
}
