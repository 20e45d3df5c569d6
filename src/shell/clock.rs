//! Turns the time between frames into ticks, and keeps frames from coming needlessly fast.

use crate::math::TICKS_PER_SECOND;

/// One tick, in the clock's own unit: microseconds × ticks a second × percent of full speed.
const TICK: i64 = 1_000_000 * 100;
/// Below 15 frames a second the game slows down, so that a stall cannot carry the ship into a bullet.
const LONGEST_FRAME_MICROS: i64 = 66_667;
/// Drift that is forgiven in each frame, so that a 59.94 Hz display gets exactly one tick in each.
const TOLERANCE: i64 = TICK / 500;
/// How early or late a frame may be and still get its usual number of ticks.
const JITTER: i64 = TICK * 3 / 4;

/// What one frame has to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTicks {
    pub ticks: u32,
    /// How far before the latest tick to draw, from 0 to 1 tick. It is 0 unless frames outnumber ticks.
    pub lag: f32,
}

pub struct Clock {
    /// Time that has passed and has not been ticked. Negative when a tick was run early.
    owed: i64,
    /// The running mean of a frame's length.
    usual_frame: i64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: 0, usual_frame: TICK }
    }
}

impl Clock {
    /// For a frame that comes `seconds` after the last, with the game at `percent` of its full speed.
    pub fn advance(&mut self, seconds: f64, percent: u32) -> FrameTicks {
        let micros = ((seconds * 1e6).round() as i64).clamp(0, LONGEST_FRAME_MICROS);
        let frame = micros * i64::from(TICKS_PER_SECOND) * i64::from(percent);
        self.usual_frame += (frame - self.usual_frame) / 16;
        self.owed += frame;
        if self.usual_frame < TICK * 95 / 100 { self.between_ticks() } else { self.on_ticks() }
    }

    fn between_ticks(&mut self) -> FrameTicks {
        let ticks = self.owed.max(0) / TICK;
        self.owed -= ticks * TICK;
        FrameTicks { ticks: ticks as u32, lag: (1.0 - self.owed as f32 / TICK as f32).min(1.0) }
    }

    fn on_ticks(&mut self) -> FrameTicks {
        let nearest = |time: i64| (time + TICK / 2).max(0) / TICK;
        let usual = nearest(self.usual_frame);
        let ticks = if (self.owed - usual * TICK).abs() <= JITTER { usual } else { nearest(self.owed) };
        self.owed -= ticks * TICK;
        self.owed -= self.owed.clamp(-TOLERANCE, TOLERANCE);
        FrameTicks { ticks: ticks as u32, lag: 0.0 }
    }
}

/// Finds how long to sleep in each frame to stay under a frame rate. Where vsync does that already, it is 0.
#[derive(Default)]
pub struct FrameLimiter {
    rest: f64,
}

impl FrameLimiter {
    /// `last_frame` is in seconds, and includes the last rest.
    pub fn rest(&mut self, last_frame: f64, most_per_second: f64) -> f64 {
        let shortest = 1.0 / most_per_second;
        self.rest = (self.rest + (shortest - last_frame) / 4.0).clamp(0.0, shortest);
        self.rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A minute of frames, each up to `jitter` seconds early or late.
    fn minute_at(hertz: f64, jitter: f64, percent: u32) -> Vec<FrameTicks> {
        let time = |frame: u32| f64::from(frame) / hertz + jitter * f64::from(frame * 7).sin();
        let mut clock = Clock::default();
        let frames = 0..(60.0 * hertz).round() as u32;
        frames.map(|frame| clock.advance(time(frame + 1) - time(frame), percent)).collect()
    }

    fn ticks(frames: &[FrameTicks]) -> u32 {
        frames.iter().map(|pace| pace.ticks).sum()
    }

    #[test]
    fn every_display_gets_sixty_ticks_a_second() {
        for hertz in [30.0, 50.0, 59.94, 60.0, 62.0, 75.0, 120.0, 144.0, 240.0, 1000.0] {
            let ticks = ticks(&minute_at(hertz, 0.0003, 100));
            assert!(ticks.abs_diff(3600) <= 8, "{ticks} ticks at {hertz} Hz");
        }
    }

    #[test]
    fn at_sixty_hertz_each_frame_shows_its_own_tick_despite_jitter() {
        for hertz in [59.94, 60.0, 60.05] {
            assert!(
                minute_at(hertz, 0.003, 100).iter().all(|&pace| pace == FrameTicks { ticks: 1, lag: 0.0 })
            );
        }
        assert!(minute_at(30.0, 0.003, 100).iter().all(|&pace| pace == FrameTicks { ticks: 2, lag: 0.0 }));
    }

    #[test]
    fn faster_frames_each_show_the_same_amount_of_motion() {
        for (hertz, percent) in [(144.0, 100), (240.0, 100), (60.0, 70), (60.0, 25)] {
            for pair in minute_at(hertz, 0.0, percent)[10..].windows(2) {
                let motion = pair[1].ticks as f32 - pair[1].lag + pair[0].lag;
                assert!((f64::from(motion) - 0.6 * f64::from(percent) / hertz).abs() < 0.001, "{hertz} Hz");
            }
        }
    }

    #[test]
    fn speed_scales_the_ticks() {
        for percent in [25, 70, 200, 1600] {
            assert!(ticks(&minute_at(60.0, 0.001, percent)).abs_diff(36 * percent) <= 8, "{percent}%");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        let frames = [1.0 / 60.0, 2.0, 1.0 / 60.0, -5.0, 1.0 / 60.0];
        assert_eq!(frames.map(|seconds| clock.advance(seconds, 100).ticks), [1, 4, 1, 0, 1]);
    }

    #[test]
    fn the_throttle_rests_only_where_vsync_does_not() {
        let settle = |frame: fn(f64) -> f64| {
            let mut limiter = FrameLimiter::default();
            (0..100).fold(0.0, |rest, _| limiter.rest(frame(rest), 80.0))
        };
        assert!((settle(|rest| rest + 0.001) - 0.0115).abs() < 1e-6);
        assert_eq!(settle(|_| 1.0 / 60.0), 0.0);
    }
}
