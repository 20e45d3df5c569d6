//! Four ways to draw the same picture. The game uses only `packed`; the others are here to be measured against it.

mod batches;
mod columns;
mod stock;

use self::batches::Batches;
use self::columns::Columns;
use super::{Renderer, flat};
use crate::render::{Atlas, Camera, SpriteStyle, Sprites};
use crate::sim::Instance;

#[derive(Default)]
pub struct Renderers {
    pub packed: Sprites,
    pub columns: Columns,
    batches: Batches,
}

impl Renderers {
    /// Returns the number of draw calls. `packed` and `columns` draw what was last uploaded to them.
    pub fn draw(
        &mut self,
        renderer: Renderer,
        picture: &[Instance],
        camera: &Camera,
        style: SpriteStyle,
    ) -> u64 {
        let atlas = &Atlas::built_in();
        let counted = |all: &Self| {
            all.packed.draw_calls() + all.columns.program.draw_calls() + all.batches.program.draw_calls()
        };
        let before = counted(self);
        match renderer {
            Renderer::Packed => self.packed.draw(atlas, camera, flat::grid(), style),
            Renderer::Columns => self.columns.draw(atlas, camera, style),
            Renderer::Batches => self.batches.draw(atlas, camera, style, picture),
            Renderer::Stock => return stock::draw(atlas, camera, style, picture),
        }
        counted(self) - before
    }
}
