//! Checks the emitters and the bullets of a saved field, which may be a stranger's.
//!
//! Scripts and systems trust every index, and every column that a bullet's script needs. Whatever passes here runs without a
//! panic. It need not be a state that the level could have come to: a bullet may be anywhere, at any speed.

use super::globals::Globals;
use super::volley::columns;
use super::{bulletml, step_locals};
use crate::level::limits;
use crate::level::program::{Emit, Firing, Program, Volley};
use crate::math::NEVER;
use crate::sim::world::bullets::{ColumnSet, Layer, Rows};
use crate::sim::world::saving::{Loaded, MOST_COUNT, MOST_LONG_COUNT, require};
use crate::sim::world::{RowMask, RunningEmitter, Sprite};

const BULLET: &str = "a bullet";
const EMITTER: &str = "an emitter";

pub fn emitter(running: &RunningEmitter, program: &Program) -> Loaded {
    let firing = program.emitters.get(running.emitter).ok_or(EMITTER)?.firing;
    let has_counts = running.loops.max(running.volleys_done) < MOST_COUNT && running.fired < MOST_LONG_COUNT;
    let can_go_on = running.loops > 0 && (matches!(firing, Firing::Volley(_)) || running.root.is_some());
    require(
        has_counts && running.started <= running.due() && (running.next_volley == NEVER || can_go_on),
        EMITTER,
    )?;
    require(running.style.is_none_or(|style| style.z_index.is_in_range()), EMITTER)?;
    running.root.iter().try_for_each(|root| bulletml::audit::root(root, program))
}

/// For an emitter that an `emit` key has started.
pub fn emitted(running: &RunningEmitter, emit: Option<&Emit>, program: &Program) -> Loaded {
    require(emit.is_some_and(|emit| emit.emitters().any(|index| index == running.emitter)), EMITTER)?;
    emitter(running, program)
}

pub fn is_known(sprite: Sprite, program: &Program) -> bool {
    usize::from(program.looks.sprite(sprite.look()).0) < program.sprites.len()
}

pub fn bullets(rows: &mut Rows, globals: &Globals) -> Loaded {
    let program = globals.program();
    let has = rows.pool.has();
    let is_of = |volley: &Volley| has == columns::of_volley(volley, has, globals);
    // A bullet with a script is also held to the columns of that very script.
    let is_known = has == ColumnSet::straight()
        || program.volleys.iter().any(is_of)
        || bulletml::audit::is_of_a_thread(has, globals);
    require(is_known, BULLET)?;
    require(has.beam == (rows.pool.layer == Layer::Lasers) || rows.pool.layer == Layer::Carriers, BULLET)?;

    for block in rows.blocks() {
        let held = rows.summaries[block.index].held;
        for row in RowMask::new(block, rows.live(block).bits() | held) {
            bullet(rows, row, globals)?;
            if has.thread {
                bulletml::audit::row(rows, row, globals)?;
            } else if has.steps {
                let volley = program.volleys.get(rows.bullets.steps[row].volley as usize);
                steps(rows, row, volley.filter(|volley| is_of(volley)).ok_or(BULLET)?, program)?;
            }
        }
    }
    Ok(())
}

fn bullet(rows: &Rows, row: usize, globals: &Globals) -> Loaded {
    let program = globals.program();
    let bullets = &rows.bullets;
    let holds = is_known(bullets.sprite[row], program)
        && usize::from(bullets.collider[row].origin) < program.origins.len()
        && (bullets.expiry[row].0 > globals.tick || !rows.is_live(row))
        && bullets
            .rebounds
            .get(row)
            .is_none_or(|rebounds| (rebounds.volley as usize) < program.volleys.len())
        && bullets.weight.get(row).is_none_or(|weight| weight.0 as usize <= limits::HEAVY_BULLETS)
        && bullets.beam.get(row).is_none_or(|beam| beam.fits(rows.pool.locals.words()));
    require(holds, BULLET)
}

fn steps(rows: &Rows, row: usize, volley: &Volley, program: &Program) -> Loaded {
    require(step_locals::words(volley) <= rows.pool.locals.words(), BULLET)?;
    let Some(riders) = rows.bullets.riders.get(row) else { return Ok(()) };
    require(riders.len() <= rows.bullets.weight[row].0 as usize || !rows.is_live(row), BULLET)?;
    riders.iter().try_for_each(|rider| {
        emitted(&rider.emitter, volley.steps.get(rider.step).and_then(|step| step.emit.as_ref()), program)
    })
}
