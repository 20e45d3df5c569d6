//! Moves a level's water on by one tick. It cannot be squeezed, and its edges are open.
//!
//! ```text
//! v = v carried along by itself and the flow, × (1 − fade)
//! v = v drawn towards each stirrer's velocity
//! v = v − ∇p, where ∇²p = ∇·v − what is poured, and p = 0 beyond the edges
//! ```
//!
//! Replays depend on every bit of this. Each sum is made on one thread and in a fixed order, with no fused multiply-add.

mod advection;
pub mod density;
mod halves;
mod pressure;
pub mod sources;

use multiversion::multiversion;

use self::pressure::Pressure;
use self::sources::Source;

use crate::sim::world::water::Water;

/// The tables and the buffers of a tick, which are no part of the state.
#[derive(Default)]
pub struct Solver {
    pub sources: Vec<Source>,
    pressure: Pressure,
    /// These have the velocity at each node, and a copy of the water's own.
    at_nodes: [Vec<f32>; 2],
    spare: [Vec<f32>; 2],
    /// This has the square units that enter each cell.
    poured: Vec<f32>,
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub fn advance(water: &mut Water, solver: &mut Solver, fade: f32) {
    let Solver { sources, pressure, at_nodes, spare, poured } = solver;
    let grid = water.grid;
    water.is_still = false;
    advection::average_at_nodes(water, at_nodes);
    advection::carry(water, at_nodes, spare, 1.0 - fade);
    poured.clear();
    poured.resize(grid.nodes(), 0.0);
    for source in sources {
        source.stir(water);
        source.pour(grid, poured);
    }
    pressure.project(grid, &mut water.velocities, poured);
    advection::average_at_nodes(water, at_nodes);
    advection::find_drifts(water, at_nodes);
}
