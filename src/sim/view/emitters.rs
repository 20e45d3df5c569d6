//! The emitters that are running.

use super::View;
use crate::level::program::OriginId;
use crate::sim::script::stage::UnitScript;
use crate::sim::world::RunningEmitter;
use crate::sim::world::Unit;
use crate::sim::world::scripts::Riders;

/// An emitter that has started and has more to fire.
#[derive(Clone, Copy, Debug)]
pub struct EmitterView {
    pub origin: OriginId,
    pub fired: u64,
    /// The serial number of the unit that carries it.
    pub unit: Option<u64>,
    /// The origin of the bullet that carries it.
    pub bullet: Option<OriginId>,
}

impl View<'_> {
    pub fn emitters(self) -> Vec<EmitterView> {
        let mut views = Vec::new();
        let mut add = |running: &RunningEmitter, unit, bullet| {
            if running.has_started() && !running.is_done() {
                let origin = self.level.program().emitters[running.emitter].origin;
                views.push(EmitterView { origin, fired: running.fired, unit, bullet });
            }
        };
        self.timeline.standalone.iter().for_each(|standalone| add(&standalone.emitter, None, None));
        self.timeline.triggers.emitters.iter().for_each(|on_ship| add(&on_ship.running, None, None));
        for (unit, script) in &mut self.world.query::<(&Unit, &UnitScript)>() {
            script.routine.emitters.iter().for_each(|each| add(&each.running, Some(unit.serial), None));
        }
        let left_behind = self.timeline.remains.iter().flat_map(|remains| &remains.routine().emitters);
        left_behind.for_each(|each| add(&each.running, None, None));
        for pool in self.pools().filter(|pool| pool.id.has().riders) {
            let riders = pool.column::<Riders>(self.world);
            for (row, bullet) in pool.bullets(self.world) {
                riders[row].iter().for_each(|rider| add(&rider.emitter, None, Some(bullet.collider.origin)));
            }
        }
        views
    }
}
