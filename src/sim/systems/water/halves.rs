//! Shares a step of the solver between two threads.

use crate::sim::world::water::WaterGrid;

/// A grid with more nodes is worth waking a second thread for.
const MOST_FOR_ONE_THREAD: usize = 10_000;

/// Does `work` on both halves of a step, which are independent.
pub fn on_both<T: Send>(grid: WaterGrid, [first, second]: [T; 2], work: impl Fn(T) + Sync) {
    if grid.nodes() > MOST_FOR_ONE_THREAD {
        rayon::join(|| work(first), || work(second));
    } else {
        [first, second].into_iter().for_each(work);
    }
}
