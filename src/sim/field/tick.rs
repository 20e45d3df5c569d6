//! One tick of a field, in two halves: scripts decide how everything will move, and then everything moves.

use std::mem;

use super::Field;
use crate::level::Error;
use crate::math::Point;
use crate::sim::script::stage::{self, UnitScript, currents, fired_units, mounts, standalone, units};
use crate::sim::script::{Fallible, Globals, bulletml};
use crate::sim::systems::bullet_pass::{self, Move, Output};
use crate::sim::systems::collision::{Contacts, ShipCollider};
use crate::sim::systems::steering::Surroundings;
use crate::sim::systems::strikes::{self, Strikes};
use crate::sim::systems::water::{self, sources};
use crate::sim::systems::{combat, harmless, lasers, layers, reaction_pass, script_pass, shields, unit_ends};
use crate::sim::world::Unit;
use crate::sim::world::components::Position;

impl Field {
    /// Runs one tick of a field that has no game round it.
    pub fn step(&mut self) -> Result<(), Error> {
        self.begin_tick()?;
        let scripted = self.run_scripts();
        self.stop_on_error(scripted)?;
        self.move_units();
        self.move_bullets(self.collider([self.scripts.globals.target; 2]));
        let ended = self.end_units();
        self.world.apply(&mut self.requests.commands);
        let settled = ended.and_then(|()| self.settle_state());
        // There is no player to take these.
        self.scripts.outputs.effects.earnings = Default::default();
        self.stop_on_error(settled)?;
        self.report_stopped_emitters()
    }

    pub(in crate::sim) fn begin_tick(&mut self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        self.forget_idle_emitters();
        self.scripts.globals.tick += 1;

        self.scripts.outputs.events.clear();
        self.scripts.budget.begin_tick(&self.bullets, &self.world);
        let refreshed = self.scripts.globals.refresh_constants();
        self.stop_on_error(refreshed)
    }

    pub(in crate::sim) fn run_scripts(&mut self) -> Fallible {
        if stage::harmless::evaluate(&mut self.scripts)? {
            harmless::mark(&mut self.bullets, &self.world, &self.scripts.globals);
        }
        self.run_stage_scripts()?;
        self.move_water()?;
        self.run_bullet_scripts()
    }

    /// Runs the currents, the units, and the emitters that no bullet carries.
    fn run_stage_scripts(&mut self) -> Fallible {
        let Self { world, bullets, timeline, .. } = self;
        let context = &mut self.scripts.context();

        currents::evaluate(&mut self.currents, world.query(), bullets, context)?;
        units::advance(world.query(), context)?;
        mounts::advance_remains(timeline, context)?;
        standalone::advance(timeline, context)?;
        timeline.hosted.advance(context)?;
        timeline.triggers.advance_emitters(context)
    }

    fn move_water(&mut self) -> Fallible {
        let Self { world, bullets, scripts, currents, solver, .. } = self;
        let context = &mut scripts.context();
        let program = context.program();
        let Some((keys, sea)) = program.water.as_ref().zip(context.globals.water.as_ref()) else {
            return Ok(());
        };
        solver.sources.clear();
        sources::of_currents(currents, &mut solver.sources);
        sources::of_units(world.query(), &mut solver.sources);
        sources::of_bursts(&sea.bursts, &mut solver.sources);
        sources::of_ship(world.query(), world.query(), context.rules(), context.tick, &mut solver.sources);
        let (flow, fade) =
            stage::water::evaluate(keys, sources::settle(&mut solver.sources, sea.grid), context)?;
        let reads_density = program.reads_density;
        let is_empty =
            bullets.floating() == 0 && !context.outputs.queues.iter().any(|queue| queue.pool.has().floats);
        let sea = scripts.globals.water.as_mut().expect("it has just been read");
        sea.flow = flow;
        // A stage that has one crowd in the water pays for it only while that crowd is there.
        if is_empty {
            sea.come_to_rest();
        } else {
            water::advance(sea, solver, fade);
        }
        if reads_density {
            water::density::count(sea, bullets, world);
        }
        Ok(())
    }

