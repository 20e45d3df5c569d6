//! How the timeline is hurried through all that comes before the wave or phase from which a run starts.
//!
//! Whatever would hold the timeline is taken to be beaten: it does not come, and time passes in its place.

use crate::math::{TICKS_PER_SECOND, Tick};

/// The time that a fight is taken to last, unless it cannot last so long.
const FIGHT_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// Only this much of the timeline is played, and this much time passes for fights. What is earlier starts at once.
const LONGEST: Tick = 600 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default)]
pub struct LeadIn {
    /// The time of the section's spawn.
    ends: Tick,
    /// The most ticks that the phases before the section's own can take.
    earlier_phases: Tick,
    /// Ticks that are left of the present fight, and that all have taken.
    fight_left: Tick,
    fought: Tick,
}

impl LeadIn {
    /// Also returns where the timeline's clock starts.
    pub fn new(ends: Tick, earlier_phases: Tick) -> (Self, Tick) {
        (Self { ends, earlier_phases, ..Self::default() }, ends.saturating_sub(LONGEST))
    }

    pub fn begin_fight(&mut self, longest: Tick) {
        self.fight_left = if self.fought < LONGEST { FIGHT_TICKS.min(longest) } else { 0 };
    }

    /// Lets a tick of a fight pass, and returns whether there was one. While all `is_idle`, time changes nothing.
    pub fn waits(&mut self, clock: &mut Tick, next_spawn: Option<Tick>, is_idle: bool) -> bool {
        if is_idle {
            self.fight_left = 0;
            *clock = next_spawn.map_or(self.ends, |at| at.clamp(*clock, self.ends));
        }
        let Some(left) = self.fight_left.checked_sub(1) else { return false };
        self.fight_left = left;
        self.fought += 1;
        true
    }

    pub fn is_due(&self, at: Tick, clock: Tick) -> bool {
        at <= clock && at < self.ends
    }

    /// Moves the clock on, and returns itself unless it is over.
    pub fn end_tick(mut self, clock: &mut Tick, has_waited: bool) -> Option<Self> {
        *clock = self.ends.min(clock.saturating_add((!has_waited).into()));
        if *clock == self.ends && self.fight_left == 0 {
            let longest = std::mem::take(&mut self.earlier_phases);
            self.begin_fight(longest);
        }
        (*clock < self.ends || self.fight_left > 0).then_some(self)
    }
}
