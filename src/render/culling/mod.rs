//! Occlusion culling: finds the sprites of a crowd that can be seen, so that the others are neither uploaded nor drawn.
//!
//! Sprites are visited from the front to the back, and each marks the pixels that it hides. One is dropped if every pixel
//! that it touches is hidden or out of sight. The GPU draws all the others, in their order. Nothing here needs a window.

mod coverage;
mod footprint;
mod silhouette;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use multiversion::multiversion;
use rayon::prelude::*;

use self::coverage::{BORDER, Coverage};
use self::footprint::{Footprints, SUBPIXEL_BITS, Zoom};
pub use self::silhouette::Silhouettes;
use crate::sim::systems::bullet_pass::ROWS_PER_JOB;
use crate::sim::systems::packing::{self, Packer};
use crate::sim::{Grid, Instance};

/// Fewer sprites than this are drawn sooner than they are culled.
const FEWEST: usize = 4_096;
/// So many are read at a time, into memory that stays in the cache.
const BATCH: usize = 1_024;
/// After a frame in which culling did not pay, this many go without it.
const RESTING_FRAMES: u32 = 30;

/// Where a field's sprites land, in physical pixels.
#[derive(Clone, Copy, Debug)]
pub struct Raster {
    /// The viewport has this size.
    pub size: UVec2,
    /// The centre of the field is here, from the viewport's top left.
    pub origin: Vec2,
    pub pixels_per_unit: Vec2,
    /// The longer side of every sprite takes this many pixels.
    pub sprite_size: Option<f32>,
}

/// All that decides which pixels an instance covers.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub silhouettes: &'a Arc<Silhouettes>,
    pub raster: Raster,
    pub grid: Grid,
}

pub struct Culler {
    /// The upload and the draw of a sprite take as long as so many tests on one core.
    tests_per_draw: usize,
    /// So many more frames go without culling.
    resting: u32,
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
    /// `is_software` says that the driver has no GPU, and so is very slow to draw.
    pub fn new(is_software: bool) -> Self {
        Self {
            tests_per_draw: if is_software { 60 } else { 3 },
            resting: 0,
            footprints: None,
            jobs: Vec::new(),
        }
    }

    /// Replaces all of `output` after its first `start` with those of the source's `count` instances that can be seen.
    ///
    /// It takes them all without a `sight`, and while so few are hidden that finding those would cost more than drawing them.
    pub fn gather(
        &mut self,
        sight: Option<Sight>,
        count: usize,
        source: Packer,
        output: &mut Vec<Instance>,
        start: usize,
    ) {
        self.resting = self.resting.saturating_sub(1);
        let Some(sight) = sight.filter(|_| count >= FEWEST && self.resting == 0) else {
            output.resize(start + count, Instance::default());
            return packing::fill(&mut output[start..], source);
        };
        let tests = self.cull(sight, count, source);
        let kept: usize = self.jobs.iter().map(|job| job.kept.len()).sum();
        if (count - kept) * self.tests_per_draw < tests {
            self.resting = RESTING_FRAMES + 1;
        }
        output.resize(start + kept, Instance::default());
        let mut rest = &mut output[start..];
        let room = |job: &Job| rest.split_off_mut(..job.kept.len()).expect("there is room for all");
        let rooms: Vec<_> = self.jobs.iter().rev().map(room).collect();
        rooms.into_par_iter().zip(self.jobs.par_iter().rev()).for_each(|(room, job)| {
            room.iter_mut().zip(job.kept.iter().rev()).for_each(|(instance, &kept)| *instance = kept);
        });
    }

    /// Leaves in each job what can be seen of its stretch, and returns how many tests the busiest core has made.
    ///
    /// Each job first culls its stretch by itself, and then what is left under all that the jobs in front of it cover. A sprite
    /// that is dropped covers nothing new, so the result is that of one job, whatever their number.
    fn cull(&mut self, sight: Sight, count: usize, source: Packer) -> usize {
        let Raster { size, pixels_per_unit, sprite_size, .. } = sight.raster;
        let zoom = Zoom { pixels_per_unit, sprite_size };
        self.footprints.take_if(|footprints| !footprints.are_for(sight.silhouettes, zoom));
        let footprints = &*self.footprints.get_or_insert_with(|| Footprints::new(sight.silhouettes, zoom));
        let placement = Placement::new(sight);
        let jobs = count.div_ceil(ROWS_PER_JOB).min(rayon::current_num_threads());
        self.jobs.resize_with(jobs, Job::default);
        let stretch = count.div_ceil(jobs);

        self.jobs.par_iter_mut().rev().enumerate().with_max_len(1).for_each(|(index, job)| {
            job.coverage.clear(size);
            job.read(index * stretch..count.min((index + 1) * stretch), source, footprints, placement);
        });
        // Each job gets what those in front of it cover, and the first is left with what all do.
        let (front, behind) = self.jobs.split_first_mut().expect("there is a job");
        for job in &mut *behind {
            std::mem::swap(&mut front.coverage, &mut job.coverage);
            front.coverage.add(&job.coverage);
        }
        let most_left = behind.iter().map(|job| job.kept.len()).max().unwrap_or(0);
        behind.par_iter_mut().with_max_len(1).for_each(|job| {
            let seen = sift(&mut job.kept, &mut job.coverage, footprints, placement);
            job.kept.truncate(seen);
        });
        stretch + most_left
    }
}

impl Job {
    fn read(&mut self, stretch: Range<usize>, source: Packer, footprints: &Footprints, placement: Placement) {
        let mut batch = [Instance::default(); BATCH];
        self.kept.clear();
        for first in stretch.clone().step_by(BATCH).rev() {
            let batch = &mut batch[..BATCH.min(stretch.end - first)];
            source(first, batch);
            batch.reverse();
            let seen = sift(batch, &mut self.coverage, footprints, placement);
            self.kept.extend_from_slice(&batch[..seen]);
        }
    }
}

/// Stamps each of `instances`, which go from the front to the back. Moves those that show to the start, and counts them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn sift(
    instances: &mut [Instance],
    coverage: &mut Coverage,
    footprints: &Footprints,
    placement: Placement,
) -> usize {
    let mut seen = 0;
    for index in 0..instances.len() {
        let instance = instances[index];
        let shows = match footprints.of(instance.sprite) {
            Some(footprint) => footprint.stamp(coverage, placement.subpixels(instance.position)),
            None => true,
        };
        // Writing it in either case saves a branch that could not be predicted.
        instances[seen] = instance;
        seen += usize::from(shows);
    }
    seen
}

/// Turns the steps of a grid into subpixels of the coverage. Both fields have 32 binary places.
#[derive(Clone, Copy)]
struct Placement {
    scale: [i64; 2],
    origin: [i64; 2],
}

impl Placement {
    fn new(Sight { raster, grid, .. }: Sight) -> Self {
        let fixed = |pixels: Vec2| {
            (pixels.as_dvec2() * (1u64 << (32 + SUBPIXEL_BITS)) as f64).as_i64vec2().to_array()
        };
        Self {
            scale: fixed(raster.pixels_per_unit * grid.step()),
            origin: fixed(raster.origin + BORDER as f32),
        }
    }

    #[inline(always)]
    fn subpixels(self, steps: [i16; 2]) -> [i64; 2] {
        [0, 1].map(|axis| (i64::from(steps[axis]) * self.scale[axis] + self.origin[axis]) >> 32)
    }
}
