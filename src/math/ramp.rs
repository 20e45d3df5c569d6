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

impl Tween {
    #[inline(always)]
    pub fn towards(&self, to: f64, tick: Tick) -> f64 {
        if tick >= self.ends {
            return to;
        }
        if tick <= self.holds_until {
            return self.from;
        }
        let (passed, whole) = (f64::from(tick - self.origin), f64::from(self.ends - self.origin));
        match self.ease {
            Ease::Linear => self.from + (to - self.from) / whole * passed,
            ease => self.from + (to - self.from) * ease.progress(passed / whole),
        }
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
