//! One run of one level.

use std::cell::Cell;
use std::fmt;

use hecs::World;

use super::bullets::{Bullets, Canvas, Pool};
use super::components::{Position, Sprite, Velocity};
use super::event::Events;
use super::random::Odds;
use super::script::{self, Context, Scripts};
use super::stage::{Stage, Unit};
use super::systems::bystanders::{self, Bystanders};
use super::systems::{clearing, combat, items, lasers, outcome, player, shots};
use super::{Difficulty, Drop, Event, Fallible, Input, Record, Setup, Ship, Shot, Stock};
use crate::level::{Error, Level};
use crate::math::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    Playing,
    /// The last ship is lost. The level goes on without one, until [`Input::CONTINUE`].
    GameOver,
    /// The level has ended, and nothing can hurt the ship any more.
    Cleared,
}

/// A run of a level, which is a function of the level, the difficulty, the seed and the inputs.
///
/// It gives the same result on every processor and with any number of threads.
pub struct Game {
    pub(super) level: Level,
    pub(super) setup: Setup,
    /// The last tick that has run.
    pub(super) tick: Tick,
    pub(super) status: Status,
    /// Bullets and units.
    pub(super) world: World,
    pub(super) bullets: Bullets,
    pub(super) scripts: Scripts,
    pub(super) stage: Stage,
    pub(super) ship: Ship,
    pub(super) shots: Vec<Shot>,
    pub(super) drops: Vec<Drop>,
    pub(super) stock: Stock,
    pub(super) record: Record,
    pub(super) events: Events,
    /// Whether any script has read where the ship is.
    pub(super) has_aimed: bool,
    /// What stopped the level. Every later step gives it again.
    failure: Option<Error>,
}

/// A [`Game`] as it was after some tick.
#[derive(Clone, Debug)]
pub struct Snapshot(Game);

impl Game {
    pub fn new(level: &Level, difficulty: Difficulty, seed: u64) -> Self {
        Self::with_setup(level, Setup { difficulty, seed, ..Setup::default() })
    }

    pub(crate) fn with_setup(level: &Level, setup: Setup) -> Self {
        let rules = level.rules();
        let start = level.ship_bounds().confine(rules.ship.start.into());
        Self {
            level: level.clone(),
            tick: 0,
            status: Status::Playing,
            world: World::new(),
            bullets: Bullets::new(level.program().half_field, setup.expected_bullets),
            scripts: Scripts::default(),
            stage: Stage::default(),
            ship: Ship { position: setup.ship_position.unwrap_or(start), ..Ship::default() },
            shots: Vec::new(),
            drops: Vec::new(),
            stock: setup.carried.unwrap_or_else(|| Stock::new(rules)),
            record: Record::default(),
            events: Events::default(),
            has_aimed: false,
            failure: None,
            setup,
        }
    }

    /// Runs one tick, which is a sixtieth of a second.
    ///
    /// It fails if one of the level's expressions comes to something that cannot be stored, or if the level passes
    /// a limit. The game can then still be looked at, but goes no further.
    pub fn step(&mut self, input: Input) -> Result<(), Error> {
        self.step_onto(input, None)
    }

    /// The same, and also packs the bullets onto `canvas`.
    pub(crate) fn step_onto(&mut self, input: Input, canvas: Option<Canvas>) -> Result<(), Error> {
        self.step_with(input, canvas, None)
    }

    /// The same, and also finds which of `bystanders` are touched.
    pub(crate) fn step_among(&mut self, input: Input, bystanders: &mut Bystanders) -> Result<(), Error> {
        self.step_with(input, None, Some(bystanders))
    }

    fn step_with(
        &mut self,
        input: Input,
        canvas: Option<Canvas>,
        bystanders: Option<&mut Bystanders>,
    ) -> Result<(), Error> {
        if self.failure.is_none()
            && let Err(mut problem) = self.run_systems(input, canvas, bystanders)
        {
            problem.message = format!("in tick {}, {}", self.tick, problem.message).into();
            self.failure = Some(self.level.explain(&problem));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    fn run_systems(
        &mut self,
        input: Input,
        canvas: Option<Canvas>,
        bystanders: Option<&mut Bystanders>,
    ) -> Fallible {
        self.tick += 1;
        self.events.clear();
        let ship = player::act(self, input);
        shots::fire(self, input);
        let has_aimed = Cell::new(self.has_aimed);
        let scripted = self.run_scripts(input, &has_aimed);
        self.has_aimed = has_aimed.get();
        scripted?;
        if let Some(bystanders) = bystanders {
            bystanders::collide(self, bystanders);
        }

        let mut contacts = lasers::collide(self, &ship);
        // Steering, motion, collision, distance threshold, off-screen recycling, animation and births.
        contacts += self.bullets.advance(&mut self.world, ship, canvas);
        combat::move_units(self);
        shots::fly(self);
        items::fall(self);

        let rammed = combat::ram(self, &ship);
        player::suffer(self, contacts, rammed);
        combat::damage_units(self);
        combat::settle(self);
        clearing::clear(self);
        outcome::judge(self);
        Ok(())
    }

    /// Spawns, paths, emitters, and the steps of bullets.
    fn run_scripts(&mut self, input: Input, has_aimed: &Cell<bool>) -> Fallible {
        let Bullets { pools, nursery } = &mut self.bullets;
        let live = |is_steered| {
            pools.iter().filter(|pool| pool.id.is_steered() == is_steered).map(Pool::live).sum::<usize>()
        };
        let (steered_bullets, straight_bullets) = (live(true), live(false));
        let context = &mut Context {
            program: self.level.program(),
            rules: self.level.rules(),
            tick: self.tick,
            time_zero: 1,
            player: self.ship.position,
            has_aimed,
            odds: Odds::of(&self.setup),
            keeps_strays: self.setup.keeps_strays,
            nursery,
            scripts: &mut self.scripts,
            events: &mut self.events,
            work: 0,
            bullets: steered_bullets + straight_bullets,
            steered_bullets,
        };
        self.stage.direct(context, &mut self.world, &self.setup, &self.record, input)?;
        script::wake_bullets(context, &self.world, pools)?;
        self.bullets.tidy(&self.world);
        Ok(())
    }

    /// The number of the last tick that has run; 0 at the start.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn score(&self) -> u64 {
        self.stock.score
    }

    /// Live enemy bullets, lasers included.
    pub fn bullet_count(&self) -> usize {
        self.bullets.live()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events.all
    }

    /// Restoring it and going on gives the same as never having stopped.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.clone())
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        *self = snapshot.0.clone();
    }
}

/// No game logic holds an `Entity`, so a copy of the world needs only the same rows.
impl Clone for Game {
    fn clone(&self) -> Self {
        let (mut world, mut bullets) = (World::new(), self.bullets.clone());
        bullets.pools.iter_mut().for_each(|pool| pool.copy_rows(&self.world, &mut world));
        for (unit, &position, &velocity, &sprite) in
            &mut self.world.query::<(&Unit, &Position, &Velocity, &Sprite)>()
        {
            world.spawn((unit.clone(), position, velocity, sprite));
        }
        Self {
            level: self.level.clone(),
            setup: self.setup.clone(),
            world,
            bullets,
            scripts: self.scripts.clone(),
            stage: self.stage.clone(),
            shots: self.shots.clone(),
            drops: self.drops.clone(),
            events: self.events.clone(),
            failure: self.failure.clone(),
            ..*self
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Game")
            .field("level", &self.level.name())
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
