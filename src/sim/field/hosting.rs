//! What a host program, which has its own player and enemies, does to a field between ticks.

use super::Field;
use crate::math::{Fixed, Point};
use crate::sim::script::stage::hosted::HostedEmitters;
use crate::sim::systems::clearing::{self, Area};
use crate::sim::systems::unit_ends;
use crate::sim::world::Unit;

impl Field {
    pub fn hosted(&self) -> &HostedEmitters {
        &self.timeline.hosted
    }

    pub fn hosted_mut(&mut self) -> &mut HostedEmitters {
        &mut self.timeline.hosted
    }

    pub fn stop_hosted(&mut self, serial: u64) {
        self.timeline.hosted.stop(serial, &self.scripts.anchors);
    }

    pub fn set_target(&mut self, target: Point) {
        self.scripts.globals.target = target;
    }

    /// Clears each bullet and laser whose hitbox touches the circle.
    pub fn clear_circle(&mut self, center: Point, radius: Fixed) {
        self.clear_bullets(Area::Touching(center, radius));
        clearing::clear_beams_near(center, radius, &mut self.bullets, &self.world);
    }

    /// Clears every bullet, laser and unit.
    pub fn clear_all(&mut self) {
        self.clear_bullets(Area::WholeField);
        self.clear_units(|_, _| true);
    }

    /// Returns how many there were.
    pub(in crate::sim) fn clear_bullets(&mut self, area: Area) -> u64 {
        clearing::clear(area, &mut self.bullets, &self.world, &mut self.scripts.outputs.events)
    }

    /// `is_cleared` is given each unit and its position.
    pub(in crate::sim) fn clear_units(&mut self, is_cleared: impl Fn(&Unit, Point) -> bool) {
        let Self { world, scripts, requests, .. } = self;
        let events = &mut scripts.outputs.events;
        unit_ends::clear_units(is_cleared, world.query(), &scripts.anchors, &mut requests.commands, events);
        world.apply(&mut requests.commands);
    }
}
