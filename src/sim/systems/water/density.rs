//! Counts the floating bullets round each node of the water's grid, for the steps that read `density`.

use multiversion::multiversion;

use crate::level::expr::each_lane;
use crate::sim::world::World;
use crate::sim::world::blocks::BLOCK;
use crate::sim::world::bullets::{Pools, Rows};
use crate::sim::world::water::{Water, WaterGrid};

pub fn count(water: &mut Water, pools: &mut Pools, world: &World) {
    let Water { grid, counts, .. } = water;
    counts.clear();
    counts.resize(grid.nodes(), 0);
    for pool in pools.iter_mut().filter(|pool| pool.id.has().floats) {
        pool.with_rows(world, |mut rows| count_in_cells(&mut rows, *grid, counts));
    }
    // The last entry of each row stands for no cell, so the first of the next row adds nothing by it.
    for step in [1, grid.stride()] {
        for node in (step..counts.len()).rev() {
            counts[node] = counts[node].saturating_add(counts[node - step]);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn count_in_cells(rows: &mut Rows, grid: WaterGrid, counts: &mut [u16]) {
    for block in rows.blocks() {
        let live = rows.live(block).flags();
        let positions = block.of(rows.bullets.position);
        let shares = block.of(rows.bullets.floats);
        let cells: [u32; BLOCK] = each_lane(
            #[inline(always)]
            |lane| grid.locate(positions[lane].0).0,
        );
        let floats: [u16; BLOCK] = each_lane(|lane| (live[lane] & (shares[lane].0 != 0.0)).into());
        for (cell, floats) in cells.into_iter().zip(floats) {
            counts[cell as usize] = counts[cell as usize].saturating_add(floats);
        }
    }
}
