//! Sprites packed for one instanced draw.

use super::look::Look;
use super::scene::Scene;
use super::units::point;
use crate::math::Point;
use crate::sim::{Grid, Instance};

/// Sprites packed for one instanced draw, eight bytes each, as Seaglow's own renderer takes them.
///
/// An instance is two `i16`s and a `u32`, in the machine's byte order. The first two are x and y, in
/// [steps](Self::step). The third is a [look](Look::bits), which [`Atlas::quad`](crate::Atlas::quad) reads:
///
/// | Bits | Meaning |
/// |---|---|
/// | 0 to 2 | The phase of its animation |
/// | 3 to 13 | The number of a sprite in a colour. An instance with 0 here is a gap, and draws nothing |
/// | 14 to 16 | The eighths of its opacity that are missing |
/// | 17 to 23 | The number of its scale, which is 40 for its own size |
/// | 24 to 31 | Its direction, in 256ths of a turn clockwise from up |
///
/// A shader can look the first four up in tables that are filled once from `quad`.
#[derive(Clone, Debug)]
pub struct Instances {
    grid: Grid,
    all: Vec<Instance>,
}

impl Default for Instances {
    fn default() -> Self {
        Self { grid: Grid::spanning(Point::ZERO), all: Vec::new() }
    }
}

impl Instances {
    /// Replaces them with a scene's bullets and carriers, from the back to the front, on all cores.
    ///
    /// Each is placed where it was `lag` of a tick ago, from 0 to 1, which makes motion smooth on a fast display.
    pub fn pack_bullets(&mut self, scene: Scene, lag: f32) {
        let view = scene.view;
        self.grid = Grid::with_overhang(view.level.program().half_field, view.bullet_reach());
        self.all.resize(view.rows(), Instance::default());
        view.pack_bullets(self.grid, lag.clamp(0.0, 1.0), &mut self.all);
    }

    /// Adds one in front of the others, such as a unit or the ship. It comes after [`Self::pack_bullets`].
    ///
    /// One that is more than 180 units outside the field may be brought nearer, though not into sight.
    pub fn push(&mut self, position: [f32; 2], look: Look) {
        self.all.push(self.grid.instance(point(position), look.sprite));
    }

    /// The field units in one step of a position. It may change each time that they are packed.
    pub fn step(&self) -> f32 {
        self.grid.step()
    }

    /// Ready to be uploaded to a vertex buffer.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.all)
    }

    /// The position in field units and the look of each one that is not a gap.
    pub fn iter(&self) -> impl Iterator<Item = ([f32; 2], u32)> {
        let drawn = self.all.iter().filter(|instance| instance.sprite.look().0 != 0);
        let step = self.step();
        drawn.map(move |instance| (instance.position.map(|steps| f32::from(steps) * step), instance.sprite.0))
    }
}
