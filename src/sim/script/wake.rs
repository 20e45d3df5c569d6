//! Finds the bullets whose scripts are due, and runs them.

use std::mem;

use super::context::{BulletMut, Context, Next};
use super::env::Fallible;
use super::state::ScriptSlot;
use super::{bulletml, steps};
use crate::math::NEVER;
use crate::sim::world::World;
use crate::sim::world::blocks::Split;
use crate::sim::world::bullets::{Pool, PoolId, Rows};

/// First all that has ended is released and all anchors are moved. No script can then see another's work.
pub fn wake_bullets(context: &mut Context, world: &World, pools: &mut [Pool]) -> Fallible {
    let mut waking = mem::take(&mut context.scripts.waking);
    waking.clear();
    // Bullets that only follow their ramps have no script, and then no column need be searched.
    let has_scripts = context.scripts.steps.len() + context.scripts.threads.len() > 0;
    for pool in pools.iter_mut().filter(|pool| has_scripts && pool.id.is_steered() && pool.rows() > 0) {
        let id = pool.id;
        pool.with_rows(world, |mut rows| find_due(context, &mut rows, |row| waking.push((id, row as u32))));
    }
    while context.scripts.anchors.remove_ended() {
        for id in [PoolId::CARRIERS, PoolId::LASERS] {
            pools[id.index()].with_rows(world, |mut rows| retire_orphans(context, &mut rows))?;
        }
    }
    for group in waking.chunk_by(|a, b| a.0 == b.0) {
        let pool = group[0].0;
        pools[pool.index()].with_rows(world, |mut rows| {
            group.iter().try_for_each(|&(_, row)| run_script(context, pool, &mut rows, row as usize))
        })?;
    }
    let scripts = &mut *context.scripts;
    scripts.waking = waking;
    scripts.steps.shrink_if_idle();
    scripts.threads.shrink_if_idle();
    Ok(())
}

/// It also releases the scripts of retired bullets, and moves the anchors of the emitters that ride on live ones.
fn find_due(context: &mut Context, rows: &mut Rows, mut wake: impl FnMut(usize)) {
    let (mut next, tick) = (0, context.tick);
    while let Some(found) = rows.steering.schedule[next..].iter().position(|schedule| schedule.wakes <= tick)
    {
        let row = next + found;
        next = row + 1;
        if !rows.is_live(row) {
            release_script(context, rows, row);
            continue;
        }
        if let Some(ScriptSlot::Steps(index)) = rows.steering.schedule[row].script.map(Into::into) {
            let (scripts, position) = (&mut *context.scripts, rows.bullets.position[row].0);
            scripts.steps[index]
                .child_emitters()
                .for_each(|child| child.move_anchor(&mut scripts.anchors, position));
        }
        wake(row);
    }
}

fn release_script(context: &mut Context, rows: &mut Rows, row: usize) {
    let schedule = &mut rows.steering.schedule[row];
    schedule.wakes = NEVER;
    if let Some(id) = schedule.script.take() {
        context.scripts.release(id, context.budget);
    }
}

/// Retires the bullets whose emitters have ended, which may end the emitters of others.
fn retire_orphans(context: &mut Context, rows: &mut Rows) -> Fallible {
    for row in 0..rows.rows() {
        let script = context.scripts.steps_of(rows.steering.schedule[row].script);
        let Some(anchor) = script.and_then(|script| script.ends_with) else { continue };
        if context.scripts.anchors.position(anchor).is_none() {
            release_script(context, rows, row);
            rows.retire(row);
        }
        context.spend(1, rows.bullets.collider[row].origin)?;
    }
    Ok(())
}

fn run_script(context: &mut Context, pool: PoolId, rows: &mut Rows, row: usize) -> Fallible {
    let Some(id) = rows.steering.schedule[row].script else { return Ok(()) };
    let bullet = &mut BulletMut {
        pool,
        position: &mut rows.bullets.position[row].0,
        velocity: &mut rows.bullets.velocity[row].0,
        sprite: &mut rows.bullets.sprite[row],
        collider: &mut rows.bullets.collider[row],
        trajectory: &mut rows.steering.trajectory[row],
    };
    // A script is out of its pool while it runs, because it may add others to it.
    let next = match id.into() {
        ScriptSlot::Steps(index) => {
            let mut script = mem::take(&mut context.scripts.steps[index]);
            let next = steps::advance(&mut script, context, bullet);
            context.scripts.steps[index] = script;
            next?
        }
        ScriptSlot::BulletMl(index) => {
            let mut thread = mem::take(&mut context.scripts.threads[index]);
            let next = bulletml::advance_bullet(&mut thread, context, bullet);
            context.scripts.threads[index] = thread;
            next?
        }
    };
    if !matches!(next, Next::Hold(_)) {
        rows.steering.schedule[row].steers_until = context.tick.max(rows.steering.trajectory[row].settles());
    }
    match next {
        Next::Wake(tick) | Next::Hold(tick) => rows.steering.schedule[row].wakes = tick,
        Next::Done => release_script(context, rows, row),
        Next::Vanish => {
            release_script(context, rows, row);
            rows.retire(row);
        }
    }
    Ok(())
}
