//! Plays a replay through the player's own loop as fast as it will go, one tick a frame, and times the frames.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::audio::Soundtrack;
use crate::hud::Playfield;
use crate::level::Error;
use crate::platform::time;
use crate::render::gpu;
use crate::replay::Replay;
use crate::shell::controls::Nav;
use crate::shell::{Frame, Screen, Shell, Skin, Transition};
use crate::sim::Game;
use crate::stress::FrameTimes;
use crate::words;

/// Its JSON is part of the command line's contract.
#[derive(Serialize)]
pub struct TimedemoReport {
    frames: usize,
    #[serde(flatten)]
    times: FrameTimes,
    /// These three are the most in any frame.
    sprite_draw_calls: u64,
    most_bullets: usize,
    most_drawn: usize,
    threads: usize,
    gpu: String,
}

/// Where the screen leaves its result. It stays empty if the window is closed first.
pub type Outcome = Rc<Cell<Option<Result<TimedemoReport, Error>>>>;

pub struct Timedemo {
    replay: Replay,
    stage: usize,
    game: Game,
    playfield: Playfield,
    /// Each from the start of the frame until the GPU has finished it. The swap is left out, as in the stress mode.
    frame_seconds: Vec<f64>,
    sprite_draw_calls: u64,
    most_bullets: usize,
    most_drawn: usize,
    outcome: Outcome,
}

impl Timedemo {
    pub fn new(replay: Replay, outcome: Outcome) -> Self {
        let game = replay.stages()[0].start();
        let mut playfield = Playfield::new(&game);
        playfield.detail_control = None;
        Self {
            replay,
            stage: 0,
            game,
            playfield,
            frame_seconds: Vec::new(),
            sprite_draw_calls: 0,
            most_bullets: 0,
            most_drawn: 0,
            outcome,
        }
    }

    /// Returns whether there was another tick. Checking it costs what recording it does in play.
    fn step(&mut self) -> Result<bool, Error> {
        let stages = self.replay.stages();
        while self.game.tick() == stages[self.stage].ticks() {
            let Some(next) = stages.get(self.stage + 1) else { return Ok(false) };
            (self.stage, self.game) = (self.stage + 1, next.start());
            self.playfield.restart(&self.game);
        }
        let stepped = stages[self.stage].step(&mut self.game);
        stepped.map_err(|cause| {
            Error::plain(format!("in tick {} of stage {}, {cause}", self.game.tick(), self.stage + 1))
        })?;
        Ok(true)
    }

    fn report(&self) -> TimedemoReport {
        TimedemoReport {
            frames: self.frame_seconds.len(),
            times: FrameTimes::new(self.frame_seconds.iter().copied()),
            sprite_draw_calls: self.sprite_draw_calls,
            most_bullets: self.most_bullets,
            most_drawn: self.most_drawn,
            threads: rayon::current_num_threads(),
            gpu: gpu::name(),
        }
    }
}

impl<Data> Screen<Data> for Timedemo {
    fn update(&mut self, shell: &mut Shell, _: &mut Data) -> Transition<Data> {
        if shell.controls.fixed_nav() == Some(Nav::Back) {
            return Transition::Quit;
        }
        match self.step() {
            Ok(true) => {
                self.playfield.observe(&self.game);
                shell.audio.follow(&self.game);
                self.most_bullets = self.most_bullets.max(self.game.bullet_count());
                Transition::Stay
            }
            ended => {
                self.outcome.set(Some(ended.map(|_| self.report())));
                Transition::Quit
            }
        }
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Data) {
        frame.draw_surroundings(&self.game);
        let drawn = self.playfield.draw(frame, &self.game, 0.0, Default::default()).drawn;
        self.sprite_draw_calls = self.sprite_draw_calls.max(drawn.calls);
        self.most_drawn = self.most_drawn.max(drawn.sprites);
    }

    fn draw(&mut self, frame: &Frame, _: &Data) {
        gpu::finish();
        self.frame_seconds.push(time::now() - frame.now);
    }

    fn is_live(&self) -> bool {
        true
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        Some(Soundtrack::of(&self.game))
    }
}

impl fmt::Display for TimedemoReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "timedemo: {} frames on {} threads", self.frames, self.threads)?;
        writeln!(out, "bullets    up to {}", words::number(self.most_bullets as u64))?;
        writeln!(out, "drawn      up to {}", words::number(self.most_drawn as u64))?;
        writeln!(out, "draw calls {} (on {})", self.sprite_draw_calls, self.gpu)?;
        self.times.fmt(out)
    }
}
