//! Builds the scene that the options ask for. One with no window is filled to its count at once.

use super::crowd::{Crowd, CrowdView};
use super::flock::{Flock, Schooling};
use super::fountain::{Fountain, FountainView};
use super::level_scene::{HeadlessLevel, LevelInWindow};
use super::overlap::Overlapped;
use super::particles::ParticleScene;
use super::scene::{self, HeadlessScene, WindowScene};
use super::seabed::SeabedView;
use super::silk::Silk;
use super::units::{Roaming, Units};
use super::water::Water;
use super::{Options, Scene};
use crate::level::Error;

pub fn headless(options: &Options) -> Result<Box<dyn HeadlessScene>, Error> {
    match options.scene {
        Scene::Bullets => options
            .level
            .as_ref()
            .map_or_else(|| scene::headless::<Crowd<Silk>>(options), HeadlessLevel::open),
        Scene::Fountain => scene::headless::<Fountain>(options),
        Scene::Units => scene::headless::<Units>(options),
        Scene::Flock => scene::headless::<Flock>(options),
        Scene::Water => scene::headless::<Crowd<Water>>(options),
        Scene::Particles => Err(Error::plain("`particles` lives only on the GPU, so it needs a window")),
    }
}

pub fn in_window(options: &Options) -> Result<Box<dyn WindowScene>, Error> {
    match options.scene {
        Scene::Bullets => options
            .level
            .as_ref()
            .map_or_else(|| Overlapped::open(CrowdView::<Silk>::new(), options), LevelInWindow::open),
        Scene::Fountain => Overlapped::open(FountainView::new(), options),
        Scene::Units => Overlapped::open(SeabedView::<Roaming>::new(), options),
        Scene::Flock => Overlapped::open(SeabedView::<Schooling>::new(), options),
        Scene::Particles => ParticleScene::open(options.count()),
        Scene::Water => Overlapped::open(CrowdView::<Water>::new(), options),
    }
}
