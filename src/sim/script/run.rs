//! One running emitter: its delay, its repeats, and when each volley comes.

use super::anchors::{AnchorId, Anchors};
use super::bulletml::Root;
use super::kit::Kit;
use super::volley::Volley;
use super::{Context, Env, Host, Received};
use crate::level::program::{Call, Emitter};
use crate::level::slot;
use crate::math::{NEVER, Point, Tick};
use crate::sim::Fallible;
use crate::sim::random::{Key, Stream};

#[derive(Clone, Debug)]
pub struct Run {
    /// An index into the program's emitters.
    pub emitter: usize,
    stream: Stream,
    received: Received,
    started: Tick,
    /// The next beginning of the volleys, and the next volley. Either may be [`NEVER`].
    next_repeat: Tick,
    next_volley: Tick,
    /// `None` until it has started.
    cycle: Option<Cycle>,
    /// Beginnings so far, and volleys since the last one.
    loops: u32,
    volleys_done: u32,
    volleys: Option<u32>,
    /// Bullets so far. It numbers their random streams.
    pub fired: u64,
    kit: Option<Kit>,
    /// Only for an emitter whose bullets are tied to it.
    anchor: Option<AnchorId>,
    bulletml: Option<Box<Root>>,
}

#[derive(Clone, Copy, Debug)]
struct Cycle {
    repeat: Option<Tick>,
    repeats: Option<u32>,
}

impl Run {
    /// It does nothing until the tick `start`.
    pub fn new(call: &Call, key: Key, start: Tick) -> Self {
        Self {
            emitter: call.target,
            stream: Stream::new(key),
            received: Received::default(),
            started: start,
            next_repeat: start,
            next_volley: NEVER,
            cycle: None,
            loops: 0,
            volleys_done: 0,
            volleys: None,
            fired: 0,
            kit: None,
            anchor: None,
            bulletml: None,
        }
    }

    /// The next tick in which it has something to do.
    pub fn due(&self) -> Tick {
        self.next_repeat.min(self.next_volley)
    }

    pub fn has_started(&self) -> bool {
        self.cycle.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.due() == NEVER
    }

    /// Whether its host has to tell it where it is in every tick, even once it is done.
    pub fn is_anchored(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn move_anchor(&self, anchors: &mut Anchors, position: Point) {
        if let Some(anchor) = self.anchor {
            anchors.move_to(anchor, position);
        }
    }

    /// Ends it, and with it its carriers.
    pub fn stop(&mut self, anchors: &mut Anchors) {
        (self.next_repeat, self.next_volley, self.bulletml) = (NEVER, NEVER, None);
        if let Some(anchor) = self.anchor.take() {
            anchors.end(anchor);
        }
    }

    /// Does what is due in this tick. `hand_over` evaluates the `with` table where the emitter was started.
    pub fn advance(
        &mut self,
        context: &mut Context,
        host: Host,
        mut hand_over: impl FnMut(&mut Context, &mut Stream) -> Fallible<Received>,
    ) -> Fallible {
        if self.due() > context.tick {
            return Ok(());
        }
        let emitter = &context.program.emitters[self.emitter];
        context.spend(emitter.terms + 1, emitter.origin)?;
        if !self.has_started() || self.loops > 0 && self.next_repeat <= context.tick {
            self.received = hand_over(context, &mut self.stream)?;
        }
        let mut stream = std::mem::take(&mut self.stream);
        let mut env = context.env(&mut stream, host, emitter.reads);
        env.receive(&self.received);
        env.scope[slot::T] = (context.tick - self.started).into();
        let result = self.act(context, emitter, host, &mut env);
        self.stream = stream;
        result
    }

    fn act(&mut self, context: &mut Context, emitter: &Emitter, host: Host, env: &mut Env) -> Fallible {
        let cycle = match self.cycle {
            Some(cycle) => cycle,
            None => self.start(context, emitter, host, env)?,
        };
        let tick = context.tick;
        let begins = self.next_repeat <= tick;
        if begins {
            (self.loops, self.volleys_done, self.next_volley) = (self.loops + 1, 0, tick);
            let repeat = cycle.repeat.filter(|_| cycle.repeats.is_none_or(|repeats| self.loops < repeats));
            self.next_repeat = repeat.map_or(NEVER, |repeat| tick.saturating_add(repeat));
        }
        if self.next_volley > tick {
            return Ok(());
        }
        env.scope[slot::LOOP] = (self.loops - 1).into();
        env.scope[slot::N] = self.volleys_done.into();
        match emitter.bulletml {
            Some(_) => self.run_bulletml(context, emitter, host, env, begins),
            None => self.fire_volley(context, emitter, host, env, begins),
        }
    }

    fn start(
        &mut self,
        context: &mut Context,
        emitter: &Emitter,
        host: Host,
        env: &mut Env,
    ) -> Fallible<Cycle> {
        let timing = &emitter.timing;
        if timing.needs_vars_early {
            env.define(&emitter.vars)?;
        }
        let delay = env.optional_whole(&timing.delay)?.unwrap_or(0);
        let repeat = env.optional_whole(&timing.repeat)?.map(|ticks| ticks.max(1));
        let repeats = env.optional_whole(&timing.repeats)?;
        self.next_repeat = if repeats == Some(0) { NEVER } else { context.tick.saturating_add(delay) };
        self.anchor = emitter.ties_bullets().then(|| context.scripts.anchors.add(host.position));
        Ok(*self.cycle.insert(Cycle { repeat, repeats }))
    }

    fn fire_volley(
        &mut self,
        context: &mut Context,
        emitter: &Emitter,
        host: Host,
        env: &mut Env,
        begins: bool,
    ) -> Fallible {
        let timing = &emitter.timing;
        env.define(&emitter.vars)?;
        if begins {
            self.volleys = env.optional_whole(&timing.volleys)?.or(timing.every.is_none().then_some(1));
        }
        self.next_volley = NEVER;
        if self.volleys == Some(0) {
            return Ok(());
        }
        let Self { emitter: index, anchor, kit, fired, .. } = self;
        Volley { emitter, index: *index, host, anchor: *anchor, kit, fired }.fire(context, env)?;
        self.volleys_done += 1;
        if self.volleys.is_none_or(|volleys| self.volleys_done < volleys) {
            let every = env.optional_whole(&timing.every)?.unwrap_or(1);
            self.next_volley = context.tick.saturating_add(every.max(1));
        }
        Ok(())
    }

    fn run_bulletml(
        &mut self,
        context: &mut Context,
        emitter: &Emitter,
        host: Host,
        env: &mut Env,
        begins: bool,
    ) -> Fallible {
        if begins {
            env.define(&emitter.vars)?;
            let kit = self.kit.map_or_else(|| Kit::evaluate(context, emitter, env), Ok)?;
            let key = env.dice.stream.key.child(self.loops.into());
            self.kit = Some(kit);
            self.bulletml = Some(Box::new(Root::new(context, self.emitter, kit, key, host.heading)?));
        }
        let root = self.bulletml.as_mut().expect("the volleys have begun");
        let before = context.nursery.fired;
        let goes_on = root.advance(context, host.position)?;
        self.fired += context.nursery.fired - before;
        self.next_volley = if goes_on { context.tick + 1 } else { NEVER };
        self.bulletml.take_if(|_| !goes_on);
        Ok(())
    }
}
