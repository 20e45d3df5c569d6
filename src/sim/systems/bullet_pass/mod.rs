//! The bulk of a tick: the systems that every bullet needs, on one block while it is in the cache, and the blocks on all cores.

#[cfg(test)]
mod tests;

use multiversion::multiversion;

use super::collision::{Contacts, ShipCollider};
use super::steering::{self, Surroundings};
use super::strikes::{self, Strikes};
use super::{animation, collision, distance, motion, offscreen, packing, script_pass};
use crate::math::Point;
use crate::sim::world::blocks::ROWS_PER_JOB;
use crate::sim::world::bullets::{Pass, PoolId, Pools, Rows, ShownBullet, SpawnQueues, Spent};
use crate::sim::world::{Grid, Instance, World};

/// What the bullets move through in one tick.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub ship: ShipCollider,
    pub strikes: Strikes<'a>,
    pub half_field: Point,
    pub queues: &'a SpawnQueues,
    /// This steers the bullets that have no script, unless [`steer_ahead`] has.
    pub steering: Option<Surroundings<'a>>,
}

/// What the pass leaves for whoever runs the field.
pub enum Output<'a> {
    None,
    /// These are left with one for each row. Packing them here saves reading every bullet a second time.
    Instances(&'a mut Vec<Instance>),
    /// A host needs these, since it tests for hits after the tick.
    Spent(&'a mut Spent),
}

/// Moves, collides, retires and animates every bullet, and gives the new ones their rows.
pub fn run(pools: &mut Pools, world: &mut World, tick: Move, output: Output) -> Contacts {
    pools.make_room(world, tick.queues);
    let pass = Pass { is_wanted: |_| true, rows_per_job: ROWS_PER_JOB, rows_per_output: 1 };
    let instances = match output {
        Output::None => &mut [][..],
        Output::Instances(instances) => {
            instances.resize(pools.rows(), Instance::default());
            instances
        }
        Output::Spent(spent) => {
            let pass = Pass { rows_per_output: ROWS_PER_JOB, ..pass };
            let lists = spent.renew(pools.outputs(pass));
            return pools
                .run(world, pass, lists, &|rows, lists| run_job(rows, &mut [], Some(&mut lists[0]), &tick));
        }
    };
    pools.run(world, pass, instances, &|rows, instances| run_job(rows, instances, None, &tick))
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt+bmi1", "x86_64+avx2+popcnt"))]
fn run_job(
    rows: &mut Rows,
    instances: &mut [Instance],
    spent: Option<&mut Vec<ShownBullet>>,
    tick: &Move,
) -> Contacts {
    let Move { ship, strikes, half_field, queues, steering } = *tick;
    let is_hosted = spent.is_some();
    let mut spent = spent.filter(|_| rows.pool.layer.is_harmful());
    let steering = steering.filter(|_| is_left_to_steer(rows.pool));
    let queue = queues.of(rows.pool);
    let has = rows.pool.has();
    let may_strike = (has.damage || has.shootable) && !has.beam;
    let grid = Grid::spanning(half_field);
    let mut contacts = Contacts::default();
    for block in rows.blocks() {
        if let Some(around) = steering {
            steering::steer(rows, block, around);
        }
        block.prefetch_ahead(rows.bullets.position);
        block.prefetch_ahead(rows.bullets.velocity);
        motion::advance(block.of(rows.bullets.position), block.of(rows.bullets.velocity));
        // Most summaries are only read in a tick, which saves writing them back to memory.
        if rows.summaries[block.index].unmoved != 0 {
            rows.summaries[block.index].unmoved = 0;
        }
        collision::collide(rows, block, &ship, &mut contacts);
        if may_strike {
            strikes::strike(rows, block, strikes);
        }
        distance::retire_spent(rows, block, ship.tick, spent.as_deref_mut());
        offscreen::retire_offscreen(rows, block, half_field, is_hosted);
        animation::advance_block(rows, block, ship.tick);
        if let Some(queue) = queue.filter(|_| !rows.spawns.is_empty()) {
            rows.fill_vacancies(block, queue);
        }
        if let Some(instances) = instances.get_mut(block.rows()) {
            packing::pack_block(
                grid,
                block.of(rows.bullets.position),
                block.of(rows.bullets.sprite),
                instances,
            );
        }
    }
    debug_assert!(rows.spawns.is_empty());
    contacts
}

fn is_left_to_steer(pool: PoolId) -> bool {
    pool.is_steered() && !script_pass::steers(pool)
}

/// Steers in a pass of its own, for a tool that looks at every move before it is made. The result is the same.
pub fn steer_ahead(pools: &mut Pools, world: &World, around: Surroundings) {
    let pass = Pass { is_wanted: is_left_to_steer, rows_per_job: ROWS_PER_JOB, rows_per_output: 1 };
    pools.for_each(world, pass, &mut [(); 0], &|rows, _| {
        rows.blocks().for_each(|block| steering::steer(rows, block, around));
    });
}
