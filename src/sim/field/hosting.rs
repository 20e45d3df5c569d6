//! What a host program, which has its own player and enemies, does to a field between ticks.

use std::ops::RangeBounds;

use super::Field;
use crate::level::program::Program;
use crate::level::{Error, limits};
use crate::math::{Fixed, Point};
use crate::sim::script::stage::hosted::HostedEmitters;
use crate::sim::systems::clearing::{self, Area};
use crate::sim::systems::editing::{self, Edit};
use crate::sim::systems::unit_ends;
use crate::sim::world::Unit;
use crate::sim::world::bullets::ShownBullet;
use crate::sim::world::components::Tag;

impl Field {
    pub fn hosted(&self) -> &HostedEmitters {
        &self.timeline.hosted
    }

    pub fn hosted_mut(&mut self) -> &mut HostedEmitters {
        &mut self.timeline.hosted
    }

    pub fn stop_hosted(&mut self, id: u64) {
        self.timeline.hosted.stop(id, &self.scripts.anchors);
    }

    /// Fails if the last tick has stopped any of the host's emitters, which leaves the field able to go on.
    pub(super) fn report_stopped_emitters(&mut self) -> Result<(), Error> {
        let mut problems = std::mem::take(&mut self.timeline.hosted.failures);
        problems.dedup();
        let errors =
            Vec::from_iter(problems.iter().take(limits::ERRORS).map(|problem| self.level().explain(problem)));
        if errors.is_empty() {
            return Ok(());
        }
        let note = "that emitter has been stopped, and the field can go on; look at the values that it was handed too";
        Err(Error::joined(&errors).with_note(format_args!("in tick {}, {note}", self.tick())))
    }

    pub fn set_target(&mut self, target: Point) {
        self.scripts.globals.target = target;
    }

    pub fn set_own_target(&mut self, tag: Tag, target: Option<Point>) {
        let all = &mut self.scripts.globals.own_targets;
        match (all.binary_search_by_key(&tag, |own| own.0), target) {
            (Ok(index), Some(target)) => all[index].1 = target,
            (Ok(index), None) => _ = all.remove(index),
            (Err(index), Some(target)) => all.insert(index, (tag, target)),
            (Err(_), None) => {}
        }
    }

    /// `index` is that of a name of the program's state. It fails if the bounds of that could not be worked out.
    pub fn set_state(&mut self, index: usize, value: f64) -> Result<(), Error> {
        let refreshed = self.scripts.globals.refresh_constants();
        self.stop_on_error(refreshed).map(|()| self.scripts.globals.set_state(index, value))
    }

    #[inline]
    pub fn edit(&mut self, mut decide: impl FnMut(&Program, ShownBullet) -> Edit) {
        let globals = &self.scripts.globals;
        let program = globals.program();
        editing::edit_all(&mut self.bullets, &self.world, globals.tick, |bullet| decide(program, bullet));
    }

    /// `decide` is also given the index of a circle.
    #[inline]
    pub fn edit_touching(
        &mut self,
        circles: impl Iterator<Item = (Point, Fixed)>,
        tags: impl RangeBounds<Tag>,
        mut decide: impl FnMut(&Program, usize, ShownBullet) -> Edit,
    ) {
        let Self { world, bullets, spent, scripts, .. } = self;
        let program = scripts.globals.program();
        self.circles.refill(circles, bullets);
        self.circles.edit_touching(bullets, spent, world, scripts.globals.tick, tags, |circle, bullet| {
            decide(program, circle, bullet)
        });
    }

    /// Clears each bullet and laser that has touched the circle in the last tick.
    pub fn clear_circle(&mut self, center: Point, radius: Fixed) {
        clearing::clear_circle(center, radius, &mut self.bullets, &self.world);
        self.spent.remove_touching(center, radius);
        clearing::clear_beams_near(center, radius, true, &mut self.bullets, &self.world);
    }

    /// Clears every bullet, laser and unit.
    pub fn clear_all(&mut self) {
        self.clear_bullets(Area::WholeField);
        self.spent.clear();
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
