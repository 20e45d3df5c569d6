//! Four ways to draw the same picture. The game uses only `packed`; the others are here to be measured against it.

mod batches;
mod columns;
mod packed;
mod stock;

use self::batches::Batches;
use self::columns::Columns;
use self::packed::Packed;
use super::Renderer;
use crate::render::{Atlas, Camera, Drawn, SpriteStyle};
use crate::sim::Instance;

#[derive(Default)]
pub struct Renderers {
    pub packed: Packed,
    pub columns: Columns,
    batches: Batches,
}

impl Renderers {
    /// `packed` and `columns` draw what was last uploaded to them.
    pub fn draw(
        &mut self,
        renderer: Renderer,
        picture: &[Instance],
        camera: &Camera,
        style: SpriteStyle,
    ) -> Drawn {
        let atlas = &Atlas::built_in();
        match renderer {
            Renderer::Packed => self.packed.draw(atlas, camera, style),
            Renderer::Columns => self.columns.draw(atlas, camera, style),
            Renderer::Batches => self.batches.draw(atlas, camera, style, picture),
            Renderer::Stock => stock::draw(atlas, camera, style, picture),
        }
    }
}
