//! Runs the bullets' own scripts that are due, one after another.

use std::mem;

use super::context::{Context, Next};
use super::env::Fallible;
use super::state::ScriptSlot;
use super::{bulletml, steps};
use crate::sim::world::blocks::Split;
use crate::sim::world::bullets::{Pools, Rows};
use crate::sim::world::steering::Script;
use crate::sim::world::{RowMask, World};

/// First all that has ended is released and all anchors are moved. No script can then see another's work.
pub fn wake_bullets(context: &mut Context, world: &World, pools: &mut Pools) -> Fallible {
    for_each_due(context, world, pools, &prepare)?;
    while context.scripts.anchors.remove_ended() {
        for pool in pools.iter_mut().filter(|pool| !pool.id.layer.is_harmful() && pool.id.has_scripts()) {
            pool.with_rows(world, |mut rows| retire_orphans(context, &mut rows))?;
        }
    }
    for_each_due(context, world, pools, &run_script)?;
    context.scripts.steps.shrink_if_idle();
    context.scripts.threads.shrink_if_idle();
    Ok(())
}

fn for_each_due(
    context: &mut Context,
    world: &World,
    pools: &mut Pools,
    visit: &impl Fn(&mut Context, &mut Rows, usize) -> Fallible,
) -> Fallible {
    let tick = context.tick;
    pools.iter_mut().filter(|pool| pool.id.has_scripts()).try_for_each(|pool| {
        pool.with_rows(world, |mut rows| {
            rows.blocks().try_for_each(|block| {
                let mut due = RowMask::matching(block, rows.steering.script, |script| script.wakes <= tick);
                due.try_for_each(|row| visit(context, &mut rows, row))
            })
        })
    })
}

/// Releases the script of a retired bullet, or moves the anchors of the emitters that ride on a live one.
fn prepare(context: &mut Context, rows: &mut Rows, row: usize) -> Fallible {
    let slot = rows.steering.script[row].id.map(Into::into);
    if !rows.is_live(row) {
        if let (Some(ScriptSlot::Steps(index)), false) = (slot, rows.steering.ending.is_empty()) {
            let mut script = mem::take(&mut context.scripts.steps[index]);
            let ended = steps::run_ending(&mut script, context, rows, row);
            context.scripts.steps[index] = script;
            ended?;
        }
        release_script(context, rows, row);
    } else if let Some(ScriptSlot::Steps(index)) = slot {
        let (scripts, bullets) = (&mut *context.scripts, &rows.bullets);
        let (position, last_move) = (bullets.position[row].0, bullets.velocity[row].0);
        scripts.steps[index]
            .child_emitters()
            .for_each(|child| child.move_anchor(&mut scripts.anchors, position, last_move));
    }
    Ok(())
}

fn release_script(context: &mut Context, rows: &mut Rows, row: usize) {
    if let Script { id: Some(id), .. } = mem::take(&mut rows.steering.script[row]) {
        context.scripts.release(id, context.budget);
    }
}

/// Retires the bullets whose emitters have ended, which may end the emitters of others.
fn retire_orphans(context: &mut Context, rows: &mut Rows) -> Fallible {
    for row in 0..rows.rows() {
        let script = context.scripts.steps_of(rows.steering.script[row].id);
        let Some(anchor) = script.and_then(|script| script.ends_with) else { continue };
        if context.scripts.anchors.get(anchor).is_none() {
            release_script(context, rows, row);
            rows.retire(row);
        }
        context.spend(1, rows.bullets.collider[row].origin)?;
    }
    Ok(())
}

fn run_script(context: &mut Context, rows: &mut Rows, row: usize) -> Fallible {
    let Some(id) = rows.steering.script[row].id else { return Ok(()) };
    // A script is out of its pool while it runs, because it may add others to it.
    let next = match id.into() {
        ScriptSlot::Steps(index) => {
            let mut script = mem::take(&mut context.scripts.steps[index]);
            let next = steps::advance(&mut script, context, rows, row);
            context.scripts.steps[index] = script;
            next?
        }
        ScriptSlot::BulletMl(index) => {
            let mut thread = mem::take(&mut context.scripts.threads[index]);
            let next = bulletml::advance_bullet(&mut thread, context, rows, row);
            context.scripts.threads[index] = thread;
            next?
        }
    };
    match next {
        Next::Wake(tick) => rows.steering.script[row].wakes = tick,
        Next::Done => release_script(context, rows, row),
        Next::Vanish => {
            release_script(context, rows, row);
            rows.retire(row);
        }
    }
    Ok(())
}
