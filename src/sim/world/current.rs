//! A current as it acts in one tick.

use glam::Vec2;

use super::center_grid::CenterGrid;
use super::clone_by_fields;
use crate::level::program::CurrentSet;
use crate::math::Point;

#[derive(Debug, Default)]
pub struct ActingCurrent {
    /// This is the one bit of the level's current that it is.
    pub bit: CurrentSet,
    pub force: CurrentForce,
    /// It draws the water towards this velocity, and pours so many square units into it.
    pub stir: Option<Vec2>,
    pub pour: f32,
    /// The current acts round each of these, which come with the serial numbers of the units that carry them. The
    /// oldest is first, which fixes the order in which accelerations are added.
    pub centers: Vec<(u64, Point)>,
    /// The grid is empty unless it saves time.
    pub grid: CenterGrid,
}

clone_by_fields!(ActingCurrent { bit, force, stir, pour, centers, grid });

#[derive(Clone, Copy, Debug, Default)]
pub struct CurrentForce {
    /// The force loses this share of its strength with each unit from the centre.
    pub falloff: f32,
    pub pull: f32,
    pub swirl: f32,
    pub flow: Vec2,
}

impl CurrentForce {
    /// `inwards` is the way from a bullet to the centre.
    ///
    /// Replays depend on every bit of this. It uses only operations that every processor rounds alike.
    #[inline(always)]
    pub fn acceleration(self, inwards: Point) -> Vec2 {
        /// This is far less than any distance but 0. Adding it changes no other, and saves a branch at the centre.
        const TINY: f32 = 1e-20;
        let inwards = Vec2::from(inwards);
        let distance = inwards.length();
        let share = 1.0 - distance * self.falloff;
        let strength = if share > 0.0 { share } else { 0.0 };
        let per_unit = strength / (distance + TINY);
        (self.pull * inwards - self.swirl * inwards.perp()) * per_unit + self.flow * strength
    }
}
