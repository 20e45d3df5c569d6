//! Four ways to draw the same picture. The game uses only `packed`; the others are here to be measured against it.

mod batches;
mod columns;
mod stock;

use self::batches::Batches;
use self::columns::Columns;
use super::flat;
use crate::render::{Atlas, Camera, SpriteStyle, Sprites};
use crate::sim::Instance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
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

impl Renderer {
    pub const ALL: [Self; 4] = [Self::Packed, Self::Columns, Self::Batches, Self::Stock];

    pub fn name(self) -> &'static str {
        ["packed", "columns", "batches", "stock"][self as usize]
    }
}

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

/// Where an instance is, in field units.
fn place(instance: &Instance) -> macroquad::math::Vec2 {
    macroquad::math::Vec2::from(instance.position.map(f32::from)) * flat::grid().step()
}
