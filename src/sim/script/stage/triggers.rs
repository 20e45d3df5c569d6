//! Runs a level's triggers at the end of each tick, and the emitters that they start on the ship.

use std::mem;

use serde::{Deserialize, Serialize};

use strum::EnumCount;

use crate::level::format::PlayerEvent;
use crate::level::program::{Program, Trigger};
use crate::level::{limits, slot};
use crate::math::{NEVER, Point, Tick};
use crate::sim::script::budget::past_limit;
use crate::sim::script::context::Context;
use crate::sim::script::env::{Env, Fallible, Host};
use crate::sim::script::globals::Globals;
use crate::sim::script::{Scripts, audit, emitter};
use crate::sim::world::random::{RandomStream, Seed};
use crate::sim::world::saving::Loaded;
use crate::sim::world::{EventKind, RunningEmitter, clone_by_fields, picked_index};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Triggers {
    /// Each of the program's triggers has one, from the first tick on.
    progress: Vec<Progress>,
    /// Each event has happened so often since the triggers last ran.
    #[serde(skip)]
    happened: [u32; PlayerEvent::COUNT],
    pub emitters: Vec<ShipEmitter>,
    /// The ship was here in the last tick.
    last_position: Point,
}

clone_by_fields!(Triggers { progress, happened, emitters, last_position });

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Progress {
    runs: u32,
    /// If its condition holds, it runs in this tick or later.
    due: Tick,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShipEmitter {
    /// This trigger started it, after so many earlier runs.
    trigger: usize,
    run: u32,
    pub running: RunningEmitter,
}

impl Triggers {
    pub fn note(&mut self, event: EventKind) {
        let event = match event {
            EventKind::ShipHit => PlayerEvent::Hit,
            EventKind::Bomb => PlayerEvent::Bomb,
            EventKind::Flare => PlayerEvent::Flare,
            EventKind::UnitDestroyed { .. } => PlayerEvent::Kill,
            EventKind::Special => PlayerEvent::Special,
            _ => return,
        };
        self.happened[event as usize] += 1;
    }

    /// Runs those that are due, in the level's order. Each run sees what all earlier ones have done to the state.
    pub fn run_due(&mut self, scripts: &mut Scripts) -> Fallible {
        let count = scripts.globals.program().triggers.len();
        if count == 0 {
            return Ok(());
        }
        self.progress.resize(count, Progress::default());
        scripts.outputs.events.all.iter().for_each(|event| self.note(event.kind));
        let happened = mem::take(&mut self.happened);
        for index in 0..count {
            let Globals { setup, tick, .. } = &scripts.globals;
            let seed = Seed(setup.seed).child(Seed::TRIGGERS).child(index as u64).child((*tick).into());
            let random = &mut RandomStream::new(seed);
            let event = scripts.globals.program().triggers[index].event;
            for _ in 0..event.map_or(1, |event| happened[event as usize]) {
                self.run_if_due(index, random, &mut scripts.context())?;
                scripts.globals.settle_state(&mut scripts.outputs.effects);
            }
        }
        Ok(())
    }

    fn run_if_due(&mut self, index: usize, random: &mut RandomStream, context: &mut Context) -> Fallible {
        let trigger = &context.program().triggers[index];
        let ship = context.target;
        let progress = &mut self.progress[index];
        let run = progress.runs;
        context.budget.spend(trigger.terms, trigger)?;
        let env = &mut names(context.globals, random, run);
        if !progress.is_due(trigger, env)? {
            return Ok(());
        }
        progress.runs = run.saturating_add(1);
        context.setup.coverage.iter().for_each(|coverage| coverage.note_trigger(index));
        context.report_volley(trigger.sound, ship);
        if let Some(effects) = &trigger.effects {
            context.outputs.effects.gather(effects, env, |_, _| ship)?;
        }
        let Some(emit) = &trigger.emit else { return Ok(()) };
        if self.emitters.len() >= limits::SHIP_EMITTERS {
            return Err(past_limit(trigger, limits::SHIP_EMITTERS as u64, "emitters on the ship"));
        }
        let call = &emit.calls[picked_index(emit.calls.len(), env.optional(&emit.pick)?.unwrap_or(0.0))];
        let running = RunningEmitter::new(call, env.random.seed.child(run.into()), context.tick + 1);
        self.emitters.push(ShipEmitter { trigger: index, run, running });
        Ok(())
    }

    pub(super) fn audit(&self, program: &Program) -> Loaded {
        self.emitters.iter().try_for_each(|ShipEmitter { trigger, running, .. }| {
            audit::emitted(
                running,
                program.triggers.get(*trigger).and_then(|trigger| trigger.emit.as_ref()),
                program,
            )
        })
    }

    pub fn advance_emitters(&mut self, context: &mut Context) -> Fallible {
        let ship = ship(context.globals);
        let last_move = ship.position - mem::replace(&mut self.last_position, ship.position);
        for ShipEmitter { trigger, run, running } in &mut self.emitters {
            let trigger = &context.program().triggers[*trigger];
            let call = trigger.emit.as_ref().expect("it has started this").call_of(running.emitter);
            running.move_anchor(context.anchors, ship.position, last_move);
            emitter::advance(running, context, ship, &mut |context, random| {
                context.budget.spend(trigger.terms, trigger)?;
                names(context.globals, random, *run).arguments(&call.with)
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

fn ship(globals: &Globals) -> Host {
    Host::new(globals.target, globals.rules().firing_angle())
}

fn names<'e>(globals: &'e Globals, random: &'e mut RandomStream, run: u32) -> Env<'e> {
    let mut env = Env::new(globals, random, ship(globals), 0);
    env.scope[slot::N] = run.into();
    env.scope[slot::T] = (globals.tick - 1).into();
    env
}
