//! The bulk of a tick: every system on one block while it is in the cache, and the blocks on all cores.

use std::ops::Range;

use multiversion::multiversion;

use super::Litter;
use super::rows::{Rows, count_vacant, front};
use crate::math::Tick;
use crate::sim::systems::collision::{Contacts, Target};
use crate::sim::systems::{animation, births, collision, distance, motion, offscreen, packing, steering};
use crate::sim::{Grid, Instance};

/// Fewer rows than this are done sooner than another thread wakes.
pub const ROWS_A_JOB: usize = 16_384;

/// Lets a tick pack each block for drawing as it finishes with it, which saves reading every bullet twice.
pub struct Canvas<'a> {
    /// It is left with one for each row.
    pub instances: &'a mut Vec<Instance>,
    pub grid: Grid,
}

/// What is the same for all the rows of a pool.
pub struct Pass<'a> {
    pub tick: Tick,
    pub ship: Target,
    pub litter: &'a Litter,
    /// Without it nothing is packed.
    pub grid: Option<Grid>,
}

impl Pass<'_> {
    /// `births` is the share of the litter for these rows, which have room for it.
    pub fn run(&self, mut rows: Rows, births: Range<usize>, mut instances: &mut [Instance]) -> Contacts {
        if rows.len() <= ROWS_A_JOB {
            return run_blocks(self, rows, births, instances);
        }
        let first_rows = rows.split_off(rows.vacancies.len() / 2);
        let first_instances = front(&mut instances, first_rows.len());
        let middle = births.end.min(births.start + count_vacant(first_rows.vacancies));
        let (mut first, second) = rayon::join(
            || self.run(first_rows, births.start..middle, first_instances),
            || self.run(rows, middle..births.end, instances),
        );
        first += second;
        first
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn run_blocks(pass: &Pass, mut rows: Rows, mut births: Range<usize>, instances: &mut [Instance]) -> Contacts {
    let (rows, tick, extent) = (&mut rows, pass.tick, pass.litter.extent);
    let mut contacts = Contacts::default();
    for block in rows.blocks() {
        steering::steer(rows, block, tick);
        motion::advance(&mut rows.position[block.rows()], &rows.velocity[block.rows()]);
        collision::collide(rows, block, &pass.ship, extent.largest_hitbox, &mut contacts);
        distance::retire_spent(rows, block, tick);
        offscreen::retire_strays(rows, block, extent.margins);
        animation::advance(&mut rows.sprite[block.rows()], tick);
        births::place(rows, block, pass.litter, &mut births);
        if let Some(grid) = pass.grid {
            packing::pack_block(
                grid,
                &rows.position[block.rows()],
                &rows.sprite[block.rows()],
                &mut instances[block.rows()],
            );
        }
    }
    debug_assert!(births.is_empty());
    contacts
}
