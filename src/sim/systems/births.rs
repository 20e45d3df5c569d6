//! Puts this tick's new bullets into vacant rows.

use super::suspects::Suspects;
use crate::sim::bullets::{Birth, Rows, Steering};
use crate::sim::components::Expiry;

/// Places the block's share of `births`, for which it has enough vacant rows.
#[inline(always)]
pub fn place(block: &mut Rows, births: &[Birth], steerings: &[Steering]) {
    let mut share = block.blocks[0].births.clone();
    if share.is_empty() {
        return;
    }
    block.blocks[0].vacant -= share.len();
    Suspects::among(block.expiry, |&expiry| expiry == Expiry::VACANT).for_each(|row| {
        if !block.is_live(row)
            && !block.has_script(row)
            && let Some(index) = share.next()
        {
            block.write(row, &births[index], steerings.get(index));
        }
    });
    debug_assert!(share.is_empty());
}
