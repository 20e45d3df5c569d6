//! What a bullet keeps in its locals for the sake of its steps.
//!
//! In order, they are: the values that the steps read of the moment of firing; what a change of look needs; the
//! direction of gravity; and the timing of each step. All but the first are there only if some step needs them.

use bytemuck::{Pod, Zeroable};

use super::env::{Env, Fallible};
use super::style::BulletStyle;
use crate::level::program::Rings;
use crate::level::slot::Scope;
use crate::math::{NEVER, Tick};
use crate::sim::world::bullets::SteeringColumns;
use crate::sim::world::steering::Waiting;

/// The words of `pick` and of a style.
const LOOK_WORDS: usize = 3;

/// When a step runs, and over how many moves it spreads its changes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Timing {
    pub tick: Tick,
    pub over: Tick,
}

/// It follows the timing of a step that repeats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Repetition {
    every: Tick,
    /// The runs that it has left.
    left: u32,
}

/// What is known of a bullet by the time that its steps' timings are evaluated.
pub struct LaunchValues {
    pub style: BulletStyle,
    pub pick: f64,
    pub gravity_angle: f64,
    pub first_move: Tick,
    pub time_zero: i64,
}

/// Fills `words`, and evaluates the timings that differ from bullet to bullet. Returns the steps that wait.
pub fn write(
    words: &mut Vec<u64>,
    rings: &Rings,
    env: &mut Env,
    launch_values: LaunchValues,
) -> Fallible<Waiting> {
    let LaunchValues { style, pick, gravity_angle, first_move, time_zero } = launch_values;
    words.clear();
    words.extend(rings.captures.iter().map(|&slot| env.scope[slot].to_bits()));
    if rings.needs.sets_look {
        let [scale, hitbox] = style.to_words();
        words.extend::<[_; LOOK_WORDS]>([pick.to_bits(), scale, hitbox]);
    }
    words.extend(rings.needs.sets_gravity.then_some(gravity_angle.to_bits()));
    let mut waiting = 0;
    for step in rings.steps.iter().filter(|step| step.constant_timing.is_none()) {
        let at = env.whole(&step.at)?;
        let tick = match step.is_timed {
            true => (time_zero + i64::from(at)).clamp(first_move.into(), NEVER.into()) as Tick,
            false => first_move.saturating_add(at),
        };
        let over = env.optional_whole(&step.over)?.unwrap_or(0);
        let (every, times) = (env.optional_whole(&step.every)?, env.optional_whole(&step.times)?);
        let never_runs = times == Some(0) && step.repeats();
        words.push(bytemuck::cast(Timing { tick: if never_runs { NEVER } else { tick }, over }));
        let repetition = Repetition { every: every.unwrap_or(0).max(1), left: times.unwrap_or(u32::MAX) };
        words.extend(step.repeats().then_some(bytemuck::cast::<_, u64>(repetition)));
        waiting |= step.reaction.as_ref().filter(|_| !never_runs).map_or(0, |reaction| reaction.bit);
    }
    Ok(Waiting(waiting))
}

/// Reads what [`write()`] wrote, and keeps the timings up to date.
pub struct StepLocals<'a, 'w> {
    pub rings: &'a Rings,
    pub words: &'w mut [u64],
    pub first_move: Tick,
    /// As the bullet's [`Waiting`]. The timing of a step that waits holds the first tick in which it may run.
    pub waiting: u32,
}

impl<'a, 'w> StepLocals<'a, 'w> {
    #[inline(always)]
    pub fn of_row(rings: &'a Rings, steering: &SteeringColumns, row: usize, words: &'w mut [u64]) -> Self {
        let waiting = steering.waiting.get(row).map_or(0, |waiting| waiting.0);
        Self { rings, words, first_move: steering.steps[row].first_move, waiting }
    }

    #[inline]
    pub fn restore_captures(&self, scope: &mut Scope) {
        for (&slot, &word) in self.rings.captures.iter().zip(&*self.words) {
            scope[slot] = f64::from_bits(word);
        }
    }

    pub fn pick_and_style(&self) -> (f64, BulletStyle) {
        let words = &self.words[self.rings.captures.len()..];
        (f64::from_bits(words[0]), BulletStyle::from_words([words[1], words[2]]))
    }

    pub fn gravity_angle(&self) -> f64 {
        f64::from_bits(self.words[self.end_of_look()])
    }

    /// Of the step with this index.
    #[inline(always)]
    pub fn timing(&self, number: usize) -> Timing {
        match self.rings.steps[number].constant_timing {
            Some([at, over]) => Timing { tick: self.first_move.saturating_add(at), over },
            None => bytemuck::cast(self.words[self.timing_word(number)]),
        }
    }

    /// The tick in which a step runs next or last ran. It is [`NEVER`] while the step waits.
    #[inline(always)]
    pub fn due(&self, number: usize) -> Tick {
        let waits = self.rings.steps[number]
            .reaction
            .as_ref()
            .is_some_and(|reaction| self.waiting & reaction.bit != 0);
        if waits { NEVER } else { self.timing(number).tick }
    }

    /// The tick of the first step that comes after `tick`, or [`NEVER`].
    #[inline]
    pub fn next_step_after(&self, tick: Tick) -> Tick {
        (0..self.rings.steps.len())
            .map(|number| self.due(number))
            .filter(|&due| due > tick)
            .min()
            .unwrap_or(NEVER)
    }

    /// Ends a step's wait, so that it runs in `tick`.
    pub fn trigger(&mut self, number: usize, tick: Tick) {
        self.waiting &= !self.rings.steps[number].reaction.as_ref().map_or(0, |reaction| reaction.bit);
        bytemuck::cast_mut::<_, Timing>(&mut self.words[self.timing_word(number)]).tick = tick;
    }

    /// For a step that repeats and has just run: gives it its next time, or lets it wait again.
    pub fn repeat(&mut self, number: usize) {
        let (step, word) = (&self.rings.steps[number], self.timing_word(number));
        let repetition: &mut Repetition = bytemuck::cast_mut(&mut self.words[word + 1]);
        repetition.left -= 1;
        match (*repetition, &step.reaction) {
            (Repetition { left: 0, .. }, _) => {}
            (_, Some(reaction)) if step.every.is_none() => self.waiting |= reaction.bit,
            (Repetition { every, .. }, _) => {
                self.trigger(number, self.timing(number).tick.saturating_add(every))
            }
        }
    }

    #[inline(always)]
    fn timing_word(&self, number: usize) -> usize {
        self.end_of_look() + usize::from(self.rings.needs.sets_gravity) + self.rings.steps[number].timing_word
    }

    #[inline]
    fn end_of_look(&self) -> usize {
        self.rings.captures.len() + usize::from(self.rings.needs.sets_look) * LOOK_WORDS
    }
}
