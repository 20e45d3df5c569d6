//! What steers a bullet from outside its row.

use crate::math::Point;
use crate::sim::script::Globals;
use crate::sim::world::{ActingCurrent, AnchorId, AnchorTable};

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub globals: &'a Globals,
    pub anchors: &'a AnchorTable,
    pub currents: &'a [ActingCurrent],
}

impl Surroundings<'_> {
    /// Returns where a follower's orbit was centred and now is, unless it has been let go or its emitter has ended.
    #[inline(always)]
    pub fn centers(self, anchor: Option<AnchorId>) -> Option<[Point; 2]> {
        Some(self.anchors.get(anchor)?.centers(self.globals.rules().corrections.jumps_are_not_swept))
    }
}
