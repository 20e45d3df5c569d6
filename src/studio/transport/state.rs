//! The play head, and the game that follows it.

use std::ops::Range;

use super::{Command, Stages};
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::platform::time;
use crate::replay::{MarkKind, Seeker};
use crate::shell::clock::Clock;
use crate::sim::Game;

/// In percent.
const SPEEDS: [u32; 8] = [10, 25, 50, 100, 200, 400, 800, 1600];
const USUAL_SPEED: usize = 3;
/// A jump to a hit lands this long before it.
pub(super) const RUN_UP: Tick = 2 * TICKS_PER_SECOND;
/// Seconds of a frame that a seek may take. Most end within it, and so show no picture on the way.
pub const SEEK_SECONDS: f64 = 0.1;
/// Seconds of a frame that playing may take, past which the run slows down.
const PLAY_SECONDS: f64 = 0.03;

/// What [`Transport::update`] tells its owner.
pub enum TransportEvent<'a> {
    /// A tick is about to be played, and its input can still be changed.
    Coming(&'a mut Seeker),
    Ticked(&'a Game),
    /// The game does not follow from the last one that was seen.
    Jumped(&'a Game),
}

pub struct Transport {
    pub stages: Stages,
    /// Where the play head is. The game may still be on its way there.
    pub tick: Tick,
    pub is_playing: bool,
    /// The play head is in the user's hand.
    pub is_held: bool,
    /// Playing goes from its end back to its start.
    pub looped: Option<Range<Tick>>,
    /// How far before the game's tick to draw.
    pub lag: f32,
    /// An index into [`SPEEDS`].
    speed: usize,
    clock: Clock,
}

impl Transport {
    pub fn new(stages: Stages) -> Self {
        let (speed, clock) = (USUAL_SPEED, Clock::default());
        Self { stages, tick: 0, is_playing: true, is_held: false, looped: None, lag: 0.0, speed, clock }
    }

    pub fn game(&self) -> &Game {
        self.stages.seeker().game()
    }

    /// Faster than twice, the effects would only be a noise.
    pub fn is_slow_enough_to_hear(&self) -> bool {
        self.speed_percent() <= 200
    }

    pub fn speed_percent(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn is_seeking(&self) -> bool {
        self.stages.tick() != self.tick
    }

    pub fn execute(&mut self, command: Command) {
        match command {
            Command::PlayOrPause if !self.is_playing && self.tick == self.stages.end() => {
                (self.tick, self.is_playing) = (0, true);
            }
            Command::PlayOrPause => self.is_playing ^= true,
            Command::Step(ticks) => {
                (self.tick, self.is_playing) = (self.tick.saturating_add_signed(ticks), false)
            }
            Command::Skip(seconds) => {
                self.tick = self.tick.saturating_add_signed(seconds * TICKS_PER_SECOND as i32)
            }
            Command::Seek(tick) => self.tick = tick,
            Command::PreviousSection => {
                // While playing, a section that has only just begun is passed over, or none before could be reached.
                let grace = if self.is_playing { TICKS_PER_SECOND } else { 0 };
                self.tick = self.sections().take_while(|&tick| tick + grace < self.tick).last().unwrap_or(0);
            }
            Command::NextSection => {
                let next = self.sections().find(|&tick| tick > self.tick);
                self.tick = next.unwrap_or(self.tick);
            }
            Command::NextHit => {
                let next = self.run_ups().find(|&tick| tick > self.tick).or(self.run_ups().next());
                self.tick = next.unwrap_or(self.tick);
            }
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
        }
        self.tick = self.tick.min(self.stages.end());
    }

    /// Brings the game to the play head, and plays on, for a frame that comes `elapsed` seconds after the last.
    pub fn update(&mut self, elapsed: f64, mut tell: impl FnMut(TransportEvent)) {
        self.lag = 0.0;
        if self.is_seeking() {
            self.follow_head(&mut tell);
        } else if self.is_playing && !self.is_held {
            let (pace, mut has_time) =
                (self.clock.advance(elapsed, self.speed_percent()), within(PLAY_SECONDS));
            let is_steady = (0..pace.ticks).all(|_| self.play_tick(&mut tell) && has_time());
            self.lag = if is_steady { pace.lag } else { 0.0 };
        }
    }

    /// Spends a share of the frame on the part of the run that has not been seen.
    pub fn scan(&mut self, elapsed: f64) {
        self.stages.scan(within((elapsed * 0.35).clamp(0.002, 0.03)));
    }

    /// Returns whether playing can go straight on.
    fn play_tick(&mut self, tell: &mut impl FnMut(TransportEvent)) -> bool {
        let end = self.stages.end();
        match &self.looped {
            Some(range) if self.tick >= range.end.min(end) => self.tick = range.start,
            None if self.tick >= end => self.is_playing = false,
            _ => {
                tell(TransportEvent::Coming(self.stages.seeker_mut()));
                self.tick += 1;
                self.follow_head(tell);
                return true;
            }
        }
        false
    }

    fn follow_head(&mut self, tell: &mut impl FnMut(TransportEvent)) {
        let before = (self.stages.stage(), self.stages.tick());
        self.stages.seek(self.tick, within(SEEK_SECONDS));
        self.tick = self.tick.min(self.stages.end());
        match (self.stages.stage(), self.stages.tick()) {
            now if now == before => {}
            now if now == (before.0, before.1 + 1) => tell(TransportEvent::Ticked(self.game())),
            _ => tell(TransportEvent::Jumped(self.game())),
        }
    }

    fn sections(&self) -> impl Iterator<Item = Tick> {
        self.stages
            .marks()
            .filter(|(mark, _)| matches!(mark.kind, MarkKind::Section(_)))
            .map(|(mark, _)| mark.tick)
    }

    fn run_ups(&self) -> impl Iterator<Item = Tick> {
        let hits = self.stages.marks().filter(|(mark, _)| matches!(mark.kind, MarkKind::Hit(_)));
        hits.map(|(mark, _)| mark.tick.saturating_sub(RUN_UP))
    }
}

/// Says yes for so many seconds from now.
pub fn within(seconds: f64) -> impl FnMut() -> bool {
    let deadline = time::now() + seconds;
    move || time::now() < deadline
}

/// As `3:07.5`.
pub fn clock_time(tick: Tick) -> String {
    let seconds = tick / TICKS_PER_SECOND;
    format!("{}:{:02}.{}", seconds / 60, seconds % 60, tick % TICKS_PER_SECOND * 10 / TICKS_PER_SECOND)
}
