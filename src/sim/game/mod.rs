//! One run of one level: its state, and the order in which the systems change it.

mod hosting;
mod lead_in;
mod tools;

use std::fmt;
use std::sync::atomic::AtomicBool;

use super::script::stage::{Timeline, bosses, currents, fired_units, mounts, spawn_due, standalone, units};
use super::script::{Budget, Context, Fallible, Inputs, Scripts, wake_bullets};
use super::systems::clearing::{self, Area};
use super::systems::collision::ShipCollider;
use super::systems::{
    bullet_pass, combat, defeat, lasers, layers, outcome, pickups, reaction_pass, shields, ship, shots,
    steering_pass,
};
use super::view::View;
use super::world::bullets::Bullets;
use super::world::components::{Position, Velocity};
use super::world::{
    Difficulty, Event, EventKind, Events, Grid, Input, Instance, Player, Requests, Setup, Ship, Stats,
    Status, Stock, Unit, World, single,
};
use crate::level::slot::Scope;
use crate::level::{Error, Level};
use crate::math::Tick;

/// A run of a level, which is a function of the level, the difficulty, the seed and the inputs.
///
/// It gives the same result on every processor and with any number of threads.
pub struct Game {
    level: Level,
    setup: Setup,
    /// The last tick that has run, counted from the start of the lead-in.
    tick: Tick,
    /// Those that ran before the start, in a run from a wave or phase.
    lead_in_ticks: Tick,
    world: World,
    bullets: Bullets,
    /// The values of the level's `[vars]`. It is `None` until they are first needed.
    level_vars: Option<Scope>,
    scripts: Scripts,
    budget: Budget,
    timeline: Timeline,
    player: Player,
    events: Events,
    /// What stopped the level. Every later step gives it again.
    failure: Option<Error>,
    /// It is empty between ticks.
    requests: Requests,
    /// The bullets as the last tick packed them for drawing, if it was asked to. It is no part of the state.
    instances: Option<Vec<Instance>>,
}

/// A [`Game`] as it was after some tick.
#[derive(Clone, Debug)]
pub struct Snapshot(Game);

impl Game {
    /// A run from the start of `level`. [`Game::start`] offers more choices.
    pub fn new(level: &Level, difficulty: Difficulty, seed: u64) -> Self {
        Self::with_setup(level, Setup { difficulty, seed, ..Setup::default() })
    }

    pub(crate) fn with_setup(level: &Level, setup: Setup) -> Self {
        Self::after_lead_in(level, &setup).unwrap_or_else(|| Self::empty(level, setup))
    }

    fn empty(level: &Level, setup: Setup) -> Self {
        let (rules, mut world, mut requests) = (level.rules(), World::default(), Requests::default());
        let start = setup.ship_position.unwrap_or(level.ship_bounds().confine(rules.player.start.into()));
        requests.commands.spawn((Ship::default(), Position(start), Velocity::default()));
        world.apply(&mut requests.commands);
        let stock = setup.carried.unwrap_or_else(|| Stock::new(rules));
        Self {
            level: level.clone(),
            tick: 0,
            lead_in_ticks: 0,
            world,
            bullets: Bullets::new(level.program().half_field, setup.expected_bullets),
            level_vars: None,
            scripts: Scripts::default(),
            budget: Budget::new(rules.limits),
            timeline: Timeline::default(),
            player: Player { status: Status::Playing, stock, stats: Stats::default() },
            events: Events::default(),
            failure: None,
            requests,
            instances: None,
            setup,
        }
    }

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
        ship::spend_stock(world.query(), input, level.rules(), tick, player, events);
        ship::fly(world.query(), input, level, player);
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

