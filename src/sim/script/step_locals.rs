//! What a bullet keeps in its locals for the sake of its steps.
//!
//! In order, they are: the values that the steps read of the moment of firing; what a change of look needs; the
//! direction of gravity; and the timing of each step. All but the first are there only if some step needs them.

use super::env::{Env, Fallible};
use super::style::BulletStyle;
use crate::level::program::{Rings, Step};
use crate::level::slot::Scope;
use crate::math::{NEVER, Tick};

/// The words of `pick` and of a style.
const LOOK_WORDS: usize = 3;

/// When a step runs, and over how many moves it spreads its changes.
#[derive(Clone, Copy)]
pub struct Timing {
    pub tick: Tick,
    pub over: Tick,
}

/// What is known of a bullet by the time that its steps' timings are evaluated.
pub struct LaunchValues {
    pub style: BulletStyle,
    pub pick: f64,
    pub gravity_angle: f64,
    pub first_move: Tick,
    pub time_zero: i64,
}

/// Fills `words`, and evaluates the timings that differ from bullet to bullet.
pub fn write(words: &mut Vec<u64>, rings: &Rings, env: &mut Env, launch_values: LaunchValues) -> Fallible {
    let LaunchValues { style, pick, gravity_angle, first_move, time_zero } = launch_values;
    words.clear();
    words.extend(rings.captures.iter().map(|&slot| env.scope[slot].to_bits()));
    if rings.needs.sets_look {
        let [scale, hitbox] = style.to_words();
        words.extend::<[_; LOOK_WORDS]>([pick.to_bits(), scale, hitbox]);
    }
    words.extend(rings.needs.sets_gravity.then_some(gravity_angle.to_bits()));
    for step in rings.steps.iter().filter(|step| step.constant_timing.is_none()) {
        let at = env.whole(&step.at)?;
        let tick = match step.is_timed {
            true => (time_zero + i64::from(at)).clamp(first_move.into(), NEVER.into()) as Tick,
            false => first_move.saturating_add(at),
        };
        words.push(bytemuck::cast([tick, env.optional_whole(&step.over)?.unwrap_or(0)]));
    }
    Ok(())
}

/// Reads what [`write()`] wrote.
#[derive(Clone, Copy)]
pub struct StepLocals<'a> {
    pub rings: &'a Rings,
    pub words: &'a [u64],
}

impl<'a> StepLocals<'a> {
    #[inline]
    pub fn restore_captures(self, scope: &mut Scope) {
        for (&slot, &word) in self.rings.captures.iter().zip(self.words) {
            scope[slot] = f64::from_bits(word);
        }
    }

    pub fn pick_and_style(self) -> (f64, BulletStyle) {
        let words = &self.words[self.rings.captures.len()..];
        (f64::from_bits(words[0]), BulletStyle::from_words([words[1], words[2]]))
    }

    pub fn gravity_angle(self) -> f64 {
        f64::from_bits(self.words[self.end_of_look()])
    }

    #[inline]
    pub fn timings(self, first_move: Tick) -> impl Iterator<Item = (&'a Step, Timing)> {
        let mut next_word = self.end_of_look() + usize::from(self.rings.needs.sets_gravity);
        self.rings.steps.iter().map(move |step| {
            let [tick, over] = match step.constant_timing {
                Some([at, over]) => [first_move.saturating_add(at), over],
                None => {
                    next_word += 1;
                    bytemuck::cast(self.words[next_word - 1])
                }
            };
            (step, Timing { tick, over })
        })
    }

    /// The tick of the first step that comes after `tick`, or [`NEVER`].
    #[inline]
    pub fn next_step_after(self, tick: Tick, first_move: Tick) -> Tick {
        self.timings(first_move)
            .map(|(_, timing)| timing.tick)
            .filter(|&due| due > tick)
            .min()
            .unwrap_or(NEVER)
    }

    #[inline]
    fn end_of_look(self) -> usize {
        self.rings.captures.len() + usize::from(self.rings.needs.sets_look) * LOOK_WORDS
    }
}
