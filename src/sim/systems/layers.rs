//! Moves a bullet that a step has given another sprite or size to the pool of its new layer.

use std::mem;

use crate::level::program::Program;
use crate::sim::world::bullets::{Bullets, Layer, Rows, SpawnQueues, set_if_there};
use crate::sim::world::columns::Columns;
use crate::sim::world::steering::Script;
use crate::sim::world::{RowMask, Sprite, World};

/// It runs between the halves of a tick, so the bullet misses neither its steering nor its move.
pub fn relayer(bullets: &mut Bullets, world: &mut World, program: &Program) {
    for pool in bullets.pools.iter_mut().filter(|pool| pool.has_restyled_rows()) {
        let largest =
            pool.with_rows(world, |mut rows| take_out_misplaced(&mut rows, &mut bullets.relayered, program));
        pool.note_scale(largest);
    }
    bullets.place_relayered(world);
}

/// Returns a sprite with the greatest scale of the restyled bullets.
fn take_out_misplaced(rows: &mut Rows, queues: &mut SpawnQueues, program: &Program) -> Sprite {
    let mut largest = Sprite::HIDDEN;
    for block in rows.blocks() {
        let restyled = RowMask::new(block, mem::take(&mut rows.summaries[block.index].restyled));
        for row in restyled.and(rows.live(block)) {
            let bullet = rows.bullets.get(row);
            largest = largest.max_scale(bullet.sprite);
            let layer = Layer::for_sprite(program.sprite_of(bullet.sprite.look()), bullet.sprite.scale());
            if rows.pool.layer.is_harmful() && layer != rows.pool.layer {
                queues.push_steered(layer, bullet, &rows.steering.get(row), rows.locals(row));
                set_if_there(rows.steering.script, row, Script::default());
                rows.retire(row);
            }
        }
    }
    largest
}
