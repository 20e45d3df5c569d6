//! Estimates of the time that a tick takes, and of the memory that a copy of the game does.

use std::collections::BTreeMap;

use super::View;
use crate::level::program::OriginId;
use crate::sim::script::stage::UnitScript;
use crate::sim::world::Unit;
use crate::sim::world::bullets::Pool;
use crate::sim::world::components::{Collider, Expiry};
use crate::sim::world::scripts::{Rider, Weight};

/// What a tick and a unit cost, in moves of a straight bullet.
const COST_OF_TICK: u64 = 4_000;
const COST_OF_UNIT: u64 = 100;
/// What a node of the water's grid costs in the same way, and its bytes.
const COST_OF_NODE: u64 = 20;
const BYTES_OF_NODE: usize = 14;
/// What hecs keeps for each entity, and what a game takes with no entities.
const BYTES_OF_ENTITY: usize = 16;
const BYTES_OF_GAME: usize = 64 << 10;
/// About this many rows are looked at to share the cost among emitters.
const SAMPLE_ROWS: usize = 10_000;

impl View<'_> {
    /// In moves of a straight bullet.
    pub fn tick_cost(self) -> u64 {
        let bullets: u64 = self.pools().map(|pool| pool.rows() as u64 * row_cost(pool)).sum();
        COST_OF_TICK
            + self.water().filter(|water| !water.is_still).map_or(0, |water| water.grid.nodes()) as u64
                * COST_OF_NODE
            + bullets
            + self.unit_count() as u64 * COST_OF_UNIT
    }

    /// Each emitter's or `<fire>`'s share of what the live bullets cost, from 0 to 1, the largest first.
    pub fn cost_shares(self) -> Vec<(OriginId, f32)> {
        let mut costs = BTreeMap::<OriginId, u64>::new();
        // An odd stride keeps out of step with emitters that take turns.
        let stride = (self.rows() / SAMPLE_ROWS) | 1;
        for pool in self.pools() {
            let cost = row_cost(pool) * stride as u64;
            let colliders = pool.column::<Collider>(self.world);
            let expiries = pool.column::<Expiry>(self.world);
            for row in (0..pool.rows()).step_by(stride).filter(|&row| expiries[row] != Expiry::VACANT) {
                *costs.entry(colliders[row].origin).or_default() += cost;
            }
        }
        let all = costs.values().sum::<u64>() as f32;
        let mut shares: Vec<_> =
            costs.into_iter().map(|(origin, cost)| (origin, cost as f32 / all)).collect();
        shares.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        shares
    }

    pub fn snapshot_bytes(self) -> usize {
        let rows: usize =
            self.pools().map(|pool| pool.rows() * (pool.id.row_bytes() + BYTES_OF_ENTITY)).sum();
        BYTES_OF_GAME
            + rows
            + self.water_nodes() * BYTES_OF_NODE
            + self.pools().map(|pool| self.heap_bytes(pool)).sum::<usize>()
            + self.unit_count() * (size_of::<Unit>() + size_of::<UnitScript>())
    }

    /// Each unit of a bullet's weight beyond the first is a rider, or takes about as much.
    fn heap_bytes(self, pool: &Pool) -> usize {
        let weights = pool.column::<Weight>(self.world);
        weights.iter().map(|weight| weight.0.saturating_sub(1) as usize * size_of::<Rider>()).sum()
    }

    fn water_nodes(self) -> usize {
        self.water().map_or(0, |water| water.grid.nodes())
    }

    fn unit_count(self) -> usize {
        self.world.query::<&Unit>().iter().len()
    }
}

/// In moves of a straight bullet. The figures are rounded from `cargo bench --bench kinds`.
fn row_cost(pool: &Pool) -> u64 {
    let has = pool.id.has();
    let parts = [
        (has.rebounds, 1),
        (has.steps, 2),
        (has.heading_tween || has.speed_tween, 2),
        (has.gravity, 1),
        (has.currents, 3),
        (has.watchful, 4),
        (has.homing, 2),
        (has.following, 4),
        (has.thread, 20),
        (has.riders, 2),
        (has.beam, 15),
        (has.damage, 2),
        (has.floats, 2),
        (has.shootable, 2),
        (has.polar, 30),
    ];
    1 + parts.into_iter().filter_map(|(is_there, cost)| is_there.then_some(cost)).sum::<u64>()
}
