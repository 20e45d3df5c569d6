//! Puts this tick's new bullets into vacant rows.

use std::ops::Range;

use crate::sim::world::RowMask;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::{Rows, SpawnQueue};

/// `share` is a range of the queue. As many are taken from its front as the block has room for.
#[inline(always)]
pub fn fill_vacancies(rows: &mut Rows, block: Block, queue: &SpawnQueue, share: &mut Range<usize>) {
    for row in RowMask::new(block, rows.summaries[block.index].vacancies) {
        if !rows.has_script(row) {
            let Some(index) = share.next() else { return };
            rows.spawn(row, queue, index);
        }
    }
}
