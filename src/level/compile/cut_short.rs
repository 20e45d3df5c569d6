//! Warns of steps and volleys that never come, because what they belong to is gone before them.

use crate::level::Problem;
use crate::level::expr::Formula;
use crate::level::format::BulletEvent;
use crate::level::loader::Loader;
use crate::level::program::{Emit, Emitter, Kind, Mount, MountStart, Program, Step, Volley};
use crate::math::{Tick, nearest_whole};

pub fn warn(loader: &mut Loader, program: &Program) {
    warn_of_steps(loader, program);
    warn_of_endless_triggers(loader, program);
    for spawn in program.spawns.iter().filter(|spawn| spawn.kind == Kind::Emitter) {
        warn_of_late_start(loader, program, spawn.call.target, &spawn.at, spawn.until.iter());
    }
    let of_units = program.units.iter().map(|unit| (&unit.routine, None));
    let phases = program.bosses.iter().flat_map(|boss| &boss.phases);
    for (routine, timeout) in of_units.chain(phases.map(|phase| (&phase.routine, Some(&phase.timeout)))) {
        for Mount { at, until, call, start } in &routine.mounts {
            let timeout = timeout.filter(|_| *start != MountStart::Death);
            warn_of_late_start(loader, program, call.target, at, until.iter().chain(timeout));
            let emitter = &program.emitters[call.target];
            if *start == MountStart::Death && until.is_none() && program.fires_for_ever(emitter) {
                let origin = program.origin(emitter.origin);
                let message = format!("`{}` starts on a death and never stops", origin.name);
                loader.report(
                    Problem::warning(origin.span, message)
                        .with_help("give it `volleys`, or its entry an `until`"),
                );
            }
        }
    }
}

/// A trigger whose condition is a constant runs once, and is the way to give the ship an emitter for good.
fn warn_of_endless_triggers(loader: &mut Loader, program: &Program) {
    for trigger in &program.triggers {
        let is_constant = trigger.condition.as_ref().is_some_and(|condition| condition.constant().is_some());
        let runs_once = is_constant && trigger.event.is_none() && trigger.every.is_none();
        let mut emitters = trigger.emit.iter().flat_map(Emit::emitters).map(|index| &program.emitters[index]);
        if let Some(endless) = emitters.find(|emitter| program.fires_for_ever(emitter) && !runs_once) {
            let name = &program.origin(endless.origin).name;
            let message =
                format!("each time that this trigger runs, it starts another `{name}`, which never stops");
            loader.report(Problem::warning(trigger.span, message).with_help("give the emitter `volleys`"));
        }
    }
}

/// For an emitter that starts `at`, and is stopped by the first of `ends`.
fn warn_of_late_start<'a>(
    loader: &mut Loader,
    program: &Program,
    emitter: usize,
    at: &Formula,
    ends: impl Iterator<Item = &'a Formula>,
) {
    let emitter = &program.emitters[emitter];
    let (Some(start), delay) = (whole(at), emitter.timing.delay.as_ref().and_then(whole).unwrap_or(0)) else {
        return;
    };
    // An `until` that is not after its `at` has a warning of its own.
    let is_told = |end: &Formula| end.key() == "until" && whole(end) <= Some(start);
    for end in
        ends.filter(|end| !is_told(end) && whole(end).is_some_and(|end| end <= start.saturating_add(delay)))
    {
        let origin = program.origin(emitter.origin);
        let key = if end.key().is_empty() { "timeout" } else { end.key() };
        let message = format!("`{}` never fires: `{key}` stops it before its first volley", origin.name);
        loader.report(Problem::warning(if end.key().is_empty() { origin.span } else { end.span }, message));
    }
}

fn warn_of_steps(loader: &mut Loader, program: &Program) {
    for volley in &program.volleys {
        let end = last_step_time(volley);
        for step in &volley.steps {
            let left = time_of(step).zip(end).map(|(at, (last, cause))| (last.checked_sub(at), cause));
            let children = step.emit.iter().flat_map(Emit::emitters).map(|index| &program.emitters[index]);
            let child = children.max_by_key(|child| needs_longer(program, child, 0));
            let problem = match (left.or(step.vanish.then_some((Some(0), "`vanish`"))), child) {
                (Some((None, cause)), _) => Problem::warning(
                    step.at.span,
                    format!("this step never runs: {cause} retires the bullet before it"),
                ),
                (_, Some(child))
                    if step.event() == Some(BulletEvent::End) && needs_longer(program, child, 0) =>
                {
                    let name = &program.origin(child.origin).name;
                    Problem::warning(
                        step.at.span,
                        format!("at a bullet's end, `{name}` fires only what is due at once"),
                    )
                    .with_help("for more, let an earlier step stop the bullet and start the emitter")
                }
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
    whole(&step.at).filter(|_| !step.is_timed && step.reaction.is_none())
}

/// The last `at` at which a step still runs, and the key that says so.
fn last_step_time(volley: &Volley) -> Option<(Tick, &'static str)> {
    let by_life = volley.keys.life.as_ref().and_then(whole).map(|life| (life.max(1) - 1, "`life`"));
    let by_vanishing =
        volley.steps.iter().filter(|step| step.vanish).filter_map(time_of).map(|at| (at, "`vanish`"));
    let keeps_speed = volley.steps.iter().all(|step| step.speed.is_none())
        && volley.behavior.is_none()
        && !volley.needs.flows;
    let range = volley.keys.range.as_ref().and_then(Formula::constant).filter(|_| keeps_speed);
    let moves =
        range.zip(volley.keys.speed.constant()).map(|(range, speed)| (range / speed.abs()).ceil() as Tick);
    let by_range = moves.map(|moves| (moves.max(1) - 1, "`range`"));
    by_vanishing.chain(by_life).chain(by_range).min()
}

/// Whether the emitter loses something if it is stopped `ticks` after its start.
///
/// One without an end is meant to be stopped, but not at once.
fn needs_longer(program: &Program, emitter: &Emitter, ticks: Tick) -> bool {
    // A key that varies is taken at the least that makes sense for it.
    let least = |key: &Option<Formula>, left_out, varying| {
        key.as_ref().map_or(left_out, |key| whole(key).unwrap_or(varying))
    };
    let timing = &emitter.timing;
    let delay = least(&emitter.timing.delay, 0, 1);
    if program.fires_for_ever(emitter) {
        return delay.max(1) > ticks;
    }
    let repeats = if timing.repeat.is_some() { least(&timing.repeats, 1, 2) } else { 1 };
    let last_repeat = repeats.saturating_sub(1).saturating_mul(least(&timing.repeat, 1, 1).max(1));
    let last_volley = program.volley_of(emitter).map_or(0, |volley| {
        let volleys = least(&volley.keys.volleys, 1, 2)
            .saturating_sub(1)
            .saturating_mul(least(&volley.keys.every, 1, 1).max(1));
        let is_held_laser =
            volley.behavior.as_ref().is_some_and(|behavior| behavior.follow && behavior.keys.laser.is_some());
        volleys.max((volley.carrier || is_held_laser).into())
    });
    delay.saturating_add(last_repeat).saturating_add(last_volley) > ticks
}
