//! One tick of a game, as a list. `stages.rs` has what each entry does, and `field/tick.rs` the field's share.

use super::Game;
use crate::level::Error;
use crate::sim::world::Input;

impl Game {
    /// Runs one tick, which is a sixtieth of a second.
    ///
    /// A step fails if one of the level's expressions comes to something that cannot be stored, or if the level passes
    /// a limit. The game can then still be looked at, but goes no further.
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        self.decide_moves(input)?;
        self.make_moves()
    }

    /// Runs the first half of a tick, for a tool that looks at every move before [`Self::make_moves`] makes it.
    pub(crate) fn plan_moves(&mut self, input: Input) -> Result<(), Error> {
        self.decide_moves(input)?;
        self.field.steer_ahead();
        Ok(())
    }

    /// In the first half the ship acts, and the level's scripts decide how everything else will move.
    fn decide_moves(&mut self, input: Input) -> Result<(), Error> {
        self.field.begin_tick()?;
        self.control_ship(input);
        self.tell_scripts_of_buttons(input);
        self.tell_scripts_of_player();
        let scripted = self.run_timeline(input).and_then(|()| self.field.run_scripts());
        self.field.stop_on_error(scripted)
    }

    /// In the second half everything moves, and what comes of that is settled.
    pub(crate) fn make_moves(&mut self) -> Result<(), Error> {
        // Every stage sees the ship as it was before it could be hit.
        let ship = self.view().ship();
        let collider = self.field.collider([ship.position - ship.velocity, ship.position]);

        self.field.move_units();
        self.move_shots_and_items(&ship);
        let contacts = self.field.move_bullets(collider);
        self.hit_ship(&ship, &collider, contacts);
        self.hit_units(&ship);
        let ended = self.field.end_units();
        self.pay_for_units(contacts.grazes);
        self.tell_scripts_of_player();
        let settled = ended.and_then(|()| self.field.settle_state());
        self.pay_for_effects();
        self.clear_bullets_for_points(&ship);
        self.settle_outcome(&ship);
        self.field.stop_on_error(settled)
    }
}