        let mut contacts = lasers::advance(&mut bullets.pools, world, &collider);
        contacts += bullet_pass::run(bullets, world, collider, grid, instances.as_mut());
        combat::move_units(world.query(), tick);
        shots::seek(world.query(), world.query(), before.position, level, tick);
        shots::fly(world.query(), level, &mut requests.commands);
        pickups::fall(world.query(), world.query(), (&before, before.position), level, player, requests);
        pickups::collect(requests.collected.drain(), rules, &mut player.stock, events);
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
        pickups::drop_loot(world.query(), rules, &mut player.stats, requests);
        world.apply(&mut requests.commands);

        let whole_field = std::mem::take(&mut requests.clears_field).then_some(Area::WholeField);
        if whole_field.is_some() {
            let was_fired = |unit: &Unit, _| unit.spawn.is_none();
            defeat::clear_units(
                was_fired,
                world.query(),
                &mut scripts.anchors,
                &mut requests.commands,
                events,
            );
            world.apply(&mut requests.commands);
        }
        if let Some(area) = whole_field.or(before.shockwave.map(Area::Inside)) {
            clearing::clear(area, bullets, world, rules, tick, &mut player.stock, events);
        }
        if player.status == Status::Playing && !setup.is_hosted {
            outcome::grant_extra_lives(&mut player.stock, rules, before.position, events);
            let is_hit = single(&mut world.query::<&Ship>()).hit_at.is_some();
            if !is_hit && outcome::is_level_over(level.program(), timeline, world, bullets, scripts) {
                player.status = Status::Cleared;
                events.add(EventKind::LevelCleared, before.position);
            }
        }
    }

    /// The number of the last tick that has run; 0 at the start.
    pub fn tick(&self) -> u32 {
        self.tick - self.lead_in_ticks
    }

    /// As [`Self::tick`], with the lead-in. The ticks in a [`View`] are counted this way.
    pub(crate) fn level_tick(&self) -> Tick {
        self.tick
    }

    /// Whether the run goes on.
    pub fn status(&self) -> Status {
        self.player.status
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.player.stock.score
    }

    /// What the player has: lives, bombs, power and score.
    pub fn stock(&self) -> Stock {
        self.player.stock
    }

    /// The one that the run began with.
    pub fn difficulty(&self) -> Difficulty {
        self.setup.difficulty
    }

    /// Live enemy bullets, lasers included.
    pub fn bullet_count(&self) -> usize {
        self.bullets.live()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events.all
    }

    /// A digest of the state, equal for equal runs on every system. It takes time in proportion to the bullets.
    ///
    /// It covers the tick; the status; the ship's position and timers; the score and the rest of the stock; each
    /// unit's serial number, position and health; each bullet's position, velocity, hitbox and graze mark; and each
    /// shot's and item's position. Every record is mixed, and the results are summed, so their order is no part of it.
    pub fn hash(&self) -> u64 {
        self.view().hash()
    }

    /// Restoring it and going on gives the same as never having stopped.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    /// Becomes the game that `snapshot` was taken of.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = snapshot.0.clone();
    }

    pub(crate) fn view(&self) -> View<'_> {
        let Self { level, tick, world, bullets, scripts, timeline, player, .. } = self;
        View { level, tick: *tick, world, bullets, scripts, timeline, player }
    }

    /// The one that is being played, with the ship and the rules of this run.
    #[inline]
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.player.stats
    }

    /// An index into the level's sections: the last wave or phase to begin.
    pub(crate) fn section(&self) -> Option<usize> {
        self.timeline.section
    }

    /// While this holds a buffer, each tick packs the bullets into it, on the grid that spans the field.
    pub(crate) fn instances_mut(&mut self) -> &mut Option<Vec<Instance>> {
        &mut self.instances
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let (bullets, world) = self.bullets.copy_with(&self.world);
        Self {
            level: self.level.clone(),
            setup: self.setup.clone(),
            world,
            bullets,
            scripts: self.scripts.clone(),
            budget: self.budget.clone(),
            timeline: self.timeline.clone(),
            events: self.events.clone(),
            failure: self.failure.clone(),
            requests: Requests::default(),
            instances: None,
            ..*self
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level.name())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
