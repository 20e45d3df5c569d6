//! A current as it acts in one tick.

use crate::level::program::CurrentSet;
use crate::math::Point;

#[derive(Clone, Copy, Debug)]
pub struct ActingCurrent {
    /// The one bit of the level's current that it is.
    pub bit: CurrentSet,
    /// The serial number of the unit that it is centred on, or 0.
    pub carrier: u64,
    pub center: Point,
    /// The share of its strength that it loses with each unit from the centre.
    pub falloff: f32,
    pub pull: f32,
    pub swirl: f32,
    pub flow: [f32; 2],
}

impl ActingCurrent {
    /// Across and down, for a bullet at `position`.
    ///
    /// Replays depend on every bit of this. It uses only operations that every processor rounds alike.
    #[inline(always)]
    pub fn acceleration(&self, position: Point) -> [f32; 2] {
        /// Far less than any distance but 0. Adding it changes no other, and saves a branch at the centre.
        const TINY: f32 = 1e-20;
        let (x, y) = ((self.center.x - position.x).to_f32(), (self.center.y - position.y).to_f32());
        let distance = (x * x + y * y).sqrt();
        let strength = (1.0 - distance * self.falloff).max(0.0);
        let per_unit = strength / (distance + TINY);
        [
            (self.pull * x + self.swirl * y) * per_unit + self.flow[0] * strength,
            (self.pull * y - self.swirl * x) * per_unit + self.flow[1] * strength,
        ]
    }
}
