//! What a scene is made of, and how its next tick overlaps the drawing of its last.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Options;
use crate::level::Error;
use crate::platform::time::now;
use crate::render::gpu;
use crate::render::ui::{Hint, Ui};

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
    fn census(&self) -> Census;
}

/// The half of a scene that runs on the window's thread.
pub trait View {
    type Simulation: Simulation;

    /// Hands keys and the pointer to the simulation, which is at rest until this returns.
    fn prepare(&mut self, simulation: &mut Self::Simulation, picture: &mut PictureOf<Self>, frame: &Frame);

    fn upload(&mut self, picture: &PictureOf<Self>, frame: &Frame);

    /// Draws the whole window, from what was last uploaded or else from `picture`. Returns the number of draw calls that its sprites took.
    fn draw(&mut self, picture: &PictureOf<Self>, frame: &Frame) -> u64;

    /// The keys that are the scene's own.
    fn hints(&self) -> &'static [Hint<'static>];

    /// Further figures for the overlay, each with its label.
    fn tallies(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

pub type PictureOf<V> = <<V as View>::Simulation as Simulation>::Picture;

/// A whole scene in a window.
pub trait Show {
    fn set_count(&mut self, count: usize);

    /// Draws, up to `glFinish`, and runs a tick if the frame has one.
    fn frame(&mut self, frame: &Frame) -> Result<Timing, Error>;

    fn census(&self) -> Census;

    fn hints(&self) -> &'static [Hint<'static>];

    fn tallies(&self) -> Vec<(&'static str, u64)> {
        Vec::new()
    }
}

/// A whole scene with no window.
pub trait Headless {
    fn step(&mut self) -> Result<Timing, Error>;

    fn census(&self) -> Census;
}

pub struct Frame<'a> {
    pub ui: &'a Ui,
    pub options: &'a Options,
    /// False while the scene is paused, and in the frames between ticks on a fast display.
    pub has_tick: bool,
    /// Ticks that have been shown.
    pub ticks: u32,
    /// Since the last frame, for what moves even while the scene is paused.
    pub seconds: f32,
    /// A scene calls it last, before it waits for the GPU, so that the overlay is laid out in that wait.
    pub draw_overlay: &'a dyn Fn(),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub live: usize,
    /// Those of them that are in the picture and moving.
    pub on_screen: usize,
    /// Since the scene began.
    pub spawned: u64,
}

/// The parts of one frame, in seconds. `tick` and `pack` run beside `draw`, and `upload` and the overlay are within it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub tick: f64,
    pub pack: f64,
    pub upload: f64,
    pub draw: f64,
    /// By the wall clock.
    pub frame: f64,
    pub sprite_draw_calls: u64,
}

/// Adds up time that is spent in small pieces, on any thread.
#[derive(Default)]
pub struct Stopwatch {
    nanoseconds: AtomicU64,
    /// A bit for each thread that has used it, of the first 64.
    threads: AtomicU64,
}

impl Stopwatch {
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, seconds) = timed(work);
        self.add(seconds);
        result
    }

    pub fn add(&self, seconds: f64) {
        self.nanoseconds.fetch_add((seconds * 1e9) as u64, Relaxed);
        self.threads.fetch_or(1 << (rayon::current_thread_index().unwrap_or(0) % 64), Relaxed);
    }

    /// The mean of the threads that took part, and so about its share of the wall time.
    fn seconds(&self) -> f64 {
        self.nanoseconds.load(Relaxed) as f64
            / 1e9
            / f64::from(self.threads.load(Relaxed).count_ones().max(1))
    }
}

/// Also returns the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = now();
    (work(), now() - start)
}

/// A simulation, and the picture that its ticks pack into.
pub struct Running<S: Simulation> {
    pub simulation: S,
    pub picture: S::Picture,
}

impl<S: Simulation> Running<S> {
    /// After at least one tick, so that there is a picture.
    pub fn filled(simulation: S) -> Result<Self, Error> {
        let mut running = Self { simulation, picture: S::Picture::default() };
        loop {
            running.step()?;
            if running.simulation.is_filled() {
                return Ok(running);
            }
        }
    }
}

impl<S: Simulation> Headless for Running<S> {
    fn step(&mut self) -> Result<Timing, Error> {
        let packing = Stopwatch::default();
        let (outcome, frame) = timed(|| self.simulation.step(&mut self.picture, &packing));
        let pack = packing.seconds().min(frame);
        outcome.map(|()| Timing { tick: frame - pack, pack, frame, ..Timing::default() })
    }

    fn census(&self) -> Census {
        self.simulation.census()
    }
}

pub fn headless<S: Simulation + 'static>(options: &Options) -> Result<Box<dyn Headless>, Error> {
    Ok(Box::new(Running::filled(S::new(options.count(), options.seed)?)?))
}

/// Three ticks are under way in each frame: the GPU draws one, the window's thread uploads the next, and the
/// workers run the one after that. A frame so takes as long as the slowest of them, for two frames of delay.
pub struct Overlapped<V: View> {
    view: V,
    /// Its picture is the one that is being made.
    running: Running<V::Simulation>,
    shown: PictureOf<V>,
}

impl<V: View + 'static> Overlapped<V> {
    pub fn open(view: V, options: &Options) -> Result<Box<dyn Show>, Error> {
        let mut running = Running::filled(V::Simulation::new(options.count(), options.seed)?)?;
        let shown = std::mem::take(&mut running.picture);
        Ok(Box::new(Self { view, running, shown }))
    }
}

impl<V: View> Show for Overlapped<V> {
    fn set_count(&mut self, count: usize) {
        self.running.simulation.set_count(count);
    }

    fn frame(&mut self, frame: &Frame) -> Result<Timing, Error> {
        let Self { view, running, shown } = self;
        let ((), prepare) = timed(|| view.prepare(&mut running.simulation, shown, frame));
        let mut stepped = Ok(Timing::default());
        let ((sprite_draw_calls, upload), draw) = rayon::in_place_scope(|workers| {
            if frame.has_tick {
                workers.spawn(|_| stepped = running.step());
            }
            timed(|| {
                let calls = view.draw(shown, frame);
                gpu::start();
                let ((), upload) = timed(|| view.upload(shown, frame));
                (frame.draw_overlay)();
                gpu::finish();
                (calls, upload)
            })
        });
        if frame.has_tick {
            std::mem::swap(shown, &mut running.picture);
        }
        Ok(Timing { upload: prepare + upload, draw, sprite_draw_calls, ..stepped? })
    }

    fn census(&self) -> Census {
        self.running.census()
    }

    fn hints(&self) -> &'static [Hint<'static>] {
        self.view.hints()
    }

    fn tallies(&self) -> Vec<(&'static str, u64)> {
        self.view.tallies()
    }
}
