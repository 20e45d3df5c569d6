//! Turns columns into instances for the one draw call.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::math::{Fixed, Point};
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::components::{Position, Velocity};
use crate::sim::world::{Grid, Instance, Sprite};

/// One block, in two loops, of which the first becomes the processor's own saturating narrowing.
#[inline(always)]
pub fn pack_block(grid: Grid, positions: &[Position], sprites: &[Sprite], instances: &mut [Instance]) {
    let mut steps = [[0; 2]; BLOCK];
    for (steps, &length) in steps.as_flattened_mut().iter_mut().zip(bytemuck::cast_slice(positions)) {
        *steps = grid.steps(length);
    }
    let mut packed = [[0u32; 2]; BLOCK];
    for ((words, &position), sprite) in packed.iter_mut().zip(&steps).zip(sprites) {
        *words = [bytemuck::cast(position), sprite.0];
    }
    instances.copy_from_slice(bytemuck::cast_slice(&packed));
}

#[multiversion(targets("x86_64+avx2"))]
pub fn pack(grid: Grid, positions: &[Position], sprites: &[Sprite], instances: &mut [Instance]) {
    for ((instance, position), &sprite) in instances.iter_mut().zip(positions).zip(sprites) {
        *instance = grid.instance(position.0, sprite);
    }
}

/// Packs each thing where it was `lag` of a tick ago, for displays that are faster than the ticks.
#[multiversion(targets("x86_64+avx2"))]
pub fn pack_lagging(
    grid: Grid,
    lag: f32,
    columns: (&[Position], &[Velocity], &[Sprite]),
    instances: &mut [Instance],
) {
    let lag_in_256ths = (lag.clamp(0.0, 1.0) * 256.0) as i32;
    let back = |speed: Fixed| Fixed((speed.0 >> 8) * lag_in_256ths);
    let (positions, velocities, sprites) = columns;
    if lag_in_256ths == 0 {
        return pack(grid, positions, sprites, instances);
    }
    for ((instance, position), (velocity, &sprite)) in
        instances.iter_mut().zip(positions).zip(velocities.iter().zip(sprites))
    {
        *instance =
            grid.instance(position.0 - Point { x: back(velocity.0.x), y: back(velocity.0.y) }, sprite);
    }
}

/// Fills a slice with the instances from a number on, which counts from the first that is drawn.
pub type Packer<'a> = &'a (dyn Fn(usize, &mut [Instance]) + Sync);

/// Fills `instances` on all cores.
pub fn fill(instances: &mut [Instance], pack: Packer) {
    let jobs = instances.par_chunks_mut(ROWS_PER_JOB).enumerate();
    jobs.for_each(|(job, instances)| pack(job * ROWS_PER_JOB, instances));
}
