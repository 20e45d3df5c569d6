use super::{Ease, Tick};

/// A quantity that goes from one value to another over some ticks.
///
/// It is a function of the tick and keeps no running sum, so it lands exactly and needs no writing meanwhile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp {
    pub to: f64,
    pub tween: Tween,
}

/// All of a [`Ramp`] but its last value. It is apart so that a quantity which never ramps need not store it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tween {
    pub from: f64,
    /// The tick in which the line is at `from`.
    origin: Tick,
    /// Up to this tick the value stays at `from`, wherever the line is. Not before `origin`.
    holds_until: Tick,
    /// From this tick on the value is the last one.
    ends: Tick,
    ease: Ease,
}

/// The share `done / whole` of a ramp's change. It is not divided out, because that would round differently.
#[derive(Clone, Copy)]
pub struct Progress {
    pub done: f64,
    pub whole: f64,
}

impl Progress {
    #[inline(always)]
    pub fn between(self, from: f64, to: f64) -> f64 {
        let value = from + (to - from) / self.whole * self.done;
        if self.done == 0.0 { from } else { value }
    }
}

impl Tween {
    /// For a tick before its end.
    #[inline(always)]
    pub fn progress(&self, tick: Tick) -> Progress {
        if tick <= self.holds_until {
            return Progress { done: 0.0, whole: 1.0 };
        }
        let (done, whole) = (f64::from(tick - self.origin), f64::from(self.ends - self.origin));
        match self.ease {
            Ease::Linear => Progress { done, whole },
            ease => Progress { done: ease.progress(done / whole), whole: 1.0 },
        }
    }

    #[inline(always)]
    pub fn towards(&self, to: f64, tick: Tick) -> f64 {
        if tick < self.ends { self.progress(tick).between(self.from, to) } else { to }
    }
}

impl Ramp {
    #[inline(always)]
    pub fn steady(value: f64) -> Self {
        Self { to: value, tween: Tween::default() }
    }

    /// At `from` in the tick `origin`, and at `to` after `ticks` more, but at least one.
    #[inline]
    pub fn new(from: f64, to: f64, origin: Tick, ticks: Tick, ease: Ease) -> Self {
        let ends = origin.saturating_add(ticks.max(1));
        Self { to, tween: Tween { from, origin, holds_until: origin, ends, ease } }
    }

    /// The same line, which the value joins only after `tick`.
    #[inline]
    pub fn held_until(self, tick: Tick) -> Self {
        Self { tween: Tween { holds_until: tick, ends: self.ends().max(tick + 1), ..self.tween }, ..self }
    }

    #[inline(always)]
    pub fn at(&self, tick: Tick) -> f64 {
        self.tween.towards(self.to, tick)
    }

    #[inline(always)]
    pub fn ends(&self) -> Tick {
        self.tween.ends
    }

    /// Moves or mirrors the whole ramp, which goes on undisturbed.
    pub fn transform(&mut self, change: impl Fn(f64) -> f64) {
        (self.tween.from, self.to) = (change(self.tween.from), change(self.to));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_ramp_joins_its_line_part_way() {
        let ramp = Ramp::new(0.0, 4.0, 10, 4, Ease::Linear);
        assert_eq!(
            [9, 10, 11, 12, 13, 14, 15].map(|tick| ramp.at(tick)),
            [0.0, 0.0, 1.0, 2.0, 3.0, 4.0, 4.0]
        );
        assert_eq!([12, 13, 14].map(|tick| ramp.held_until(12).at(tick)), [0.0, 3.0, 4.0]);
        assert_eq!([20, 21].map(|tick| ramp.held_until(20).at(tick)), [0.0, 4.0]);
    }
}
