//! Starts a run from a wave or phase with all that began earlier and would still be running.

use super::Game;
use crate::level::Level;
use crate::math::{Fixed, Point};
use crate::sim::script::stage::Timeline;
use crate::sim::systems::clearing::{self, Area};
use crate::sim::systems::defeat;
use crate::sim::world::{Input, Setup, Unit};

/// A wave starts with no bullet, laser or unit this near to the ship, which had no chance to dodge it.
const CLEARANCE: Fixed = Fixed::new(40.0);

impl Game {
    /// Plays up to the setup's section with a ghost that stands still. It is `None` if nothing is left of that.
    pub(super) fn after_lead_in(level: &Level, setup: &Setup) -> Option<Self> {
        let wants_one = level.rules().corrections.sections_have_a_lead_in && !setup.skips_lead_in;
        let section = level.program().sections.get(setup.section.filter(|_| wants_one)?)?;
        let mut game = Self::empty(level, Setup { is_ghost: true, ..setup.clone() });
        let new_player = game.player;
        game.timeline = Timeline::with_lead_in();
        while game.timeline.is_leading_in() && game.step(Input::default()).is_ok() {}

        let ship = game.view().ship().position;
        let around_ship = Area::Around(ship, CLEARANCE);
        let area = if section.phase.is_some() { Area::WholeField } else { around_ship };
        let Self { bullets, world, events, scripts, requests, .. } = &mut game;
        clearing::clear(area, bullets, world, events);
        clearing::clear_beams_near(ship, CLEARANCE, bullets, world);
        let is_near = |unit: &Unit, position: Point| {
            !(position - ship).is_outside(Point::ZERO, unit.hitbox + CLEARANCE)
        };
        defeat::clear_units(is_near, world.query(), &mut scripts.anchors, &mut requests.commands, events);
        world.apply(&mut requests.commands);
        events.clear();
        (game.setup, game.player, game.lead_in_ticks) = (setup.clone(), new_player, game.tick);
        (game.timeline.section, game.scripts.has_aimed) = (None, false);
        let is_over = game.timeline.is_idle(&mut game.world.query::<&Unit>(), &game.bullets.pools);
        (game.failure.is_some() || !is_over).then_some(game)
    }
}
