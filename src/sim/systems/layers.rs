//! Moves a bullet that a step has given another sprite or size to the pool of its new layer.

use std::mem;

use crate::level::program::Program;
use crate::sim::world::bullets::{Layer, PoolId, Pools, Rows, SpawnQueues};
use crate::sim::world::{RowMask, Sprite, World};

/// This runs between the halves of a tick, so the bullet misses neither its steering nor its move. `queues` is a buffer.
pub fn relayer(pools: &mut Pools, world: &mut World, queues: &mut SpawnQueues, program: &Program) {
    for pool in pools.iter_mut().filter(|pool| pool.has_restyled_rows()) {
        let largest = pool.with_rows(world, |mut rows| take_out_misplaced(&mut rows, queues, program));
        pool.note_scale(largest);
    }
    pools.make_room(world, queues);
    for pool in pools.iter_mut() {
        if let Some(queue) = queues.of(pool.id) {
            pool.with_rows(world, |mut rows| {
                rows.blocks().for_each(|block| rows.fill_vacancies(block, queue))
            });
        }
    }
    queues.clear();
}

/// Returns a sprite with the greatest scale of the restyled bullets.
fn take_out_misplaced(rows: &mut Rows, queues: &mut SpawnQueues, program: &Program) -> Sprite {
    let mut largest = Sprite::HIDDEN;
    for block in rows.blocks() {
        let restyled = RowMask::new(block, mem::take(&mut rows.summaries[block.index].restyled));
        for row in restyled.and(rows.live(block)) {
            let sprite = rows.bullets.sprite[row];
            largest = largest.max_scale(sprite);
            let layer = Layer::for_sprite(program.sprite_of(sprite.look()), sprite.scale());
            if rows.pool.layer.is_harmful() && layer != rows.pool.layer {
                let queue = queues.to(PoolId::new(
                    rows.pool.z_index,
                    layer,
                    rows.pool.has(),
                    rows.pool.locals.words(),
                ));
                queue.bullets.take_row(&mut rows.bullets, row);
                queue.locals.extend_from_slice(rows.locals(row));
                rows.retire(row);
            }
        }
    }
    largest
}
