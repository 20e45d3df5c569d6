//! What the stress mode can be asked to show.

use strum::{Display, VariantArray};

use crate::level::{Error, Level};
use crate::math::Tick;
use crate::sim::Setup;
use crate::words;

/// The most that a scene is asked to hold. A bullet takes about 60 bytes, and a browser has only 2 GiB.
pub const MOST: usize = if usize::BITS < 64 { 5_000_000 } else { 50_000_000 };
/// The `stock` renderer keeps 172 bytes for each sprite, in buffers that double as they grow.
const MOST_IN_STOCK: usize = if usize::BITS < 64 { 1_000_000 } else { MOST };

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, Display, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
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
    /// Bands of bullets in real water, which the pointer and the ship stir and pour into
    Water,
}

impl Scene {
    fn usual_count(self) -> usize {
        match self {
            Self::Bullets | Self::Water => 500_000,
            Self::Fountain => 1024,
            Self::Units => 114_514,
            Self::Flock => 50_000,
            Self::Particles => 1_048_576,
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, Display, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Renderer {
    /// One buffer of 8-byte instances
    #[default]
    Packed,
    /// Component columns uploaded as they are, one buffer each
    Columns,
    /// A matrix an instance, 1,023 a draw
    Batches,
    /// macroquad's own call for each sprite
    Stock,
}

/// A level that takes the place of the `bullets` scene's own.
#[derive(Clone, Debug)]
pub struct LevelRun {
    pub level: Level,
    pub setup: Setup,
    /// The ticks that are run before anything is shown or timed.
    pub from: Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Option<LevelRun>,
    pub scene: Scene,
    /// Without it, the scene's usual count.
    pub count: Option<usize>,
    pub renderer: Renderer,
    /// The longer side of every sprite, in physical pixels.
    pub size: Option<f32>,
    pub seed: u64,
}

impl Options {
    /// Whether each [`Renderer`] can draw the scene. The others have one way of their own.
    pub fn has_renderers(&self) -> bool {
        self.level.is_none() && matches!(self.scene, Scene::Bullets | Scene::Fountain | Scene::Water)
    }

    /// Fails if the renderer would run out of memory.
    pub fn check_fits(&self) -> Result<(), Error> {
        if self.has_renderers() && self.renderer == Renderer::Stock && self.count() > MOST_IN_STOCK {
            return Err(Error::plain(format!(
                "the `stock` renderer makes four vertices for each sprite, and has memory here for at most {}. \
                 Lower the count, or choose another renderer.",
                words::number(MOST_IN_STOCK as u64)
            )));
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.count.unwrap_or(self.scene.usual_count())
    }
}
