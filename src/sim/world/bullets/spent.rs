//! The bullets whose `life` or `range` has ended in the last tick.

use super::{BlockSummary, ShownBullet};
use crate::math::{Fixed, Point};

/// A spent bullet has no block. It has made its whole move, as has any row that a summary does not mark as unmoved.
const MOVED: &BlockSummary = &BlockSummary::EMPTY;

/// A host tests for hits after the tick, when these have lost their rows, so their last moves are kept here until the next.
#[derive(Default)]
pub struct Spent {
    /// Each job of the bullet pass fills one list, so that together they are in the order of drawing.
    by_job: Vec<Vec<ShownBullet>>,
}

impl Spent {
    pub fn clear(&mut self) {
        self.by_job.iter_mut().for_each(Vec::clear);
    }

    /// Forgets them all, and returns at least so many empty lists.
    pub fn renew(&mut self, jobs: usize) -> &mut [Vec<ShownBullet>] {
        self.clear();
        self.by_job.resize_with(jobs.max(self.by_job.len()), Vec::new);
        &mut self.by_job
    }

    /// This keeps every list's room, which `clone_from` would not.
    pub fn copy_from(&mut self, source: &Self) {
        for (list, bullets) in self.renew(source.by_job.len()).iter_mut().zip(&source.by_job) {
            list.extend_from_slice(bullets);
        }
    }

    pub fn touching(&self, center: Point, radius: Fixed) -> impl Iterator<Item = ShownBullet> {
        self.by_job
            .iter()
            .flatten()
            .copied()
            .filter(move |bullet| bullet.has_touched(MOVED, 0, center, radius))
    }

    pub fn remove_touching(&mut self, center: Point, radius: Fixed) {
        self.retain(|bullet, _| !bullet.has_touched(MOVED, 0, center, radius));
    }

    /// `is_kept` is given each bullet in order, with the two ends of its last move.
    pub fn retain(&mut self, mut is_kept: impl FnMut(ShownBullet, [Point; 2]) -> bool) {
        for list in &mut self.by_job {
            list.retain(|bullet| is_kept(*bullet, MOVED.last_path(0, bullet.position, bullet.velocity)));
        }
    }
}
