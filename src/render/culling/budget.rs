//! Whether culling is worth its time.

/// Trying to cull may waste this share of the time that drawing everything takes.
const WASTE: f64 = 0.01;
/// Gains are saved up to the cost of drawing everything so many times, so that one slow frame does not stop culling.
const MOST_SAVED: f64 = 4.0;

/// Sets the time that culling has taken against the drawing that it has saved. All times are in seconds.
#[derive(Default)]
pub struct Budget {
    balance: f64,
}

impl Budget {
    /// Starts a frame in which drawing everything would take `all`, and returns whether it may be culled.
    pub fn allows(&mut self, all: f64) -> bool {
        self.balance = (self.balance + WASTE * all).min(MOST_SAVED * all);
        self.balance >= 0.0
    }

    pub fn settle(&mut self, spent: f64, saved: f64) {
        self.balance += saved - spent;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts the frames that are culled, when drawing everything takes 9 ms and culling takes 2.
    fn culled(budget: &mut Budget, frames: usize, saved: f64) -> usize {
        (0..frames).filter_map(|_| budget.allows(0.009).then(|| budget.settle(0.002, saved))).count()
    }

    #[test]
    fn culling_that_finds_nothing_wastes_a_hundredth_of_the_drawing() {
        assert!((45..=46).contains(&culled(&mut Budget::default(), 1_000, 0.0)));
    }

    #[test]
    fn culling_that_pays_goes_on_through_a_slow_frame_and_stops_soon_after_it_no_longer_pays() {
        let budget = &mut Budget::default();
        assert_eq!(culled(budget, 1_000, 0.004), 1_000);
        budget.settle(0.02, 0.0);
        assert_eq!(culled(budget, 100, 0.004), 100);
        assert!(culled(budget, 100, 0.0) < 25);
    }
}
