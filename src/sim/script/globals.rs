//! What every script of a tick can read. Threads share it.

use crate::level::expr::LevelValues;
use crate::level::program::{OriginId, Program, Section};

use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::random::Generator;
use crate::sim::world::water::Water;
use crate::sim::world::{Flag, Setup};

#[derive(Debug)]
pub struct Globals {
    pub level: Level,
    pub setup: Setup,
    pub level_values: LevelValues,
    /// Each name of the state has its least and its most.
    pub state_bounds: Vec<[f64; 2]>,
    /// The rank, the `[vars]` and those bounds follow from the level and the setup. They are worked out in the first
    /// tick that finds them stale.
    pub are_constants_stale: bool,
    /// This says for each origin whether its `harmless` holds. It is empty in a level that has none.
    pub harmless_origins: Vec<bool>,
    /// No script changes this. It moves between the units' scripts and the bullets'.
    pub water: Option<Water>,
    /// This tick is running, or ran last. It counts from the start of any lead-in.
    pub tick: Tick,
    /// In this tick `time` is 0. It lies before the first one in a run that starts part-way.
    pub time_zero: i64,
    /// Bullets are aimed here. Whatever reads it, other than through an expression, must call [`Self::note_aim`].
    pub target: Point,
    /// This is set once any script has read the target.
    pub has_aimed: Flag,
    /// Whether any bullet's BulletML had more to do after the last tick. Only a bare pattern keeps it up to date.
    pub had_threads: bool,
}

impl Globals {
    pub fn new(level: &Level, setup: Setup, target: Point) -> Self {
        Self {
            level: level.clone(),
            setup,
            level_values: LevelValues::default(),
            state_bounds: Vec::new(),
            harmless_origins: Vec::new(),
            are_constants_stale: true,
            water: level.program().water.as_ref().map(|_| Water::still(level.program().half_field)),
            tick: 0,
            time_zero: 1,
            target,
            has_aimed: Flag::default(),
            had_threads: false,
        }
    }

    /// Becomes a copy, and keeps its buffers.
    pub fn copy_from(&mut self, source: &Self) {
        let Self {
            level,
            setup,
            level_values,
            state_bounds,
            are_constants_stale,
            harmless_origins,
            water,
            tick,
            time_zero,
            target,
            has_aimed,
            had_threads,
        } = source;
        self.level.clone_from(level);
        self.setup.clone_from(setup);
        self.level_values.clone_from(level_values);
        self.state_bounds.clone_from(state_bounds);
        self.are_constants_stale = *are_constants_stale;
        self.harmless_origins.clone_from(harmless_origins);
        self.water.clone_from(water);
        self.tick = *tick;
        self.time_zero = *time_zero;
        self.target = *target;
        self.has_aimed.clone_from(has_aimed);
        self.had_threads = *had_threads;
    }

    #[inline(always)]
    pub fn program(&self) -> &Program {
        self.level.program()
    }

    #[inline(always)]
    pub fn rules(&self) -> &Rules {
        self.level.rules()
    }

    /// Returns the wave or phase that the run starts from, if it has one.
    pub fn chosen_section(&self) -> Option<&Section> {
        self.program().sections.get(self.setup.section?)
    }

    #[inline(always)]
    pub fn is_harmless(&self, origin: OriginId) -> bool {
        self.harmless_origins.get(usize::from(origin)) == Some(&true)
    }

    #[inline(always)]
    pub fn note_aim(&self) {
        self.has_aimed.set(true);
    }

    /// Returns the value of `time`.
    #[inline(always)]
    pub fn time(&self) -> f64 {
        (i64::from(self.tick) - self.time_zero) as f64
    }

    #[inline(always)]
    pub fn draw(&self, generator: &mut Generator) -> f64 {
        self.setup.fixed_draw.unwrap_or_else(|| generator.draw())
    }
}
