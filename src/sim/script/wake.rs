//! Finds the bullets whose scripts are due, and runs them.

use std::mem;

use hecs::World;

use super::{Context, ScriptId, Scripts, Shelf};
use crate::math::{NEVER, Point, Tick};
use crate::sim::bullets::{Pool, PoolId, Rows};
use crate::sim::components::{Course, Traits};
use crate::sim::{Fallible, Sprite};

/// One bullet, as its script sees it.
pub struct Bullet<'a> {
    pub pool: PoolId,
    pub position: &'a mut Point,
    pub velocity: &'a mut Point,
    pub sprite: &'a mut Sprite,
    pub traits: &'a mut Traits,
    pub course: &'a mut Course,
}

/// What a script wants after it has run.
pub enum Next {
    /// Fly the course, and run again in this tick.
    Wake(Tick),
    /// The same, but without flying the course.
    Hold(Tick),
    /// Fly the course, with no more script.
    Done,
    Vanish,
}

/// First all that has ended is let go and all anchors are moved. No script can then see another's work.
pub fn wake_bullets(context: &mut Context, world: &World, pools: &mut [Pool]) -> Fallible {
    let mut waking = mem::take(&mut context.scripts.waking);
    waking.clear();
    // Bullets that only follow their ramps have no script, and then no column need be searched.
    let has_scripts = context.scripts.steps.len() + context.scripts.threads.len() > 0;
    for pool in pools.iter_mut().filter(|pool| has_scripts && pool.id.is_steered() && pool.rows() > 0) {
        let id = pool.id.0;
        pool.with_rows(world, |mut rows| call_roll(context, &mut rows, |row| waking.push((id, row as u32))));
    }
    while context.scripts.anchors.sweep() {
        for id in [PoolId::CARRIERS, PoolId::LASERS] {
            pools[usize::from(id.0)].with_rows(world, |mut rows| retire_orphans(context, &mut rows))?;
        }
    }
    for group in waking.chunk_by(|a, b| a.0 == b.0) {
        let pool = PoolId(group[0].0);
        pools[usize::from(pool.0)].with_rows(world, |mut rows| {
            group.iter().try_for_each(|&(_, row)| run(context, pool, &mut rows, row as usize))
        })?;
    }
    let scripts = &mut *context.scripts;
    scripts.waking = waking;
    scripts.steps.shrink_if_idle();
    scripts.threads.shrink_if_idle();
    Ok(())
}

fn call_roll(context: &mut Context, rows: &mut Rows, mut wake: impl FnMut(usize)) {
    let (scripts, tick) = (&mut *context.scripts, context.tick);
    let mut next = 0;
    while let Some(found) = rows.schedule[next..].iter().position(|schedule| schedule.wakes <= tick) {
        let row = next + found;
        next = row + 1;
        if !rows.is_live(row) {
            let_go(scripts, rows, row);
            continue;
        }
        if let Shelf::Steps(index) = rows.schedule[row].script.shelf() {
            scripts.steps[index]
                .riders()
                .for_each(|run| run.move_anchor(&mut scripts.anchors, rows.position[row].0));
        }
        wake(row);
    }
}

fn let_go(scripts: &mut Scripts, rows: &mut Rows, row: usize) {
    let schedule = &mut rows.schedule[row];
    schedule.wakes = NEVER;
    scripts.release(mem::replace(&mut schedule.script, ScriptId::NONE));
}

/// Retires the bullets whose emitters have ended, which may end the emitters of others.
fn retire_orphans(context: &mut Context, rows: &mut Rows) -> Fallible {
    for row in 0..rows.len() {
        let scripts = &mut *context.scripts;
        let Some(lifeline) = scripts.steps_of(rows.schedule[row].script).and_then(|script| script.lifeline)
        else {
            continue;
        };
        if scripts.anchors.position(lifeline).is_none() {
            let_go(scripts, rows, row);
            rows.retire(row);
        }
        context.spend(1, rows.traits[row].origin)?;
    }
    Ok(())
}

fn run(context: &mut Context, pool: PoolId, rows: &mut Rows, row: usize) -> Fallible {
    let bullet = &mut Bullet {
        pool,
        position: &mut rows.position[row].0,
        velocity: &mut rows.velocity[row].0,
        sprite: &mut rows.sprite[row],
        traits: &mut rows.traits[row],
        course: &mut rows.course[row],
    };
    // A script is out of its slab while it runs, because it may add others to it.
    let next = match rows.schedule[row].script.shelf() {
        Shelf::None => return Ok(()),
        Shelf::Steps(index) => {
            let mut script = mem::take(&mut context.scripts.steps[index]);
            let next = script.advance(context, bullet);
            context.scripts.steps[index] = script;
            next?
        }
        Shelf::BulletMl(index) => {
            let mut thread = mem::take(&mut context.scripts.threads[index]);
            let next = thread.advance(context, bullet);
            context.scripts.threads[index] = thread;
            next?
        }
    };
    if !matches!(next, Next::Hold(_)) {
        rows.schedule[row].steers_until = context.tick.max(rows.course[row].settles());
    }
    match next {
        Next::Wake(tick) | Next::Hold(tick) => rows.schedule[row].wakes = tick,
        Next::Done => let_go(context.scripts, rows, row),
        Next::Vanish => {
            let_go(context.scripts, rows, row);
            rows.retire(row);
        }
    }
    Ok(())
}
