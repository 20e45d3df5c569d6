//! Which of a level's bullets fly the same wherever a ship stands that does not fire.
//!
//! Something *sees* the ship if it reads where that is, or is started by something that does. In doubt it is taken to.

use super::{BodyId, Current, Emit, Emitter, Kind, Program, Routine, Spawn, Volley};
use crate::level::expr::Formula;
use crate::level::format::BulletEvent;
use crate::level::slot;

fn sees<'f>(formulas: impl IntoIterator<Item = &'f Formula>) -> bool {
    formulas.into_iter().any(|formula| formula.reads & slot::PLAYER != 0)
}

#[derive(Clone, Copy)]
enum Actor {
    Emitter(usize),
    Body(BodyId),
}

impl Program {
    /// Says for each origin whether its bullets neither see the ship nor start anything, and so can be left out of a run
    /// without changing the rest.
    pub fn blind_origins(&self) -> Vec<bool> {
        if self.is_interwoven() {
            return vec![false; self.origins.len()];
        }
        let mut seeing_emitters = vec![false; self.emitters.len()];
        let mut seeing_bodies = Vec::new();
        let mut found = self.first_to_see();
        while let Some(actor) = found.pop() {
            match actor {
                Actor::Emitter(index) if !std::mem::replace(&mut seeing_emitters[index], true) => {
                    found.extend(self.volley_of(&self.emitters[index]).into_iter().flat_map(started_by));
                }
                Actor::Body(body) if !seeing_bodies.contains(&body) => {
                    seeing_bodies.push(body);
                    let mounts = self.routines(body).flat_map(|routine| &routine.mounts);
                    found.extend(mounts.map(|mount| Actor::Emitter(mount.call.target)));
                }
                _ => {}
            }
        }
        // How long the level waits for a unit, or for a phase, moves all that comes after it.
        let holds = |spawn: &Spawn| {
            spawn.kind == Kind::Unit && spawn.holds_timeline && seeing_bodies.contains(&spawn.body())
        };
        let mut timeouts = self.bosses.iter().flat_map(|boss| &boss.phases).map(|phase| &phase.timeout);
        let phases = self.bosses.iter().flat_map(|boss| &boss.phases);
        let conditions =
            phases.map(|phase| &phase.condition).chain(self.spawns.iter().map(|spawn| &spawn.condition));
        let is_timeline_blind = !self.spawns.iter().any(holds)
            && !sees(conditions.flatten())
            && timeouts.all(|timeout| timeout.reads == 0);

        let mut blind = vec![false; self.origins.len()];
        for (emitter, sees) in self.emitters.iter().zip(seeing_emitters) {
            let starts_nothing =
                self.volley_of(emitter).is_some_and(|volley| started_by(volley).next().is_none());
            blind[usize::from(emitter.origin)] = is_timeline_blind && starts_nothing && !sees;
        }
        blind
    }

    /// Lists all that reads where the ship is, or is placed by a spawn that does.
    fn first_to_see(&self) -> Vec<Actor> {
        let emitters = (0..self.emitters.len()).filter(|&index| self.emitter_sees(&self.emitters[index]));
        let bodies = (0..self.units.len()).map(BodyId::Unit).chain((0..self.bosses.len()).map(BodyId::Boss));
        let bodies = bodies.filter(|&body| self.body(body).reads & slot::PLAYER != 0);
        let spawns = self
            .spawns
            .iter()
            .filter(|spawn| sees(spawn.call.with.iter().map(|name| &name.value).chain(&spawn.position)));
        let spawned = spawns.filter_map(|spawn| match spawn.kind {
            Kind::Emitter => Some(Actor::Emitter(spawn.call.target)),
            Kind::Unit | Kind::Boss => Some(Actor::Body(spawn.body())),
            Kind::Scene => None,
        });
        emitters.map(Actor::Emitter).chain(bodies.map(Actor::Body)).chain(spawned).collect()
    }

    fn emitter_sees(&self, emitter: &Emitter) -> bool {
        let Some(volley) = self.volley_of(emitter) else { return true };
        let reads = volley.steps.iter().fold(emitter.reads, |all, step| all | step.reads);
        let homes = volley.needs.sets_homing
            || volley.behavior.as_ref().is_some_and(|behavior| behavior.keys.homing.is_some());
        let felt = volley
            .steps
            .iter()
            .filter_map(|step| step.currents)
            .fold(volley.currents, |all, more| all | more);
        let current_sees = |(index, current): (usize, &Current)| {
            let Current { is_carried, center, radius, pull, swirl, flow, .. } = current;
            felt >> index & 1 == 1
                && (*is_carried || sees([pull, swirl].into_iter().chain(center).chain(radius).chain(flow)))
        };
        reads & slot::PLAYER != 0
            || self.water.is_some() && volley.may_float()
            || homes
            || volley
                .steps
                .iter()
                .any(|step| matches!(step.event(), Some(BulletEvent::Graze | BulletEvent::Touch)))
            || self.harmless_rules.iter().any(|rule| rule.origin == emitter.origin && sees([&rule.condition]))
            || self.currents.iter().enumerate().any(current_sees)
    }

    fn routines(&self, body: BodyId) -> Box<dyn Iterator<Item = &Routine> + '_> {
        match body {
            BodyId::Unit(index) => Box::new(std::iter::once(&self.units[index].routine)),
            BodyId::Boss(index) => Box::new(self.bosses[index].phases.iter().map(|phase| &phase.routine)),
        }
    }
}

fn started_by(volley: &Volley) -> impl Iterator<Item = Actor> {
    let emitters =
        volley.steps.iter().flat_map(|step| &step.emit).flat_map(Emit::emitters).map(Actor::Emitter);
    emitters.chain(volley.unit.iter().map(|call| Actor::Body(BodyId::Unit(call.target))))
}
