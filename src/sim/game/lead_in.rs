//! Starts a run from a wave or phase with all that began earlier and would still be running.

use super::Game;
use crate::level::Level;
use crate::math::{Fixed, Point};
use crate::sim::script::stage::Timeline;
use crate::sim::systems::clearing::{self, Area};
use crate::sim::world::{Input, Setup, Unit};

/// A wave starts with no bullet, laser or unit this near to the ship, which had no chance to dodge it.
/// One that has an entry in Practice starts, as a phase does, with no bullet at all.
const CLEARANCE: Fixed = Fixed::new(40.0);

impl Game {
    /// Plays up to the setup's section with a ghost that stands still. It is `None` if nothing is left of that.
    pub(super) fn after_lead_in(level: &Level, setup: &Setup) -> Option<Self> {
        let wants_one = level.rules().corrections.sections_have_a_lead_in && !setup.skips_lead_in;
        let section = level.program().sections.get(setup.section.filter(|_| wants_one)?)?;
        let mut game = Self::empty(level, Setup { is_ghost: true, ..setup.clone() });
        let new_player = game.player;
        game.field.timeline = Timeline::with_lead_in();
        while game.field.timeline.is_leading_in() && game.step(Input::default()).is_ok() {}

        let ship = game.view().ship().position;
        let field = &mut game.field;
        field.clear_bullets(if section.phase.is_some() || section.is_practised {
            Area::WholeField
        } else {
            Area::Around(ship, CLEARANCE)
        });
        clearing::clear_beams_near(ship, CLEARANCE, false, &mut field.bullets, &field.world);
        field.clear_units(|unit, position| {
            !(position - ship).is_outside(Point::ZERO, unit.hitbox + CLEARANCE)
        });
        field.scripts.outputs.events.clear();
        field.scripts.globals.setup = setup.clone();
        field.scripts.globals.has_aimed.set(false);
        field.lead_in_ticks = field.scripts.globals.tick;
        field.timeline.section = None;
        game.player = new_player;
        let is_over = field.timeline.is_idle(&mut field.world.query::<&Unit>(), &field.bullets);
        (field.failure.is_some() || !is_over).then_some(game)
    }
}
