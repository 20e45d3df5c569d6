//! The bulk of a tick: every system on one block while it is in the cache, and the blocks on all cores.

use multiversion::multiversion;

use super::nursery::Litter;
use super::rows::{BLOCK, Rows, front};
use crate::math::Tick;
use crate::sim::components::Position;
use crate::sim::systems::collision::{Contacts, Target};
use crate::sim::systems::{animation, births, collision, distance, motion, offscreen, steering};
use crate::sim::{Instance, Sprite};

/// Fewer blocks than this are done sooner than another thread wakes.
const BLOCKS_A_JOB: usize = 16;

/// Turns a block's positions and looks into instances.
pub type Paint<'a> = &'a (dyn Fn(&[Position], &[Sprite], &mut [Instance]) + Sync);

/// Lets a tick pack each block for drawing as it finishes with it, which saves reading every bullet twice.
pub struct Canvas<'a> {
    /// It is left with one for each row.
    pub instances: &'a mut Vec<Instance>,
    pub paint: Paint<'a>,
}

impl<'a> Canvas<'a> {
    pub(super) fn open(&mut self, rows: usize) -> (&mut [Instance], Option<Paint<'a>>) {
        self.instances.resize(rows, Instance::default());
        (self.instances, Some(self.paint))
    }
}

pub struct Pass {
    pub tick: Tick,
    pub ship: Target,
}

impl Pass {
    pub(super) fn run(
        &self,
        mut rows: Rows,
        litter: &Litter,
        mut instances: &mut [Instance],
        paint: Option<Paint>,
    ) -> Contacts {
        if rows.blocks.len() <= BLOCKS_A_JOB {
            return run_blocks(self, rows, litter, instances, paint);
        }
        let first_rows = rows.split_off(rows.blocks.len() / 2);
        let first_instances = front(&mut instances, first_rows.len());
        let (mut first, second) = rayon::join(
            || self.run(first_rows, litter, first_instances, paint),
            || self.run(rows, litter, instances, paint),
        );
        first += second;
        first
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn run_blocks(
    pass: &Pass,
    mut rest: Rows,
    litter: &Litter,
    mut instances: &mut [Instance],
    paint: Option<Paint>,
) -> Contacts {
    let (tick, extent) = (pass.tick, litter.extent);
    let mut contacts = Contacts::default();
    while !rest.is_empty() {
        let block = &mut rest.split_off(1);
        steering::steer(block, tick);
        motion::advance(block.position, block.velocity);
        collision::collide(block, &pass.ship, extent.largest_hitbox, &mut contacts);
        distance::retire_spent(block, tick);
        offscreen::retire_strays(block, extent.least_margin);
        animation::advance(block.sprite, tick);
        births::place(block, &litter.births, &litter.steerings);
        if let Some(paint) = paint {
            paint(block.position, block.sprite, front(&mut instances, BLOCK));
        }
    }
    contacts
}
