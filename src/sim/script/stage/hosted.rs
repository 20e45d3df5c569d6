//! Runs the emitters that a host program starts, moves and stops.

use crate::level::program::Call;
use crate::math::{Point, Tick};
use crate::sim::script::context::Context;
use crate::sim::script::emitter;
use crate::sim::script::env::{Fallible, Host};
use crate::sim::world::Anchors;
use crate::sim::world::Arguments;
use crate::sim::world::RunningEmitter;
use crate::sim::world::random::Seed;

/// No spawn has this number, so no hosted emitter shares a spawn's random numbers.
const SEED_BRANCH: u64 = u64::MAX;

#[derive(Clone, Debug, Default)]
pub struct HostedEmitters {
    /// In the order of their serial numbers.
    all: Vec<HostedEmitter>,
    started: u64,
}

#[derive(Clone, Debug)]
pub struct HostedEmitter {
    serial: u64,
    pub position: Point,
    pub heading: f64,
    /// Where it was in the last tick.
    previous: Point,
    arguments: Arguments,
    running: RunningEmitter,
}

impl HostedEmitters {
    /// `emitter` is an index into the program's. It first acts in `tick`. Returns its serial number.
    pub fn start(&mut self, emitter: usize, with: &[f64], position: Point, seed: u64, tick: Tick) -> u64 {
        self.started += 1;
        let call = Call { target: emitter, with: Vec::new() };
        let serial = self.started;
        let running = RunningEmitter::new(&call, Seed(seed).child(SEED_BRANCH).child(serial), tick);
        let arguments = std::array::from_fn(|index| with.get(index).copied().unwrap_or(f64::NAN));
        self.all.push(HostedEmitter {
            serial,
            position,
            heading: 180.0,
            previous: position,
            arguments,
            running,
        });
        serial
    }

    fn index_of(&self, serial: u64) -> Option<usize> {
        self.all.binary_search_by_key(&serial, |hosted| hosted.serial).ok()
    }

    pub fn get_mut(&mut self, serial: u64) -> Option<&mut HostedEmitter> {
        self.index_of(serial).map(|index| &mut self.all[index])
    }

    pub fn is_firing(&self, serial: u64) -> bool {
        self.index_of(serial).is_some_and(|index| !self.all[index].running.is_done())
    }

    pub fn stop(&mut self, serial: u64, anchors: &Anchors) {
        self.get_mut(serial).into_iter().for_each(|hosted| hosted.running.stop(anchors));
    }

    pub fn advance(&mut self, context: &mut Context) -> Fallible {
        for HostedEmitter { position, heading, previous, arguments, running, .. } in &mut self.all {
            let last_move = *position - std::mem::replace(previous, *position);
            running.move_anchor(context.anchors, *position, last_move);
            emitter::advance(running, context, Host::new(*position, *heading), &mut |_, _| Ok(*arguments))?;
        }
        self.all.retain(|hosted| hosted.running.is_needed());
        Ok(())
    }
}
