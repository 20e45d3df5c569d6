//! Runs the emitters that a host program starts, moves and stops.

use serde::{Deserialize, Serialize};

use crate::level::Problem;
use crate::level::program::{Call, Program};
use crate::math::{Point, Tick};
use crate::sim::script::context::Context;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::script::{audit, emitter};
use crate::sim::world::components::Tag;
use crate::sim::world::random::Seed;
use crate::sim::world::saving::{Loaded, require};
use crate::sim::world::{Anchors, Arguments, RunningEmitter, clone_by_fields};

/// No spawn has this number, so no hosted emitter shares a spawn's random numbers.
const SEED_BRANCH: u64 = u64::MAX;
/// An id has a serial number in so many low bits, and the field's mark in the rest.
const SERIAL_BITS: u32 = 40;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct HostedEmitters {
    /// In the order of their ids.
    all: Vec<HostedEmitter>,
    last_id: u64,
    /// These problems have each stopped an emitter in this tick.
    #[serde(skip)]
    pub failures: Vec<Problem>,
}

clone_by_fields!(HostedEmitters { all, last_id, failures });

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HostedEmitter {
    id: u64,
    pub position: Point,
    pub heading: f64,
    pub tag: Tag,
    /// Where it was in the last tick.
    previous: Point,
    arguments: Arguments,
    pub running: RunningEmitter,
}

impl HostedEmitter {
    /// Unlike the id, this is the same in any field that has had the same calls.
    pub fn serial(&self) -> u64 {
        self.id % (1 << SERIAL_BITS)
    }

    /// The value holds from its next volley on.
    pub fn set_argument(&mut self, index: usize, value: f64) {
        self.arguments[index] = value;
        self.running.arguments[index] = value;
        self.running.style = None;
    }

    pub fn arguments(&self) -> &Arguments {
        &self.arguments
    }
}

impl HostedEmitters {
    /// The low bits of `mark` tell this field's ids from those of others. It decides nothing in a run.
    pub fn marked(mark: u64) -> Self {
        Self { last_id: mark << SERIAL_BITS, ..Self::default() }
    }

    /// `emitter` is an index into the program's. It first acts in `tick`. Returns its id.
    pub fn start(&mut self, emitter: usize, with: &[f64], position: Point, seed: u64, tick: Tick) -> u64 {
        self.last_id += 1;
        let call = Call { target: emitter, with: Vec::new() };
        let seed = Seed(seed).child(SEED_BRANCH).child(self.last_id % (1 << SERIAL_BITS));
        self.all.push(HostedEmitter {
            id: self.last_id,
            position,
            heading: 180.0,
            tag: 0,
            previous: position,
            arguments: std::array::from_fn(|index| with.get(index).copied().unwrap_or(f64::NAN)),
            running: RunningEmitter::new(&call, seed, tick),
        });
        self.last_id
    }

    /// Ids rise by at least 1 from each to the next, which leaves little to search unless many have ended.
    fn index_of(&self, id: u64) -> Option<usize> {
        let count = self.all.len() as u64;
        let first = (count.checked_sub(1)?).saturating_sub(self.all.last()?.id.checked_sub(id)?) as usize;
        let end = count.min(id.checked_sub(self.all[0].id)? + 1) as usize;
        self.all
            .get(first..end)?
            .binary_search_by_key(&id, |hosted| hosted.id)
            .ok()
            .map(|index| first + index)
    }

    pub fn get(&self, id: u64) -> Option<&HostedEmitter> {
        self.index_of(id).map(|index| &self.all[index])
    }

    pub fn get_mut(&mut self, id: u64) -> Option<&mut HostedEmitter> {
        self.index_of(id).map(|index| &mut self.all[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = &HostedEmitter> {
        self.all.iter()
    }

    pub(super) fn running_mut(&mut self) -> impl Iterator<Item = &mut RunningEmitter> {
        self.all.iter_mut().map(|hosted| &mut hosted.running)
    }

    pub fn stop(&mut self, id: u64, anchors: &Anchors) {
        self.get_mut(id).into_iter().for_each(|hosted| hosted.running.stop(anchors));
    }

    /// An emitter whose keys come to a bad value stops alone, since that may be one that the host has handed it.
    pub fn advance(&mut self, context: &mut Context) -> Fallible {
        let mut has_ended = false;
        for HostedEmitter { position, heading, tag, previous, arguments, running, .. } in &mut self.all {
            let last_move = *position - std::mem::replace(previous, *position);
            running.move_anchor(context.anchors, *position, last_move);
            let host = Host { tag: *tag, ..Host::new(*position, *heading) };
            if let Err(problem) = emitter::advance(running, context, host, &mut |_, _| Ok(*arguments)) {
                let program = context.program();
                if context.budget.is_spent(program.origin(program.emitters[running.emitter].origin)) {
                    return Err(problem);
                }
                running.stop(context.anchors);
                self.failures.push(*problem);
            }
            has_ended |= !running.is_needed();
        }
        if has_ended {
            self.all.retain(|hosted| hosted.running.is_needed());
            self.all.shrink_to(4 * self.all.len() + 256);
        }
        Ok(())
    }

    pub(super) fn audit(&self, program: &Program) -> Loaded {
        let ids = self.all.iter().map(|hosted| hosted.id);
        let has_room = self.last_id % (1 << SERIAL_BITS) < 1 << (SERIAL_BITS - 1);
        require(
            has_room && ids.clone().is_sorted_by(|a, b| a < b) && ids.max() <= Some(self.last_id),
            "an emitter",
        )?;
        self.all.iter().try_for_each(|hosted| audit::emitter(&hosted.running, program))
    }
}
