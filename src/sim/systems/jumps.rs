//! Passes on a jump to what hangs on the thing that made it, so that nothing is swept across the gap.

use crate::math::{Point, Tick};
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::FARTHEST;
use crate::sim::world::{Anchor, Anchors, RowMask};

/// Moves the followers of an emitter that has wrapped or jumped by as much, before they work out their pull.
#[inline(always)]
pub fn jump_followers(rows: &mut Rows, live: RowMask, anchors: &Anchors, tick: Tick) {
    const BOUNDS: Point = Point { x: FARTHEST, y: FARTHEST };
    if rows.steering.following.is_empty() || !anchors.have_jumped() {
        return;
    }
    for row in live {
        let following = &mut rows.steering.following[row];
        let anchor = following.anchor.and_then(|anchor| anchors.get(anchor));
        if let Some(anchor) = anchor.filter(Anchor::has_jumped) {
            let position = &mut rows.bullets.position[row].0;
            let arm = BOUNDS.confine(*position - following.center);
            following.center = BOUNDS.confine(following.center + anchor.jump);
            *position = BOUNDS.confine(following.center + arm);
            rows.note_jump(row, tick);
        }
    }
}

/// Gravity turns a laser right round in the tick in which it begins to fall, so its turns count as jumps.
#[inline(always)]
pub fn jump_falling_lasers(rows: &mut Rows, falling: RowMask, tick: Tick) {
    if !rows.steering.beam.is_empty() {
        for row in falling {
            if rows.is_straight_laser(row) {
                rows.note_jump(row, tick);
            }
        }
    }
}
