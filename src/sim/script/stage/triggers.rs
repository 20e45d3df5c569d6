//! Runs a level's triggers, and the emitters that they start on the ship.

use std::mem;

use strum::EnumCount;

use crate::level::format::PlayerEvent;
use crate::level::program::Trigger;
use crate::level::{limits, slot};
use crate::math::{NEVER, Point, Tick};
use crate::sim::script::budget::past_limit;
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::script::globals::Globals;
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::{Event, EventKind, RunningEmitter, picked_index};

#[derive(Clone, Debug, Default)]
pub struct Triggers {
    /// Each of the program's triggers has one, from the first tick on.
    progress: Vec<Progress>,
    /// Each event has happened so often in the last tick.
    happened: [u32; PlayerEvent::COUNT],
    pub emitters: Vec<ShipEmitter>,
    /// The ship was here in the last tick.
    last_position: Point,
}

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    runs: u32,
    /// If its condition holds, it runs in this tick or later.
    due: Tick,
}

#[derive(Clone, Debug)]
pub struct ShipEmitter {
    /// This trigger started it, after so many earlier runs.
    trigger: usize,
    run: u32,
    pub running: RunningEmitter,
}

impl Triggers {
    /// Takes the events of the tick that has ended.
    pub fn note(&mut self, events: &[Event]) {
        self.happened = Default::default();
        for event in events {
            let event = match event.kind {
                EventKind::ShipHit => PlayerEvent::Hit,
                EventKind::Bomb => PlayerEvent::Bomb,
                EventKind::Flare => PlayerEvent::Flare,
                EventKind::UnitDestroyed { .. } => PlayerEvent::Kill,
                EventKind::Special => PlayerEvent::Special,
                _ => continue,
            };
            self.happened[event as usize] += 1;
        }
    }

    pub fn advance(&mut self, context: &mut Context) -> Fallible {
        let triggers = &context.program().triggers;
        if triggers.is_empty() {
            return Ok(());
        }
        self.progress.resize(triggers.len(), Progress::default());
        let ship = Host::new(context.target, context.rules().ship.firing_angle());
        for (index, trigger) in triggers.iter().enumerate() {
            let seed =
                Seed(context.setup.seed).child(Seed::TRIGGERS).child(index as u64).child(context.tick.into());
            let random = &mut RandomStream::new(seed);
            for _ in 0..trigger.event.map_or(1, |event| self.happened[event as usize]) {
                context.budget.spend(trigger.terms, trigger)?;
                let env = &mut names(context.globals, random, ship, self.progress[index].runs);
                if self.progress[index].is_due(trigger, env)? {
                    self.run(index, env, context)?;
                }
            }
        }
        self.advance_emitters(ship, context)
    }

    fn run(&mut self, index: usize, env: &mut Env, context: &mut Context) -> Fallible {
        let trigger = &context.program().triggers[index];
        let ship = context.target;
        let run = self.progress[index].runs;
        self.progress[index].runs = run.saturating_add(1);
        context.setup.coverage.iter().for_each(|coverage| coverage.note_trigger(index));
        context.outputs.events.add_volley(trigger.sound, ship);
        if let Some(effects) = &trigger.effects {
            context.outputs.effects.gather(effects, env, |_, _| ship)?;
        }
        let Some(emit) = &trigger.emit else { return Ok(()) };
        if self.emitters.len() == limits::SHIP_EMITTERS {
            return Err(past_limit(trigger, limits::SHIP_EMITTERS as u64, "emitters on the ship"));
        }
        let call = &emit.calls[picked_index(emit.calls.len(), env.optional(&emit.pick)?.unwrap_or(0.0))];
        let running = RunningEmitter::new(call, env.random.seed.child(run.into()), context.tick);
        self.emitters.push(ShipEmitter { trigger: index, run, running });
        Ok(())
    }

    fn advance_emitters(&mut self, ship: Host, context: &mut Context) -> Fallible {
        let last_move = ship.position - mem::replace(&mut self.last_position, ship.position);
        for ShipEmitter { trigger, run, running } in &mut self.emitters {
            let trigger = &context.program().triggers[*trigger];
            let call = trigger.emit.as_ref().expect("it has started this").call_of(running.emitter);
            running.move_anchor(context.anchors, ship.position, last_move);
            emitter::advance(running, context, ship, &mut |context, random| {
                context.budget.spend(trigger.terms, trigger)?;
                names(context.globals, random, ship, *run).arguments(&call.with)
            })?;
        }
        self.emitters.retain(|emitter| emitter.running.is_needed());
        Ok(())
    }
}

impl Progress {
    fn is_due(&mut self, trigger: &Trigger, env: &mut Env) -> Fallible<bool> {
        let tick = env.globals.tick;
        let holds = env.optional(&trigger.condition)?.is_none_or(|value| value != 0.0);
        let is_due = holds && self.due <= tick;
        if !holds {
            self.due = 0;
        } else if is_due && trigger.event.is_none() {
            self.due = env.optional_whole(&trigger.every)?.map_or(NEVER, |every| tick.saturating_add(every));
        }
        Ok(is_due)
    }
}

fn names<'e>(globals: &'e Globals, random: &'e mut RandomStream, ship: Host, run: u32) -> Env<'e> {
    let mut env = Env::new(globals, random, ship, 0);
    env.scope[slot::N] = run.into();
    env
}
