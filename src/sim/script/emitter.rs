//! Runs an emitter: its delay, its repeats, and when each volley comes.

use super::context::Context;
use super::env::{Env, Fallible, Host};
use super::launch::evaluate_style;
use super::{bulletml, volley};
use crate::level::format::TimingKeys;
use crate::level::program::{Emitter, Firing};
use crate::level::slot;
use crate::math::NEVER;
use crate::sim::world::random::RandomStream;
use crate::sim::world::{Arguments, Repetition, RunningEmitter};

/// Evaluates the `with` table of an emitter, in the scope of whatever started it.
pub type EvaluateArguments<'f> = dyn FnMut(&mut Context, &mut RandomStream) -> Fallible<Arguments> + 'f;

/// Does what is due in this tick.
pub fn advance(
    running: &mut RunningEmitter,
    context: &mut Context,
    host: Host,
    evaluate_arguments: &mut EvaluateArguments,
) -> Fallible {
    if running.due() > context.tick {
        return Ok(());
    }
    let emitter = &context.program().emitters[running.emitter];
    context.spend(emitter.terms + 1, emitter.origin)?;
    if !running.has_started() || running.loops > 0 && running.next_repeat <= context.tick {
        running.arguments = evaluate_arguments(context, &mut running.random)?;
    }
    let mut random = std::mem::take(&mut running.random);
    let env = &mut Env::new(context.globals, &mut random, host, emitter.reads);
    env.receive(&running.arguments);
    env.scope[slot::T] = (context.tick - running.started).into();
    env.complete(&mut running.arguments, &emitter.params)?;
    let result = Turn { running, context, env, emitter, host }.take();
    running.random = random;
    result
}

/// One tick in which an emitter has something to do.
struct Turn<'t, 'c, 'e> {
    running: &'t mut RunningEmitter,
    context: &'t mut Context<'c>,
    env: &'t mut Env<'e>,
    emitter: &'t Emitter,
    host: Host,
}

impl Turn<'_, '_, '_> {
    fn take(&mut self) -> Fallible {
        let Repetition { every, times } = self.running.repetition.map_or_else(|| self.start(), Ok)?;
        let running = &mut *self.running;
        let tick = self.context.tick;
        let begins = running.next_repeat <= tick;
        if begins {
            running.loops += 1;
            running.volleys_done = 0;
            running.next_volley = tick;
            let every = every.filter(|_| times.is_none_or(|times| running.loops < times));
            running.next_repeat = every.map_or(NEVER, |every| tick.saturating_add(every));
        }
        if running.next_volley > tick {
            return Ok(());
        }
        if let Some(coverage) = &self.context.setup.coverage {
            coverage.note_emitter(running.emitter);
        }
        self.env.scope[slot::LOOP] = (running.loops - 1).into();
        self.env.scope[slot::N] = running.volleys_done.into();
        match self.emitter.firing {
            Firing::Volley(volley) => self.fire_volley(volley, begins),
            Firing::BulletMl(_) => self.run_bulletml(begins),
        }
    }

    fn start(&mut self) -> Fallible<Repetition> {
        let Self { running, context, env, emitter, host } = self;
        if emitter.needs_vars_early {
            env.define(&emitter.vars)?;
        }
        let TimingKeys { delay, repeat, repeats } = &emitter.timing;
        let delay = env.optional_whole(delay)?.unwrap_or(0);
        let every = env.optional_whole(repeat)?.map(|ticks| ticks.max(1));
        let times = env.optional_whole(repeats)?;
        running.next_repeat = if times == Some(0) { NEVER } else { context.tick.saturating_add(delay) };
        let needs_anchor = context.program().volley_of(emitter).is_some_and(|volley| volley.needs_anchor());
        running.anchor = needs_anchor.then(|| context.anchors.add(host.position));
        Ok(*running.repetition.insert(Repetition { every, times }))
    }

    fn fire_volley(&mut self, index: usize, begins: bool) -> Fallible {
        let Self { running, context, env, emitter, host } = self;
        let keys = &context.program().volleys[index].keys;
        env.define(&emitter.vars)?;
        if begins {
            running.volleys = env.optional_whole(&keys.volleys)?.or(keys.every.is_none().then_some(1));
        }
        running.next_volley = NEVER;
        if running.volleys == Some(0) {
            return Ok(());
        }
        volley::fire(running, context, env, index, *host)?;
        if let Some(effects) = &context.program().volleys[index].effects {
            context.outputs.effects.gather(effects, &mut **env, |_, _| host.position)?;
        }
        running.volleys_done += 1;
        if running.volleys.is_none_or(|volleys| running.volleys_done < volleys) {
            let every = env.optional_whole(&keys.every)?.unwrap_or(1);
            running.next_volley = context.tick.saturating_add(every.max(1));
        }
        Ok(())
    }

    fn run_bulletml(&mut self, begins: bool) -> Fallible {
        let Self { running, context, env, emitter, host } = self;
        if begins {
            env.define(&emitter.vars)?;
            let style = match running.style {
                Some(style) => style,
                None => evaluate_style(&emitter.style, env, false)?,
            };
            let seed = env.random.seed.child(running.loops.into());
            running.style = Some(style);
            running.root =
                Some(Box::new(bulletml::start_root(context, running.emitter, style, seed, host.heading)?));
        }
        let root = running.root.as_mut().expect("the volleys have begun");
        let before = context.outputs.queues.fired;
        let goes_on = bulletml::advance_root(root, context, *host)?;
        running.fired += context.outputs.queues.fired - before;
        running.next_volley = if goes_on { context.tick + 1 } else { NEVER };
        running.root.take_if(|_| !goes_on);
        Ok(())
    }
}
