//! The handle through which a game is read.

use crate::level::{Level, Problem};
use crate::math::Tick;
use crate::sim::script::Scripts;
use crate::sim::script::stage::{Setting, Timeline};
use crate::sim::world::bullets::{Pools, Spent};
use crate::sim::world::water::Water;
use crate::sim::world::{ActingCurrent, Player, Status, World};

/// A field as it is after some tick, for reading only. The other files of this folder add its methods.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub level: &'a Level,
    /// Ticks count from the start of any lead-in.
    pub tick: Tick,
    pub(in crate::sim) world: &'a World,
    pub(in crate::sim) bullets: &'a Pools,
    pub(in crate::sim) spent: &'a Spent,
    pub(in crate::sim) scripts: &'a Scripts,
    /// The currents are as they acted in the last tick.
    pub currents: &'a [ActingCurrent],
    pub(in crate::sim) timeline: &'a Timeline,
    /// Only a game has a player, and with it a ship.
    pub player: Option<&'a Player>,
}

/// One name of the level's `[state]`.
#[derive(Clone, Copy, Debug)]
pub struct StateView<'a> {
    pub name: &'a str,
    /// The player sees it under this label, if at all.
    pub label: Option<&'a str>,
    pub value: f64,
    /// If it has a `most`, it has come so far on the way there, from 0 to 1.
    pub share: Option<f32>,
}

impl<'a> View<'a> {
    /// Whether what happened in the last tick paid points.
    pub fn is_earning(self) -> bool {
        self.player.is_some_and(|player| player.is_earning)
    }

    /// Until a script has, and as long as the ship neither fires nor is hit, its place changes no bullet or unit.
    pub fn has_aimed(self) -> bool {
        self.scripts.globals.has_aimed.is_set() || self.level.program().is_interwoven()
    }

    /// Yields each name of the level's state.
    pub fn state(self) -> impl Iterator<Item = StateView<'a>> {
        let globals = &self.scripts.globals;
        let values = globals.state().iter().zip(&globals.state_bounds);
        self.level.program().state.iter().zip(values).map(|(entry, (&value, &[least, most]))| {
            let empty = if entry.least.is_some() { least } else { 0.0 };
            let share = entry
                .most
                .as_ref()
                .map(|_| if value < most { ((value - empty) / (most - empty)).max(0.0) as f32 } else { 1.0 });
            StateView { name: &entry.name, label: entry.label.as_deref(), value, share }
        })
    }

    pub fn water(self) -> Option<&'a Water> {
        self.scripts.globals.water.as_ref()
    }

    pub fn floating_bullets(self) -> usize {
        self.bullets.floating()
    }

    pub fn setting(self) -> Setting {
        self.timeline.setting
    }

    /// What the run so far has shown to be suspect in the level.
    pub fn warnings(self) -> impl Iterator<Item = Problem> {
        let is_cleared = self.player.is_some_and(|player| player.status == Status::Cleared);
        let unreached = self.timeline.upcoming().filter(move |_| is_cleared).map(move |spawn| {
            let message = "this spawn never starts, since the level ends with its last boss";
            Problem::warning(self.level.program().spawns[spawn].span, message)
        });
        let retired_at_once = self.scripts.outputs.spawned_outside.iter().map(move |&origin| {
            let origin = self.level.program().origin(origin);
            let message = format!(
                "`{}` fires bullets beyond their margin, where they are retired at once",
                origin.name
            );
            Problem::warning(origin.span, message)
                .with_help("start them nearer the field, or give them a larger `margin`")
        });
        unreached.chain(retired_at_once)
    }
}
