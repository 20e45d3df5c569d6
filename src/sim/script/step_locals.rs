//! What a bullet keeps in its locals for the sake of its steps.
//!
//! In order, they are: the values that the steps read of the moment of firing; the `pick`, with what a change of look needs; the
//! direction of gravity; and the timing of each step. All but the first are there only if some step needs them.

use bytemuck::{Pod, Zeroable};

use crate::level::expr::{LaneSet, each_lane, map_lanes};
use crate::level::program::{Step, Volley};
use crate::math::{NEVER, Tick};
use crate::sim::script::env::{Evaluator, Fallible};
use crate::sim::world::BulletStyle;
use crate::sim::world::bullets::Rows;
use crate::sim::world::scripts::{Waiting, Wakes};

/// `pick` and a style take so many words.
const LOOK_WORDS: usize = 3;

/// When a step runs, and over how many moves it spreads its changes. While the step waits, the tick is the first in
/// which it may run.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Timing {
    tick: Tick,
    over: Tick,
}

/// This follows the timing of a step that repeats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Repetition {
    every: Tick,
    runs_left: u32,
}

/// When each of a batch of new bullets first wakes, and which of its steps wait.
pub struct FirstSteps<const N: usize> {
    pub wakes: [Wakes; N],
    pub waiting: [Waiting; N],
}

/// Evaluates the timings of new bullets' steps, and fills `words` with the first word of each lane, then the second,
/// and so on.
#[inline(always)]
pub fn begin<const N: usize>(
    words: &mut Vec<u64>,
    volley: &Volley,
    names: &mut impl Evaluator<N>,
    first_move: &[Tick; N],
    style: &BulletStyle,
    pick: &[f64; N],
    gravity_angle: &[f64; N],
) -> Fallible<FirstSteps<N>> {
    words.clear();
    let mut add = |word: [u64; N]| words.extend_from_slice(&word);
    volley.captures.iter().for_each(|&slot| add(map_lanes(&names.slot(slot), f64::to_bits)));
    if volley.needs.keeps_pick {
        let [scale, hitbox] = style.to_words();
        let look: [_; LOOK_WORDS] = [map_lanes(pick, f64::to_bits), [scale; N], [hitbox; N]];
        look.into_iter().for_each(&mut add);
    }
    if volley.needs.sets_gravity {
        add(map_lanes(gravity_angle, f64::to_bits));
    }
    let mut wakes = [NEVER; N];
    let mut waiting = [0; N];
    for step in &volley.steps {
        let at = names.wholes(&step.at)?;
        let time_zero = names.globals().time_zero;
        let mut ticks: [Tick; N] = each_lane(|lane| match step.is_timed {
            true => (time_zero + i64::from(at[lane])).clamp(first_move[lane].into(), NEVER.into()) as Tick,
            false => first_move[lane].saturating_add(at[lane]),
        });
        let mut runs = [true; N];
        if step.constant_timing.is_none() {
            let over = names.optional_wholes(&step.over)?.unwrap_or([0; N]);
            let every = names.optional_wholes(&step.every)?.unwrap_or([1; N]);
            let times = names.optional_wholes(&step.times)?.unwrap_or([u32::MAX; N]);
            runs = each_lane(|lane| times[lane] > 0 || !step.repeats());
            ticks = each_lane(|lane| if runs[lane] { ticks[lane] } else { NEVER });
            add(each_lane(|lane| bytemuck::cast(Timing { tick: ticks[lane], over: over[lane] })));
            if step.repeats() {
                add(each_lane(|lane| {
                    bytemuck::cast(Repetition { every: every[lane].max(1), runs_left: times[lane] })
                }));
            }
        }
        match &step.reaction {
            Some(reaction) => {
                waiting = each_lane(|lane| waiting[lane] | if runs[lane] { reaction.bit } else { 0 })
            }
            None => wakes = each_lane(|lane| wakes[lane].min(ticks[lane])),
        }
    }
    Ok(FirstSteps { wakes: map_lanes(&wakes, Wakes), waiting: map_lanes(&waiting, Waiting) })
}

pub fn pick_and_style(volley: &Volley, rows: &Rows, row: usize) -> (f64, BulletStyle) {
    let [pick, scale, hitbox] = [0, 1, 2].map(|word| rows.local(row, volley.captures.len() + word));
    (f64::from_bits(pick), BulletStyle::from_words([scale, hitbox]))
}

pub fn gravity_angle(volley: &Volley, rows: &Rows, row: usize) -> f64 {
    f64::from_bits(rows.local(row, end_of_look(volley)))
}

