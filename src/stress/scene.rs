//! What a scene is made of.

use super::Options;
use super::input::SceneInput;
use super::timing::{Stopwatch, Timing};
use crate::level::Error;
use crate::platform::time::timed;
use crate::render::Drawn;
use crate::render::ui::{Hint, Ui};
use crate::sim::Game;

/// The half of a scene that knows no window.
pub trait Simulation: Send + Sized {
    /// What a tick leaves to be drawn.
    type Picture: Default + Send;

    fn new(count: usize, seed: u64) -> Result<Self, Error>;

    /// Whether it has reached its count and its usual look.
    fn is_filled(&self) -> bool;

    fn set_count(&mut self, count: usize);

    /// Runs one tick and packs the result. The time spent packing goes on `packing`.
    fn step(&mut self, picture: &mut Self::Picture, packing: &Stopwatch) -> Result<(), Error>;

    /// It may look at every sprite: it is taken now and then, and not timed.
    fn counts(&self) -> Counts;
}

/// The half of a scene that runs on the window's thread.
pub trait View {
    type Simulation: Simulation;

    /// Hands keys and the pointer to the simulation, which is at rest until this returns.
    fn prepare(
        &mut self,
        simulation: &mut Self::Simulation,
        picture: &mut PictureOf<Self>,
        frame: &SceneFrame,
    );

    fn upload(&mut self, picture: &PictureOf<Self>, frame: &SceneFrame);

    /// Draws the whole window, from what was last uploaded or else from `picture`.
    fn draw(&mut self, picture: &PictureOf<Self>, frame: &SceneFrame) -> Drawn;

    /// The keys that are the scene's own.
    fn hints(&self) -> &'static [Hint<'static>];

    /// Further figures for the overlay, each with its label.
    fn counters(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

pub type PictureOf<V> = <<V as View>::Simulation as Simulation>::Picture;

/// A whole scene in a window.
pub trait WindowScene {
    /// Runs one of the ticks that come before the first frame, and returns whether it was the last. It is called until then.
    fn fill(&mut self) -> Result<bool, Error> {
        Ok(true)
    }

    fn set_count(&mut self, count: usize);

    /// Draws, up to `glFinish`, and runs a tick if the frame has one.
    fn frame(&mut self, frame: &SceneFrame) -> Result<Timing, Error>;

    fn counts(&self) -> Counts;

    fn hints(&self) -> &'static [Hint<'static>];

    fn counters(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

/// A whole scene with no window.
pub trait HeadlessScene {
    fn step(&mut self) -> Result<Timing, Error>;

    fn counts(&self) -> Counts;
}

pub struct SceneFrame<'a> {
    pub ui: &'a Ui,
    pub options: &'a Options,
    pub input: &'a SceneInput,
    /// False while the scene is paused, and in the frames between ticks on a fast display.
    pub has_tick: bool,
    /// Ticks that have been shown.
    pub ticks: u32,
    /// A scene calls it last, before it waits for the GPU, so that the overlay is laid out in that wait.
    pub draw_overlay: &'a dyn Fn(),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub live: usize,
    /// Those of them that are in the picture and moving.
    pub on_screen: usize,
    /// Since the scene began.
    pub spawned: u64,
}

impl Counts {
    pub fn of(game: &Game) -> Self {
        Self {
            live: game.bullet_count(),
            on_screen: game.view().moving_on_field(),
            spawned: game.view().fired(),
        }
    }
}

/// A simulation, and the picture that its ticks pack into.
pub struct Running<S: Simulation> {
    pub simulation: S,
    pub picture: S::Picture,
}

impl<S: Simulation> Running<S> {
    pub fn new(simulation: S) -> Self {
        Self { simulation, picture: S::Picture::default() }
    }

    /// Runs a tick, and returns whether the scene is full.
    pub fn fill(&mut self) -> Result<bool, Error> {
        self.step().map(|_| self.simulation.is_filled())
    }

    /// After at least one tick, so that there is a picture.
    pub fn filled(simulation: S) -> Result<Self, Error> {
        let mut running = Self::new(simulation);
        while !running.fill()? {}
        Ok(running)
    }
}

impl<S: Simulation> HeadlessScene for Running<S> {
    fn step(&mut self) -> Result<Timing, Error> {
        let packing = Stopwatch::default();
        let (outcome, frame) = timed(|| self.simulation.step(&mut self.picture, &packing));
        let pack = packing.seconds().min(frame);
        outcome.map(|()| Timing { tick: frame - pack, pack, frame, ..Timing::default() })
    }

    fn counts(&self) -> Counts {
        self.simulation.counts()
    }
}

pub fn headless<S: Simulation + 'static>(options: &Options) -> Result<Box<dyn HeadlessScene>, Error> {
    Ok(Box::new(Running::filled(S::new(options.count(), options.seed)?)?))
}
