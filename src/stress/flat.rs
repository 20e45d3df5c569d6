//! What the scenes in two dimensions share: a field that fills the window.

use macroquad::math::Vec2;

use super::scene::Simulation;
use crate::math::Point;
use crate::sim::world::components::Position;
use crate::sim::{Grid, Instance, Sprite};

/// From the centre to a corner.
pub const HALF_FIELD: Point = Point::new(640.0, 360.0);

pub fn grid() -> Grid {
    Grid::spanning(HALF_FIELD)
}

/// Where an instance is, in field units.
pub fn place(instance: &Instance) -> Vec2 {
    Vec2::from(instance.position.map(f32::from)) * grid().step()
}

/// A simulation that any renderer can draw. Its field is [`HALF_FIELD`], and it packs on [`grid`].
pub trait FlatSimulation: Simulation<Picture = Vec<Instance>> {
    /// While it is off, a step leaves its picture empty.
    fn set_packing(&mut self, packs: bool);

    /// In the order of drawing.
    fn for_each_column(&self, visit: &mut dyn FnMut(&[Position], &[Sprite]));
}
