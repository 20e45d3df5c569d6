//! How much scenery a machine can afford. Bullets are drawn whatever it is.

/// From the dearest to the cheapest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    #[default]
    Full,
    /// The background has few pixels, and there are no particles.
    Reduced,
    /// The background is painted once, and so is still and unlit. Only the newest effects are drawn.
    Least,
}

/// Frames are judged in stretches of so many seconds.
const STRETCH_SECONDS: f64 = 1.0;
/// For how long a stretch's frames must have been quick before more detail is tried. Each failed try makes it four times as long.
const FIRST_WAIT_SECONDS: f64 = 8.0;
/// A frame is slow if it is longer. A display of 50 Hz stays within it.
const SLOW_SECONDS: f64 = 1.0 / 47.0;

/// Chooses the detail from the time between frames.
pub struct DetailControl {
    detail: Detail,
    /// Of the present stretch: its length so far, and by how many its slow frames outnumber the others.
    seconds: f64,
    slow_lead: i32,
    /// Since the last slow stretch, or the last change.
    quick_seconds: f64,
    wait_seconds: f64,
    /// Whether the detail has just been raised.
    is_trying: bool,
}

impl Default for DetailControl {
    fn default() -> Self {
        Self {
            detail: Detail::Full,
            seconds: 0.0,
            slow_lead: 0,
            quick_seconds: 0.0,
            wait_seconds: FIRST_WAIT_SECONDS,
            is_trying: false,
        }
    }
}

impl DetailControl {
    /// For a frame that comes `seconds` after the last. Most of a stretch's frames must be slow, so one stall changes nothing.
    pub fn advance(&mut self, seconds: f64) -> Detail {
        self.seconds += seconds.min(STRETCH_SECONDS / 8.0);
        self.slow_lead += if seconds > SLOW_SECONDS { 1 } else { -1 };
        if self.seconds >= STRETCH_SECONDS {
            self.judge_stretch();
            (self.seconds, self.slow_lead) = (0.0, 0);
        }
        self.detail
    }

    fn judge_stretch(&mut self) {
        let was_trying = std::mem::take(&mut self.is_trying);
        self.quick_seconds += self.seconds;
        if self.slow_lead > 0 {
            self.wait_seconds *= if was_trying { 4.0 } else { 1.0 };
            self.detail = if self.detail == Detail::Full { Detail::Reduced } else { Detail::Least };
            self.quick_seconds = 0.0;
        } else if self.detail > Detail::Full && self.quick_seconds >= self.wait_seconds {
            self.detail = if self.detail == Detail::Least { Detail::Reduced } else { Detail::Full };
            (self.quick_seconds, self.is_trying) = (0.0, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Detail::{Full, Least, Reduced};
    use super::*;

    /// Each change of detail in two minutes, with its second. `frame` gives a frame's length from the time and the detail.
    fn changes(frame: impl Fn(f64, Detail) -> f64) -> Vec<(u32, Detail)> {
        let (mut control, mut now, mut detail, mut changes) =
            (DetailControl::default(), 0.0, Full, Vec::new());
        while now < 120.0 {
            let seconds = frame(now, detail);
            now += seconds;
            let next = control.advance(seconds);
            changes.extend((std::mem::replace(&mut detail, next) != next).then_some((now as u32, next)));
        }
        changes
    }

    #[test]
    fn a_machine_that_keeps_up_keeps_all_detail_through_a_stall() {
        for hertz in [50.0, 60.0, 144.0] {
            assert_eq!(changes(|now, _| if (5.0..6.0).contains(&now) { 3.0 } else { 1.0 / hertz }), []);
        }
    }

    #[test]
    fn detail_gives_way_in_a_crowd_and_comes_back_after_it() {
        let changes = changes(|now, _| if now < 10.0 { 1.0 / 32.0 } else { 1.0 / 64.0 });
        assert_eq!(changes, [(1, Reduced), (2, Least), (18, Reduced), (26, Full)]);
    }

    #[test]
    fn a_slow_machine_gives_up_only_what_it_must_and_tries_again_ever_more_seldom() {
        let changes = changes(|_, detail| if detail == Full { 1.0 / 32.0 } else { 1.0 / 64.0 });
        assert_eq!(changes, [(1, Reduced), (9, Full), (10, Reduced), (42, Full), (43, Reduced)]);
    }
}
