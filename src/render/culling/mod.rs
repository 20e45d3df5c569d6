//! Occlusion culling: finds the sprites of a crowd that can be seen, so that the others are neither uploaded nor drawn.
//!
//! Sprites are visited from the front to the back, and each marks the pixels that it hides. One is dropped if every pixel
//! that it touches is hidden or out of sight. The GPU draws all the others, in their order. Nothing here needs a window.

mod budget;
mod coverage;
mod footprint;
mod raster;
mod sieve;
mod silhouette;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use self::budget::Budget;
use self::coverage::Coverage;
use self::footprint::{Footprints, Zoom};
pub use self::raster::Raster;
use self::sieve::Sieve;
pub use self::silhouette::Silhouettes;
use crate::platform::time::timed;
use crate::sim::systems::packing::{self, Packer};
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::{Grid, Instance};

/// Fewer sprites than this are drawn sooner than they are culled.
pub const FEWEST: usize = 4_096;
/// A job goes backwards by so many at a time. They stay in the cache, and are enough for the processor to read ahead.
const READ: usize = 8_192;

/// All that decides which pixels an instance covers, and whether it is worth finding out.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub silhouettes: &'a Arc<Silhouettes>,
    pub raster: Raster,
    /// One sprite takes this long to upload and draw. Without it, culling may take any time.
    pub seconds_per_sprite: Option<f64>,
}

/// The instances that are to be drawn, which are packed as they are needed.
#[derive(Clone, Copy)]
pub struct Crowd<'a> {
    pub grid: Grid,
    pub count: usize,
    pub packer: Packer<'a>,
}

#[derive(Default)]
pub struct Culler {
    budget: Budget,
    footprints: Option<Footprints>,
    /// Each has one stretch of the order of drawing, and the first is in front.
    jobs: Vec<Job>,
}

#[derive(Default)]
struct Job {
    coverage: Coverage,
    /// These are the instances that still may be seen, from the front to the back.
    kept: Vec<Instance>,
}

impl Culler {
    /// Replaces all of `output` after its first `start` with what can be seen of `crowd`. Without a `sight`, it takes it all.
    pub fn gather(&mut self, sight: Option<Sight>, crowd: Crowd, output: &mut Vec<Instance>, start: usize) {
        let Crowd { count, packer, .. } = crowd;
        let is_wanted = |sight: &Sight| {
            sight.seconds_per_sprite.is_none_or(|each| self.budget.allows(count as f64 * each))
        };
        let Some(sight) = sight.filter(|_| count >= FEWEST).filter(is_wanted) else {
            output.resize(start + count, Instance::default());
            return packing::fill(&mut output[start..], packer);
        };
        let ((), seconds) = timed(|| self.cull(sight, crowd));
        let kept: usize = self.jobs.iter().map(|job| job.kept.len()).sum();
        if let Some(each) = sight.seconds_per_sprite {
            self.budget.settle(seconds, (count - kept) as f64 * each);
        }
        output.resize(start + kept, Instance::default());
        let mut rest = &mut output[start..];
        let room = |job: &Job| rest.split_off_mut(..job.kept.len()).expect("there is room for all");
        let rooms: Vec<_> = self.jobs.iter().rev().map(room).collect();
        rooms.into_par_iter().zip(self.jobs.par_iter().rev()).for_each(|(room, job)| {
            room.iter_mut().zip(job.kept.iter().rev()).for_each(|(instance, &kept)| *instance = kept);
        });
    }

    /// Leaves in each job what can be seen of its stretch.
    ///
    /// Each job first culls its stretch by itself, and then what is left under all that the jobs in front of it cover. A sprite
    /// that is dropped covers nothing new, so the result is that of one job, whatever their number.
    fn cull(&mut self, sight: Sight, Crowd { grid, count, packer }: Crowd) {
        let Raster { size, pixels_per_unit, sprite_size, .. } = sight.raster;
        let zoom = Zoom { pixels_per_unit, sprite_size };
        self.footprints.take_if(|footprints| !footprints.are_for(sight.silhouettes, zoom));
        let footprints = &*self.footprints.get_or_insert_with(|| Footprints::new(sight.silhouettes, zoom));
        let jobs = count.div_ceil(ROWS_PER_JOB).min(rayon::current_num_threads());
        self.jobs.resize_with(jobs, Job::default);
        let stretch = count.div_ceil(jobs);

        self.jobs.par_iter_mut().rev().enumerate().with_max_len(1).for_each(|(index, job)| {
            job.coverage.clear(size);
            job.read(
                index * stretch..count.min((index + 1) * stretch),
                packer,
                Sieve::new(footprints, sight.raster, grid),
            );
        });
        // Each job gets what those in front of it cover, and the first is left with what all do.
        let (front, behind) = self.jobs.split_first_mut().expect("there is a job");
        for job in &mut *behind {
            std::mem::swap(&mut front.coverage, &mut job.coverage);
            front.coverage.add(&job.coverage);
        }
        behind.par_iter_mut().with_max_len(1).for_each(|job| {
            let seen = Sieve::new(footprints, sight.raster, grid).sift(&mut job.kept, &mut job.coverage);
            job.kept.truncate(seen);
        });
    }
}

impl Job {
    fn read(&mut self, stretch: Range<usize>, packer: Packer, mut sieve: Sieve) {
        self.kept.clear();
        for first in stretch.clone().step_by(READ).rev() {
            let start = self.kept.len();
            self.kept.resize(start + READ.min(stretch.end - first), Instance::default());
            let read = &mut self.kept[start..];
            packer(first, read);
            read.reverse();
            let seen = sieve.sift(read, &mut self.coverage);
            self.kept.truncate(start + seen);
        }
    }
}
