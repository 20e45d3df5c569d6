//! Decides the next move of each bullet that does more than fly straight. It changes nothing but the bullet's own row.

mod course;
mod currents;
pub(super) mod edges;
mod floating;
mod following;
mod forces;
mod integrator;
mod jumps;
mod motion;
mod polar;
mod scaling;
mod surroundings;
mod warnings;

use multiversion::multiversion;

pub use self::surroundings::Surroundings;
use crate::sim::world::blocks::Block;
use crate::sim::world::bullets::Rows;

#[multiversion(targets("x86_64+avx2+popcnt"))]
pub fn steer(rows: &mut Rows, block: Block, around: Surroundings) {
    let tick = around.globals.tick;
    let has = rows.pool.has();
    let live = rows.live(block);
    if live.is_empty() {
        return;
    }
    warnings::release(rows, live, tick);
    let moving = rows.moving(block, tick);
    // Bullets whose steps react have met the edges already, in the reaction pass.
    if has.rebounds && !has.waiting {
        block.prefetch_ahead(rows.bullets.rebounds);
        edges::rebound(rows, moving, around.globals);
    }
    scaling::resize(rows, live, tick);
    let water = around.globals.water.as_ref().filter(|_| has.floats);
    if water.is_some() {
        floating::take_out_water(rows, moving);
    }
    if !around.globals.rules().corrections.steering_is_cartesian {
        polar::steer(rows, moving, around);
    } else if integrator::has_work(rows, block, tick) {
        integrator::steer(rows, moving, around);
    }
    if let Some(water) = water {
        floating::add_water(rows, moving, water);
    }
    if has.beam {
        live.for_each(|row| [rows.bullets.beam[row].heading] = rows.headings(&[row], tick));
    }
}
