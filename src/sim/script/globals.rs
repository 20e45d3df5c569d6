//! What every script of a tick can read. Threads share it.

use crate::level::expr::{LevelValues, each_lane};
use crate::level::program::{OriginId, Program, Section};

use crate::level::{Level, Rules};
use crate::math::{Point, Tick};
use crate::sim::world::components::Tag;
use crate::sim::world::random::Generator;
use crate::sim::world::water::Water;
use crate::sim::world::{Flag, Setup, clone_by_fields};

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
    /// These tags have a target of their own. They are in order.
    pub own_targets: Vec<(Tag, Point)>,
    /// This is set once any script has read the target.
    pub has_aimed: Flag,
    /// Whether any bullet's BulletML had more to do after the last tick. Only a bare pattern keeps it up to date.
    pub had_threads: bool,
}

clone_by_fields!(Globals {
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
    own_targets,
    has_aimed,
    had_threads
});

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
            own_targets: Vec::new(),
            has_aimed: Flag::default(),
            had_threads: false,
        }
    }

    #[inline(always)]
    pub fn target_of(&self, tag: Tag) -> Point {
        self.own_targets
            .binary_search_by_key(&tag, |own| own.0)
            .map_or(self.target, |index| self.own_targets[index].1)
    }

    /// Returns the target of each lane. The tags are read only if some have a target of their own.
    #[inline(always)]
    pub fn targets_of<const N: usize>(&self, tag_of: impl Fn(usize) -> Tag) -> [Point; N] {
        if self.own_targets.is_empty() {
            [self.target; N]
        } else {
            each_lane(|lane| self.target_of(tag_of(lane)))
        }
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
