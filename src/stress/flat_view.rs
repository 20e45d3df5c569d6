//! Draws a scene in two dimensions, with the renderer that is chosen.

use macroquad::math::{Rect, Vec2};
use macroquad::window::{clear_background, screen_height, screen_width};

use super::Renderer;
use super::flat::{FlatSimulation, HALF_FIELD, grid};
use super::renderers::Renderers;
use super::scene::SceneFrame;
use crate::render::ui::theme;
use crate::render::{Backdrop, Camera, Drawn, Scenery, SpriteStyle};
use crate::sim::Instance;
use crate::sim::systems::packing;

pub struct FlatView {
    renderers: Renderers,
    backdrop: Backdrop,
    scenery: Option<Scenery>,
    /// Whether the `packed` renderer has the last frame's picture.
    is_uploaded: bool,
}

impl FlatView {
    /// Without `scenery` the water is plain, and nearly all of the GPU's time goes to the sprites.
    pub fn new(scenery: Option<Scenery>) -> Self {
        Self { renderers: Renderers::default(), backdrop: Backdrop::default(), scenery, is_uploaded: false }
    }

    /// This is for a scene that has an up and a down.
    pub fn upright_camera() -> Camera {
        Self::in_window(Camera::fit)
    }

    /// This is for one that has none, and so can fill an upright phone.
    pub fn turning_camera() -> Camera {
        Self::in_window(Camera::fit_either_way)
    }

    fn in_window(fit: fn(Vec2, Rect) -> Camera) -> Camera {
        let field = Vec2::from(HALF_FIELD.units().map(|half| 2.0 * half as f32));
        fit(field, Rect::new(0.0, 0.0, screen_width(), screen_height()))
    }

    fn camera(&self) -> Camera {
        if self.scenery.is_some() { Self::upright_camera() } else { Self::turning_camera() }
    }

    /// Columns are uploaded here, since they cannot be read once the next tick has begun.
    pub fn prepare(
        &mut self,
        simulation: &mut impl FlatSimulation,
        picture: &mut Vec<Instance>,
        frame: &SceneFrame,
    ) {
        let takes_columns = frame.options.renderer == Renderer::Columns;
        simulation.set_packing(!takes_columns);
        if takes_columns {
            self.renderers.columns.upload(simulation);
        } else if picture.is_empty() {
            simulation.for_each_column(&mut |positions, sprites| {
                let start = picture.len();
                picture.resize(start + positions.len(), Instance::default());
                packing::pack(grid(), positions, sprites, &mut picture[start..]);
            });
        }
    }

    pub fn upload(&mut self, picture: &[Instance], frame: &SceneFrame) {
        self.is_uploaded = frame.options.renderer == Renderer::Packed;
        if self.is_uploaded {
            self.renderers.packed.upload(picture, &self.camera(), frame.options.size);
        }
    }

    pub fn draw(&mut self, picture: &[Instance], frame: &SceneFrame) -> Drawn {
        let camera = self.camera();
        clear_background(theme::deep());
        if let Some(scenery) = self.scenery {
            self.backdrop.draw(&camera, Scenery { seconds: f64::from(frame.ticks) / 60.0, ..scenery }, None);
        }
        if !self.is_uploaded {
            self.upload(picture, frame);
        }
        let style =
            SpriteStyle { ticks: frame.ticks as f32, size: frame.options.size, ..SpriteStyle::default() };
        self.renderers.draw(frame.options.renderer, picture, &camera, style)
    }
}
