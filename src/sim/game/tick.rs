//! One tick: the order in which scripts and systems change a game.

use std::sync::atomic::AtomicBool;

use super::Game;
use crate::level::Error;
use crate::math::Point;
use crate::sim::script::stage::{bosses, currents, fired_units, mounts, spawn_due, standalone, units};
use crate::sim::script::{Context, Fallible, Inputs, wake_bullets};
use crate::sim::systems::clearing::{self, Area};
use crate::sim::systems::collision::ShipCollider;
use crate::sim::systems::{
    bullet_pass, combat, defeat, glow, lasers, layers, outcome, pickups, reaction_pass, scoring, shields,
    ship, shots, steering_pass,
};
use crate::sim::view::Moving;
use crate::sim::world::bullets::Bullets;
use crate::sim::world::{EventKind, Grid, Input, Ship, Status, Unit, single};

impl Game {
    /// Runs one tick, which is a sixtieth of a second.
    ///
    /// It fails if one of the level's expressions comes to something that cannot be stored, or if the level passes
    /// a limit. The game can then still be looked at, but goes no further.
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        self.plan_moves(input)?;
        self.make_moves();
        Ok(())
    }

    /// The first half of a tick: the ship acts, and the level's scripts decide how everything else will move.
    pub(crate) fn plan_moves(&mut self, input: Input) -> Result<(), Error> {
        if self.failure.is_none() {
            self.tick += 1;
            self.events.clear();
            self.control_ship(input);
            if let Err(mut problem) = self.run_scripts(input) {
                let when = match self.timeline.is_leading_in() {
                    true => "before the chosen wave or phase".into(),
                    false => format!("in tick {}", self.tick()),
                };
                problem.message = format!("{when}, {}", problem.message).into();
                self.failure = Some(self.level.explain(&problem));
            }
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn control_ship(&mut self, input: Input) {
        let is_firing = input.holds(Input::FIRE) && !self.view().is_talking();
        let (tick, Self { level, world, player, events, requests, .. }) = (self.tick, self);
        if let Some(loot) = ship::spend_stock(world.query(), input, level.rules(), tick, player, events) {
            // It is dropped at once, or it would count as a kill from close by.
            requests.loot.push(loot);
            pickups::drop_loot(world.query(), level.rules(), &mut player.stats, requests);
            world.apply(&mut requests.commands);
        }
        ship::fly(world.query(), input, level, player);
        glow::start_flare(world.query(), input, level.rules(), tick, player, events);
        if is_firing {
            shots::fire(world.query(), level.rules(), tick, player, &mut requests.commands, events);
            world.apply(&mut requests.commands);
        }
    }

    fn run_scripts(&mut self, input: Input) -> Fallible {
        let (ship, has_aimed) = (self.view().ship().position, AtomicBool::new(false));
        let Self {
            level,
            setup,
            tick,
            world,
            bullets,
            level_vars,
            scripts,
            budget,
            timeline,
            player,
            events,
            requests,
            ..
        } = self;
        let Bullets { pools, queues, .. } = bullets;
        budget.begin_tick(pools);
        let inputs =
            Inputs { level, setup, level_vars: &[], tick: *tick, time_zero: 1, ship, has_aimed: &has_aimed };
        let level_vars = match level_vars {
            Some(values) => values,
            None => level_vars.insert(inputs.evaluate_level_vars()?),
        };
        let context =
            &mut Context { inputs: Inputs { level_vars, ..inputs }, queues, scripts, budget, events };
        let spawned = spawn_due(timeline, world.query(), pools, context, requests);
        world.apply(&mut requests.commands);
        let result = spawned.and_then(|()| {
            bosses::advance(world.query(), context, timeline, &player.stats, input)?;
            context.inputs.time_zero = bosses::time_zero(&mut world.query(), timeline);
            currents::evaluate(world.query(), pools, context)?;
            units::advance(world.query(), context)?;
            mounts::advance_remains(timeline, context)?;
            standalone::advance(timeline, context)?;
            timeline.hosted.advance(context)?;
            reaction_pass::run(pools, world, context.inputs, context.budget)?;
            wake_bullets(context, world, pools)?;
            fired_units::follow(world.query(), &context.scripts.anchors);
            let units = world.query::<&Unit>().iter().len();
            fired_units::spawn(timeline, units, context, &mut requests.commands)?;
            let Context { inputs, queues, scripts, budget, .. } = context;
            let running = steering_pass::run(pools, world, *inputs, scripts, budget)?;
            scripts.threads_in_rows =
                running + queues.iter().map(|queue| queue.steering.actions.len()).sum::<usize>();
            Ok(())
        });
        scripts.has_aimed |= has_aimed.into_inner();
        world.apply(&mut requests.commands);
        result?;
        shields::mark(world.query(), &mut requests.shielded);
        layers::relayer(bullets, world, level.program());
        bullets.compact(world);
        Ok(())
    }

    /// The second half of a tick: everything moves, and what comes of that is settled.
    pub(crate) fn make_moves(&mut self) {
        let (before, run_tick, is_shielded) =
            (self.view().ship(), self.tick(), self.view().is_ship_shielded());
        let Self {
            level, setup, world, bullets, scripts, timeline, player, events, requests, instances, ..
        } = self;
        let (rules, tick, grid) = (level.rules(), self.tick, Grid::spanning(level.program().half_field));
        let collider = ShipCollider::new(rules, tick, [before.position - before.velocity, before.position]);

        player.is_earning = scoring::is_earning(rules, &before, tick);

        let mut contacts = lasers::advance(&mut bullets.pools, world, &collider);
        contacts += bullet_pass::run(bullets, world, collider, grid, instances.as_mut());
        combat::move_units(world.query(), tick);
        shots::seek(world.query(), world.query(), before.position, level, tick);
        shots::fly(world.query(), level, &mut requests.commands);
        pickups::fall(world.query(), world.query(), (&before, before.position), level, player, requests);
        pickups::collect(requests.collected.drain(), rules, player, events);
        world.apply(&mut requests.commands);

        let rammed = combat::ram(world.query(), &collider, &rules.player);
        ship::count_contacts(&before, contacts, rammed, run_tick, rules, player, events);
        if contacts.touch.or(rammed).is_some() && !setup.is_ghost && !is_shielded {
            ship::take_hit(world.query(), tick, player, events);
        }
        combat::hit_with_shots(world.query(), world.query(), level, tick, requests, events);
        if let Some(bomb) = before.bomb() {
            combat::hit_with_bomb(world.query(), bomb, level, tick);
        }
        defeat::end_units(
            world.query(),
            level,
            tick,
            player,
            (&mut scripts.anchors, timeline),
            requests,
            events,
        );
        glow::gather(world.query(), (contacts.grazes, &requests.loot), rules, player, events);
        pickups::drop_loot(world.query(), rules, &mut player.stats, requests);
        world.apply(&mut requests.commands);

        self.clear_bullets_for_points(&before);
        self.settle_outcome(before.position);
    }

    /// `ship` is as it was before it could be hit in this tick.
    fn clear_bullets_for_points(&mut self, ship: &Moving<Ship>) {
        let (tick, Self { level, world, bullets, scripts, player, events, requests, .. }) = (self.tick, self);
        let rules = level.rules();
        glow::spread_flare(bullets, world, rules, tick, player, events);
        if std::mem::take(&mut requests.clears_field) {
            let was_fired = |unit: &Unit, _| unit.spawn.is_none();
            defeat::clear_units(
                was_fired,
                world.query(),
                &mut scripts.anchors,
                &mut requests.commands,
                events,
            );
            world.apply(&mut requests.commands);
            let cleared = clearing::clear(Area::WholeField, bullets, world, events);
            scoring::pay_for_cleared(cleared, rules, player);
        } else if let Some(shockwave) = ship.shockwave {
            let cleared =
                clearing::clear(Area::Inside(shockwave.front(&rules.ship, tick)), bullets, world, events);
            scoring::pay_for_cleared(if shockwave.is_bomb { cleared } else { 0 }, rules, player);
        }
        if let Some(earlier_points) = requests.timed_out_after.take() {
            scoring::forfeit_phase(earlier_points, ship.position, rules, player, events);
        }
    }

    fn settle_outcome(&mut self, ship: Point) {
        let Self { level, setup, world, bullets, scripts, timeline, player, events, .. } = self;
        if player.status == Status::Playing && !setup.is_hosted {
            outcome::grant_extra_lives(&mut player.stock, level.rules(), ship, events);
            let is_hit = single(&mut world.query::<&Ship>()).hit_at.is_some();
            if !is_hit && outcome::is_level_over(level.program(), timeline, world, bullets, scripts) {
                player.status = Status::Cleared;
                events.add(EventKind::LevelCleared, ship);
            }
        }
    }
}
