//! What a host program, which has its own player and enemies, does to a game between ticks.

use super::Game;
use crate::math::{Fixed, Point};
use crate::sim::script::stage::hosted::HostedEmitters;
use crate::sim::systems::clearing::{self, Area};
use crate::sim::systems::defeat;

impl Game {
    pub(crate) fn hosted(&self) -> &HostedEmitters {
        &self.timeline.hosted
    }

    pub(crate) fn hosted_mut(&mut self) -> &mut HostedEmitters {
        &mut self.timeline.hosted
    }

    pub(crate) fn stop_hosted(&mut self, serial: u64) {
        self.timeline.hosted.stop(serial, &mut self.scripts.anchors);
    }

    /// Clears each bullet and laser whose hitbox touches the circle.
    pub(crate) fn clear_circle(&mut self, center: Point, radius: Fixed) {
        self.clear_bullets(Area::Touching(center, radius));
        clearing::clear_beams_near(center, radius, &mut self.bullets, &self.world);
    }

    /// Clears every bullet, laser and unit.
    pub(crate) fn clear_field(&mut self) {
        self.clear_bullets(Area::WholeField);
        let Self { world, scripts, requests, events, .. } = self;
        defeat::clear_units(|_, _| true, world.query(), &mut scripts.anchors, &mut requests.commands, events);
        world.apply(&mut requests.commands);
    }

    fn clear_bullets(&mut self, area: Area) {
        clearing::clear(area, &mut self.bullets, &self.world, &mut self.events);
    }
}
