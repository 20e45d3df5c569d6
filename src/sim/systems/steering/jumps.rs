//! Passes on a jump to what hangs on the thing that made it, so that nothing is swept across the gap.

use super::surroundings::Surroundings;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;
use crate::sim::world::components::FARTHEST_CORNER;

/// This runs after the forces, and before followers work out their drift. `is_pushed` is given a row's lane.
#[inline(always)]
pub fn pass_on(rows: &mut Rows, live: RowMask, is_pushed: impl Fn(usize) -> bool, around: Surroundings) {
    if !around.globals.rules().corrections.jumps_are_not_swept {
        return;
    }
    // Gravity turns a laser right round in the tick in which it begins to fall, so its turns count as jumps.
    if rows.pool.has().beam {
        for row in live.filter(|row| is_pushed(row % BLOCK)) {
            if rows.is_straight_laser(row) {
                rows.note_jump(row, around.globals.tick);
            }
        }
    }
    if rows.pool.has().following && around.anchors.have_jumped() {
        jump_followers(rows, live, around);
    }
}

/// Moves the followers of an emitter that has wrapped or jumped by as much.
fn jump_followers(rows: &mut Rows, live: RowMask, around: Surroundings) {
    for row in live {
        if let Some(anchor) =
            around.anchors.get(rows.bullets.following[row].anchor).filter(|anchor| anchor.has_jumped())
        {
            let position = &mut rows.bullets.position[row].0;
            let arm = FARTHEST_CORNER.confine(*position - anchor.followed);
            *position = FARTHEST_CORNER.confine(anchor.centers(true)[0] + arm);
            rows.note_jump(row, around.globals.tick);
        }
    }
}
