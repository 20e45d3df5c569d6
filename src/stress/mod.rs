//! The stress mode: scenes with a great many sprites, renderers to compare on them, and the timings of both.

mod bullets;
mod flat;
mod flock;
mod fountain;
mod herd;
mod mode;
mod overlay;
mod particles;
mod pointer;
pub mod probe;
mod renderers;
mod report;
pub mod scene;
mod seabed;
mod timed;
mod units;

pub use mode::Mode;
pub use overlay::draw_hints;
pub use renderers::Renderer;
pub use report::Report;
pub use timed::{time_headless, time_in_window};

use self::bullets::{Bullets, BulletsView};
use self::flock::{Flock, Schooling};
use self::fountain::{Fountain, FountainView};
use self::particles::Plume;
use self::scene::{Headless, Overlapped, Show};
use self::seabed::SeabedView;
use self::units::{Roaming, Units};
use crate::level::Error;

/// The most that a scene is asked to hold. A bullet takes about 60 bytes, and a browser has only 2 GiB.
pub const MOST: usize = if usize::BITS < 64 { 5_000_000 } else { 50_000_000 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    /// A pattern from a level file, through the game's own tick
    #[default]
    Bullets,
    /// Spinning bullets that leave the centre, rest and start again
    Fountain,
    /// Creatures that roam the sea floor, in three dimensions
    Units,
    /// Fish that school, and flee the pointer
    Flock,
    /// A plume at the pointer, which lives only on the GPU
    Particles,
}

impl Scene {
    const ALL: [Self; 5] = [Self::Bullets, Self::Fountain, Self::Units, Self::Flock, Self::Particles];

    fn name(self) -> &'static str {
        match self {
            Self::Bullets => "bullets",
            Self::Fountain => "fountain",
            Self::Units => "units",
            Self::Flock => "flock",
            Self::Particles => "particles",
        }
    }

    fn usual_count(self) -> usize {
        match self {
            Self::Bullets => 500_000,
            Self::Fountain => 1024,
            Self::Units => 114_514,
            Self::Flock => 50_000,
            Self::Particles => 1_048_576,
        }
    }

    /// Whether each [`Renderer`] can draw it. The others have one way of their own.
    pub fn has_renderers(self) -> bool {
        matches!(self, Self::Bullets | Self::Fountain)
    }

    /// Filled to its count.
    fn headless(self, options: &Options) -> Result<Box<dyn Headless>, Error> {
        match self {
            Self::Bullets => scene::headless::<Bullets>(options),
            Self::Fountain => scene::headless::<Fountain>(options),
            Self::Units => scene::headless::<Units>(options),
            Self::Flock => scene::headless::<Flock>(options),
            Self::Particles => Err(Error::plain("`particles` lives only on the GPU, so it needs a window")),
        }
    }

    /// Filled to its count. It needs the window.
    fn show(self, options: &Options) -> Result<Box<dyn Show>, Error> {
        match self {
            Self::Bullets => Overlapped::open(BulletsView::new(), options),
            Self::Fountain => Overlapped::open(FountainView::new(), options),
            Self::Units => Overlapped::open(SeabedView::<Roaming>::new(), options),
            Self::Flock => Overlapped::open(SeabedView::<Schooling>::new(), options),
            Self::Particles => Plume::open(options.count()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub scene: Scene,
    /// Without it, the scene's usual count.
    pub count: Option<usize>,
    pub renderer: Renderer,
    /// The longer side of every sprite, in physical pixels.
    pub size: Option<f32>,
    pub seed: u64,
}

impl Options {
    pub fn count(&self) -> usize {
        self.count.unwrap_or(self.scene.usual_count())
    }
}
