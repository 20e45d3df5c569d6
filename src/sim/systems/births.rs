//! Puts this tick's new bullets into vacant rows.

use std::ops::Range;

use super::flagged::Flagged;
use crate::sim::bullets::{Block, Litter, Rows};

/// Takes as many from the front of `share` as the block has room for.
#[inline(always)]
pub fn place(rows: &mut Rows, block: Block, litter: &Litter, share: &mut Range<usize>) {
    for row in Flagged::new(block, rows.vacancies[block.0]) {
        if !rows.has_script(row) {
            let Some(index) = share.next() else { return };
            rows.write(row, &litter.births[index], litter.steerings.get(index));
        }
    }
}
