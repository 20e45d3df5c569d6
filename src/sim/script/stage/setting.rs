//! Which of a level's backgrounds is shown, and which of its music plays.

use crate::level::program::{Kind, Program, Spawn, Staging};
use crate::math::Tick;

/// The indices are into the program's lists. Nothing here changes how a run goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub background: usize,
    /// This was the background before, and it gave way in this tick.
    pub faded: Option<(usize, Tick)>,
    pub music: usize,
}

impl Setting {
    pub(super) fn change(&mut self, staging: &Staging, tick: Tick) {
        if staging.background.is_some_and(|new| new != self.background) {
            self.faded = Some((self.background, tick));
        }
        self.skip_to(staging);
    }

    fn skip_to(&mut self, staging: &Staging) {
        self.background = staging.background.unwrap_or(self.background);
        self.music = staging.music.unwrap_or(self.music);
    }

    /// Makes at once the changes of a spawn and of its boss's first `phases`, but for those of phases with a condition.
    pub(super) fn skip_past(&mut self, spawn: &Spawn, phases: usize, program: &Program) {
        self.skip_to(&spawn.staging);
        if spawn.kind == Kind::Boss {
            let earlier = program.bosses[spawn.call.target].phases.iter().take(phases);
            earlier.filter(|phase| phase.condition.is_none()).for_each(|phase| self.skip_to(&phase.staging));
        }
    }
}
