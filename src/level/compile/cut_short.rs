//! Warns of steps and volleys that never come, because their bullet is gone before them.

use crate::level::Problem;
use crate::level::expr::Formula;
use crate::level::loader::Loader;
use crate::level::program::{Emitter, Program, Rings, Step};
use crate::math::{Tick, nearest_whole};

pub fn warn(loader: &mut Loader, program: &Program) {
    for rings in &program.rings {
        let end = last_step_time(rings);
        for step in &rings.steps {
            let left = time_of(step).zip(end).map(|(at, (last, cause))| (last.checked_sub(at), cause));
            let child = step.emit.as_ref().map(|call| &program.emitters[call.target]);
            let problem = match (left.or(step.vanish.then_some((Some(0), "`vanish`"))), child) {
                (Some((None, cause)), _) => Problem::warning(
                    step.at.span,
                    format!("this step never runs: {cause} retires the bullet before it"),
                ),
                (Some((Some(ticks), cause)), Some(child)) if needs_longer(program, child, ticks) => {
                    let name = &program.origin(child.origin).name;
                    Problem::warning(
                        step.at.span,
                        format!("{cause} cuts off the later volleys of `{name}`, which rides on the bullet"),
                    )
                    .with_help(
                        "let the bullet last until they are fired; a step can stop it with `speed = 0`",
                    )
                }
                _ => continue,
            };
            loader.report(problem);
        }
    }
}

fn whole(key: &Formula) -> Option<Tick> {
    key.constant().map(nearest_whole)
}

/// In moves, if that is the same for every bullet.
fn time_of(step: &Step) -> Option<Tick> {
    whole(&step.at).filter(|_| !step.is_timed)
}

/// The last `at` at which a step still runs, and the key that says so.
fn last_step_time(rings: &Rings) -> Option<(Tick, &'static str)> {
    let by_life = rings.keys.life.as_ref().and_then(whole).map(|life| (life.max(1) - 1, "`life`"));
    let by_vanishing =
        rings.steps.iter().filter(|step| step.vanish).filter_map(time_of).map(|at| (at, "`vanish`"));
    by_vanishing.chain(by_life).min()
}

/// Whether the emitter loses something if it is stopped `ticks` after its start.
///
/// One without an end is meant to be stopped, but not at once.
fn needs_longer(program: &Program, emitter: &Emitter, ticks: Tick) -> bool {
    // A key that varies is taken at the least that makes sense for it.
    let least = |key: &Option<Formula>, left_out, varying| {
        key.as_ref().map_or(left_out, |key| whole(key).unwrap_or(varying))
    };
    let (timing, delay) = (&emitter.timing, least(&emitter.timing.delay, 0, 1));
    if program.fires_for_ever(emitter) {
        return delay.max(1) > ticks;
    }
    let repeats = if timing.repeat.is_some() { least(&timing.repeats, 1, 2) } else { 1 };
    let last_repeat = repeats.saturating_sub(1).saturating_mul(least(&timing.repeat, 1, 1).max(1));
    let last_volley = program.rings_of(emitter).map_or(0, |rings| {
        let volleys = least(&rings.keys.volleys, 1, 2)
            .saturating_sub(1)
            .saturating_mul(least(&rings.keys.every, 1, 1).max(1));
        let is_held_laser =
            rings.behavior.as_ref().is_some_and(|behavior| behavior.follow && behavior.keys.laser.is_some());
        volleys.max((rings.carrier || is_held_laser).into())
    });
    delay.saturating_add(last_repeat).saturating_add(last_volley) > ticks
}
