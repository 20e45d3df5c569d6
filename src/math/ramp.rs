//! Quantities that go from one value to another over some ticks.

use serde::{Deserialize, Serialize};

use super::ease::eased;
use super::{Ease, Tick};

/// A ramp is a function of the tick and keeps no running sum, so it lands exactly and needs no writing meanwhile.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Ramp {
    pub to: f64,
    pub tween: Tween,
}

/// A tween is all of a [`Ramp`] but its last value, so that a quantity which never ramps need not store the rest.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tween {
    pub from: f64,
    /// The low 32 bits are the tick in which it ends, the next 30 its length, and the top two its ease. As one word
    /// they let a loop over tweens vectorise.
    timing: u64,
}

impl Tween {
    const LONGEST: Tick = (1 << 30) - 1;

    /// The tween is at `from` in the tick `origin`, and over in the tick `ends`.
    #[inline(always)]
    pub fn new(from: f64, origin: Tick, ends: Tick, ease: Ease) -> Self {
        let ticks = (ends - origin).min(Self::LONGEST);
        Self { from, timing: u64::from(ends) | u64::from(ticks) << 32 | (ease as u64) << 62 }
    }

    #[inline(always)]
    pub fn ends(self) -> Tick {
        self.timing as Tick
    }

    /// Returns the value in `tick`, which is not before the origin, on the way to `to`.
    ///
    /// Replays depend on every bit of this, and so on a linear ramp dividing before it multiplies.
    #[inline(always)]
    pub fn towards(self, to: f64, tick: Tick) -> f64 {
        let ease = self.timing >> 62;
        let is_linear = ease == Ease::Linear as u64;
        let ticks = f64::from((self.timing >> 32) as Tick & Self::LONGEST);
        let ticks_left = f64::from(self.ends()) - f64::from(tick);
        let ticks_done = ticks - ticks_left;
        let change = to - self.from;
        let quotient = (if is_linear { change } else { ticks_done }) / ticks;
        let changed = if is_linear { quotient * ticks_done } else { change * eased(ease, quotient) };
        if ticks_left > 0.0 { self.from + changed } else { to }
    }

    /// Returns the same tween with its value at the start replaced.
    #[inline(always)]
    pub fn starting_at(self, from: f64) -> Self {
        Self { from, ..self }
    }
}

impl Ramp {
    #[inline(always)]
    pub fn steady(value: f64) -> Self {
        Self { to: value, tween: Tween::default() }
    }

    #[inline(always)]
    pub fn at(&self, tick: Tick) -> f64 {
        self.tween.towards(self.to, tick)
    }

    #[inline(always)]
    pub fn ends(&self) -> Tick {
        self.tween.ends()
    }

    /// Moves or mirrors the whole ramp, which goes on undisturbed.
    pub fn transform(&mut self, change: impl Fn(f64) -> f64) {
        self.tween.from = change(self.tween.from);
        self.to = change(self.to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ease_starts_and_lands_exactly() {
        let values = |ease| {
            let ramp = Ramp { to: 34.0, tween: Tween::new(2.0, 10, 14, ease) };
            [10, 11, 12, 13, 14, 15].map(|tick| ramp.at(tick))
        };
        assert_eq!(values(Ease::Linear), [2.0, 10.0, 18.0, 26.0, 34.0, 34.0]);
        assert_eq!(values(Ease::In), [2.0, 4.0, 10.0, 20.0, 34.0, 34.0]);
        assert_eq!(values(Ease::Out), [2.0, 16.0, 26.0, 32.0, 34.0, 34.0]);
        assert_eq!(values(Ease::InOut), [2.0, 7.0, 18.0, 29.0, 34.0, 34.0]);
    }
}
