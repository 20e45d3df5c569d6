//! Whether culling is worth its time.

/// Trying to cull may waste this share of the time that drawing everything takes.
const WASTE: f64 = 0.001;
/// A saving counts for this share of itself, since part of a draw overlaps other work, and culling slows the next tick.
const TRUSTED: f64 = 0.6;
/// Gains are saved up to the cost of drawing everything so many times, so that one slow frame does not stop culling.
const MOST_SAVED: f64 = 4.0;

/// Sets the time that culling has taken against the drawing that it has saved. All times are in seconds.
#[derive(Default)]
pub struct Budget {
    balance: f64,
    /// Drawing everything would have taken this long in the last frame that was culled.
    last_tried: f64,
}

impl Budget {
    /// Starts a frame in which drawing everything would take `all`, and returns whether it may be culled.
    pub fn allows(&mut self, all: f64) -> bool {
        self.balance = (self.balance + WASTE * all).min(MOST_SAVED * all);
        // A crowd that has doubled is another crowd.
        let is_allowed = self.balance >= 0.0 || all > 2.0 * self.last_tried;
        if is_allowed {
            (self.balance, self.last_tried) = (self.balance.max(0.0), all);
        }
        is_allowed
    }

    pub fn settle(&mut self, spent: f64, saved: f64) {
        self.balance += TRUSTED * saved - spent;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the frames that are culled, when drawing everything takes 9 ms and culling takes 2.
    fn culled(budget: &mut Budget, frames: usize, saved: f64) -> usize {
        let mut culled = 0;
        for _ in 0..frames {
            if budget.allows(0.009) {
                budget.settle(0.002, saved);
                culled += 1;
            }
        }
        culled
    }

    #[test]
    fn culling_that_finds_nothing_wastes_a_thousandth_of_the_drawing_until_the_crowd_doubles() {
        let budget = &mut Budget::default();
        assert_eq!(culled(budget, 1_000, 0.0), 5);
        assert_eq!([0.017, 0.019].map(|all| budget.allows(all)), [false, true]);
    }

    #[test]
    fn culling_that_pays_goes_on_through_a_slow_frame_and_stops_soon_after_it_no_longer_pays() {
        let budget = &mut Budget::default();
        assert_eq!(culled(budget, 1_000, 0.008), 1_000);
        budget.settle(0.02, 0.0);
        assert_eq!(culled(budget, 100, 0.008), 100);
        assert!(culled(budget, 100, 0.0) < 25);
    }
}
