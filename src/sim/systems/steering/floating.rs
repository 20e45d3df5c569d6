//! Bullets that the water carries. Its share is taken out of a velocity before anything else steers that, and put back after.

use glam::Vec2;
use multiversion::multiversion;

use crate::math::Point;
use crate::sim::world::RowMask;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::Rows;
use crate::sim::world::water::Water;

/// Leaves each of the `moving` bullets with its own velocity.
#[inline(always)]
pub fn take_out_water(rows: &mut Rows, moving: RowMask) {
    let moves = moving.flags();
    let carried = moving.block().of(rows.bullets.carried);
    for (lane, velocity) in moving.block().of(rows.bullets.velocity).iter_mut().enumerate() {
        velocity.0 = velocity.0 - Point::ZERO.or_if(moves[lane], carried[lane].0);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
pub fn add_water(rows: &mut Rows, moving: RowMask, water: &Water) {
    let block = moving.block();
    block.prefetch_ahead(rows.bullets.floats);
    block.prefetch_ahead(rows.bullets.carried);
    let moves = moving.flags();
    let positions = &*block.of(rows.bullets.position);
    let of_water: [Point; BLOCK] = water.moves(
        #[inline(always)]
        |lane| positions[lane].0,
    );
    let shares = block.of(rows.bullets.floats);
    let carried = block.of(rows.bullets.carried);
    for (lane, velocity) in block.of(rows.bullets.velocity).iter_mut().enumerate() {
        let share = if moves[lane] { shares[lane].0 } else { 0.0 };
        carried[lane].0 = Point::from_f32(Vec2::from(of_water[lane]) * share);
        velocity.0 += carried[lane].0;
    }
}