/// Counts all the words that a bullet of the volley keeps for its steps.
pub fn words(volley: &Volley) -> usize {
    end_of_look(volley)
        + usize::from(volley.needs.sets_gravity)
        + volley.steps.iter().map(Step::timing_words).sum::<usize>()
}

#[inline(always)]
fn end_of_look(volley: &Volley) -> usize {
    volley.captures.len() + usize::from(volley.needs.keeps_pick) * LOOK_WORDS
}

/// Reads and changes when one step runs.
#[derive(Clone, Copy)]
pub struct StepClock<'a> {
    step: &'a Step,
    /// The step's timing is in this word, unless it is the same for every bullet.
    word: usize,
    /// This is the step's bit of [`Waiting`], or 0 if it waits for nothing.
    bit: u32,
}

impl<'a> StepClock<'a> {
    #[inline(always)]
    pub fn new(volley: &'a Volley, number: usize) -> Self {
        let step = &volley.steps[number];
        let word = end_of_look(volley) + usize::from(volley.needs.sets_gravity) + step.timing_word;
        Self { step, word, bit: step.reaction.as_ref().map_or(0, |reaction| reaction.bit) }
    }

    #[inline(always)]
    fn timing(self, rows: &Rows, row: usize) -> Timing {
        bytemuck::cast(rows.local(row, self.word))
    }

    /// Returns the tick in which the step runs next or last ran, or while it waits, the first in which it may.
    #[inline(always)]
    pub fn ticks<const N: usize>(self, rows: &Rows, batch: &[usize; N]) -> [Tick; N] {
        match self.step.constant_timing {
            Some([at, _]) => each_lane(|lane| rows.bullets.steps[batch[lane]].first_move.saturating_add(at)),
            None => each_lane(|lane| self.timing(rows, batch[lane]).tick),
        }
    }

    /// Returns the same ticks as they stand in `now`, but [`NEVER`] while the step waits.
    #[inline(always)]
    pub fn due<const N: usize>(self, rows: &Rows, batch: &[usize; N], now: Tick) -> [Tick; N] {
        let ticks = self.ticks(rows, batch);
        match self.step.constant_period {
            Some(1) => return each_lane(|lane| ticks[lane].max(now)),
            Some(every) => {
                return each_lane(|lane| {
                    ticks[lane].saturating_add(now.saturating_sub(ticks[lane]).next_multiple_of(every))
                });
            }
            None => {}
        }
        if self.bit == 0 {
            return ticks;
        }
        each_lane(
            |lane| if rows.bullets.waiting[batch[lane]].0 & self.bit == 0 { ticks[lane] } else { NEVER },
        )
    }

    #[inline(always)]
    pub fn over<const N: usize>(self, rows: &Rows, batch: &[usize; N]) -> [Tick; N] {
        match self.step.constant_timing {
            Some([_, over]) => [over; N],
            None if self.step.over.is_none() => [0; N],
            None => each_lane(|lane| self.timing(rows, batch[lane]).over),
        }
    }

    /// Ends the step's wait, so that it runs in `tick`.
    #[inline(always)]
    pub fn trigger(self, rows: &mut Rows, row: usize, tick: Tick) {
        rows.bullets.waiting[row].0 &= !self.bit;
        bytemuck::cast_mut::<_, Timing>(&mut rows.locals(row)[self.word]).tick = tick;
    }

    /// Changes `due` to the next time of a step that repeats, for the `lanes` in which it has just run.
    #[inline(always)]
    pub fn repeat<const N: usize>(
        self,
        rows: &mut Rows,
        batch: &[usize; N],
        lanes: LaneSet,
        due: &mut [Tick; N],
    ) {
        match self.step.constant_period {
            Some(every) => {
                *due = each_lane(
                    |lane| if lanes.has(lane) { due[lane].saturating_add(every) } else { due[lane] },
                )
            }
            None => lanes.for_each(|lane| due[lane] = self.repeat_in(rows, batch[lane])),
        }
    }

    /// Gives the step its next time in one row, or lets it wait again. Returns when it is due.
    #[inline(always)]
    fn repeat_in(self, rows: &mut Rows, row: usize) -> Tick {
        let [timing, repetition] = rows.locals(row)[self.word..].first_chunk_mut().expect("it has two words");
        let timing: &mut Timing = bytemuck::cast_mut(timing);
        let repetition: &mut Repetition = bytemuck::cast_mut(repetition);
        repetition.runs_left = repetition.runs_left.saturating_sub(1);
        if repetition.runs_left == 0 {
            NEVER
        } else if self.step.every.is_some() {
            timing.tick = timing.tick.saturating_add(repetition.every);
            timing.tick
        } else {
            rows.bullets.waiting[row].0 |= self.bit;
            NEVER
        }
    }
}