    fn run_bullet_scripts(&mut self) -> Fallible {
        let Self { world, bullets, timeline, jobs, requests, .. } = self;
        let context = &mut self.scripts.context();
        let program = context.program();
        reaction_pass::run(bullets, world, jobs, context)?;
        context.anchors.show_to_followers(&mut self.anchors_seen);
        fired_units::follow(world.query(), &self.anchors_seen);
        let around =
            Surroundings { globals: context.globals, anchors: &self.anchors_seen, currents: &self.currents };
        script_pass::run(bullets, world, jobs, around, context)?;
        let live_units = world.query::<&Unit>().iter().len();
        fired_units::spawn(timeline, live_units, context, &mut requests.commands)?;
        world.apply(&mut requests.commands);

        shields::mark(world.query(), program, &mut requests.shielded);
        layers::relayer(bullets, world, &mut self.relayered, program);
        bullets.compact(world);
        if program.is_bare_bulletml {
            self.scripts.globals.had_threads =
                bulletml::any_is_running(bullets, world, &context.outputs.queues);
        }
        Ok(())
    }

    /// Stops the field for good if a script has failed.
    pub(in crate::sim) fn stop_on_error(&mut self, result: Fallible) -> Result<(), Error> {
        let Err(mut problem) = result else { return Ok(()) };
        self.world.apply(&mut self.requests.commands);
        let when = match self.timeline.is_leading_in() {
            true => "before the chosen wave or phase".into(),
            false => format!("in tick {}", self.tick()),
        };
        problem.message = format!("{when}, {}", problem.message).into();
        Err(self.failure.insert(self.level().explain(&problem)).clone())
    }

    /// Gives every bullet its velocity now. Otherwise those with no script get theirs as they move, which is quicker.
    pub(in crate::sim) fn steer_ahead(&mut self) {
        let Self { scripts, currents, .. } = self;
        let around = Surroundings { globals: &scripts.globals, anchors: &self.anchors_seen, currents };
        bullet_pass::steer_ahead(&mut self.bullets, &self.world, around);
        self.is_steered = true;
    }

    /// Returns a ship that takes this path in this tick.
    pub(in crate::sim) fn collider(&self, path: [Point; 2]) -> ShipCollider {
        ShipCollider::new(self.level().rules(), self.scripts.globals.tick, path)
    }

    pub(in crate::sim) fn move_units(&mut self) {
        combat::move_units(self.world.query(), self.scripts.globals.tick);
    }

    /// Moves the lasers and the bullets, and returns what has met the ship. The units and the shots must have moved.
    pub(in crate::sim) fn move_bullets(&mut self, ship: ShipCollider) -> Contacts {
        let Self { world, bullets, scripts, currents, requests, .. } = self;
        let searches = strikes::searches(bullets, |pool| pool.has().damage);
        combat::list_targets(world.query(), &scripts.globals.level, searches, &mut requests.units);
        let strikes = Strikes { tick: ship.tick, units: &requests.units, shots: &requests.shots };
        let around = Surroundings { globals: &scripts.globals, anchors: &self.anchors_seen, currents };
        let steering = (!mem::take(&mut self.is_steered)).then_some(around);
        let half_field = scripts.globals.program().half_field;
        let tick = Move { ship, strikes, half_field, queues: &scripts.outputs.queues, steering };
        let output = match scripts.globals.setup.is_hosted {
            true => Output::Spent(&mut self.spent),
            false => self.instances.as_mut().map_or(Output::None, Output::Instances),
        };

        let mut contacts = lasers::advance(bullets, world, &ship, strikes);
        contacts += bullet_pass::run(bullets, world, tick, output);
        scripts.outputs.queues.clear();
        strikes::blow_craters(bullets, world, requests);
        combat::hit_with_bullets(world.query(), requests, ship.tick, &mut scripts.outputs.events);
        contacts
    }

    pub(in crate::sim) fn end_units(&mut self) -> Fallible {
        let Globals { level, tick, water, .. } = &mut self.scripts.globals;
        if let Some(water) = water {
            unit_ends::burst(self.world.query(), *tick, &mut water.bursts);
        }
        let Self { world, timeline, requests, .. } = self;
        unit_ends::end_units(
            world.query(),
            level,
            *tick,
            &self.scripts.anchors,
            &mut timeline.remains,
            requests,
        );

        for ended in requests.ended_units.unordered().filter(|ended| ended.end.is_defeat()) {
            let mut query = world.query_one::<(&Unit, &mut UnitScript, &Position)>(ended.entity);
            let (unit, script, position) = query.get().expect("it is still in the world");
            units::run_defeat_effects(unit, script, position.0, &mut self.scripts.context())?;
        }
        Ok(())
    }

    /// Makes the changes to the state that this tick has asked for, and then lets the triggers answer them.
    pub(in crate::sim) fn settle_state(&mut self) -> Fallible {
        self.scripts.globals.settle_state(&mut self.scripts.outputs.effects);
        self.timeline.triggers.run_due(&mut self.scripts)
    }
}
