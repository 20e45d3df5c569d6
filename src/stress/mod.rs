//! The stress mode: scenes with a great many sprites, renderers to compare on them, and the timings of both.

mod bullets;
mod flat;
mod mode;
mod overlay;
pub mod probe;
mod renderers;
mod report;
pub mod scene;
mod timed;

pub use mode::Mode;
pub use renderers::Renderer;
pub use report::Report;
pub use timed::{time_headless, time_in_window};

use self::bullets::{Bullets, BulletsView};
use self::scene::{Headless, Overlapped, Show};
use crate::level::Error;

/// The most that a scene is asked to hold. A bullet takes about 60 bytes.
pub const MOST: usize = 50_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    /// A pattern from a level file, through the game's own tick
    #[default]
    Bullets,
}

impl Scene {
    const ALL: [Self; 1] = [Self::Bullets];

    fn name(self) -> &'static str {
        match self {
            Self::Bullets => "bullets",
        }
    }

    fn usual_count(self) -> usize {
        match self {
            Self::Bullets => 500_000,
        }
    }

    /// Whether each [`Renderer`] can draw it. The others have one way of their own.
    pub fn has_renderers(self) -> bool {
        matches!(self, Self::Bullets)
    }

    /// Filled to its count.
    fn headless(self, options: &Options) -> Result<Box<dyn Headless>, Error> {
        match self {
            Self::Bullets => scene::headless::<Bullets>(options),
        }
    }

    /// Filled to its count. It needs the window.
    fn show(self, options: &Options) -> Result<Box<dyn Show>, Error> {
        match self {
            Self::Bullets => Overlapped::open(BulletsView::new(), options),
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
