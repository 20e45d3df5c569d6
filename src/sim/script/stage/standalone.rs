//! Runs the emitters that no unit carries.

use super::timeline::{Purpose, StandaloneEmitter, TimedSpawn, Timeline, spawn_env, spawn_host, spawn_seed};
use crate::level::slot;
use crate::math::Point;
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::Fallible;
use crate::sim::script::globals::Globals;
use crate::sim::world::RunningEmitter;
use crate::sim::world::random::RandomStream;

pub(super) fn start(context: &mut Context, timed: TimedSpawn) -> Fallible<StandaloneEmitter> {
    let Globals { setup, tick, .. } = context.globals;
    let program = context.program();
    let spawn = &program.spawns[timed.spawn];
    let random = &mut RandomStream::new(spawn_seed(setup, timed.spawn, Purpose::Placing));
    let placed = spawn_env(context.globals, random, Point::ZERO, 0, 1).point(&spawn.position)?;
    let position = setup.origin.filter(|_| program.is_bare_bulletml).unwrap_or(placed);
    let emitter = RunningEmitter::new(
        &spawn.call,
        spawn_seed(setup, timed.spawn, Purpose::Script { restarts: 0 }),
        *tick,
    );
    Ok(StandaloneEmitter { timed, position, began: *tick, emitter, restarts: 0, idle_since: None })
}

pub fn advance(timeline: &mut Timeline, context: &mut Context) -> Fallible {
    for standalone in &mut timeline.standalone {
        if timeline.clock > standalone.timed.until {
            standalone.emitter.stop(context.anchors);
        }
        let spawn = &context.program().spawns[standalone.timed.spawn];
        let position = standalone.position;
        emitter::advance(&mut standalone.emitter, context, spawn_host(position), &mut |context, random| {
            context.budget.spend(spawn.terms, spawn)?;
            let mut env = spawn_env(context.globals, random, position, 0, 1);
            env.scope[slot::T] = (context.tick - standalone.began).into();
            env.arguments(&spawn.call.with)
        })?;
        if standalone.emitter.is_done() && context.program().is_bare_bulletml && !context.setup.runs_once {
            restart_once_quiet(standalone, context);
        }
    }
    timeline
        .standalone
        .retain(|StandaloneEmitter { emitter, idle_since, .. }| emitter.is_needed() || idle_since.is_some());
    Ok(())
}

/// Many patterns hand all their work to a bullet and end at once, so the bullets' scripts are waited for.
fn restart_once_quiet(standalone: &mut StandaloneEmitter, context: &Context) {
    let rules = &context.rules().units;
    let tick = context.tick;
    let spawn = standalone.timed.spawn;
    let idle_for = tick - *standalone.idle_since.get_or_insert(tick);
    let has_new_threads = context.outputs.queues.iter().any(|queue| queue.pool.has().thread);
    if !(context.had_threads || has_new_threads) || idle_for >= rules.longest_coda_ticks {
        standalone.restarts += 1;
        standalone.idle_since = None;
        let seed = spawn_seed(&context.setup, spawn, Purpose::Script { restarts: standalone.restarts });
        let start = tick.saturating_add(rules.restart_ticks.max(1));
        standalone.emitter = RunningEmitter::new(&context.program().spawns[spawn].call, seed, start);
    }
}
