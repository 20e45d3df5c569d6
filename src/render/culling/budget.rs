//! Whether culling is worth its time.

/// Trying to cull may waste this share of the time that drawing everything takes.
const WASTE: f64 = 0.01;
/// Gains are saved up to the cost of drawing everything so many times, so that one slow frame does not stop culling.
const MOST_SAVED: f64 = 4.0;

/// Sets the time that culling has taken against the drawing that it has saved.
pub struct Budget {
    /// The upload and the draw of one sprite take this long.
    seconds_per_sprite: f64,
    seconds: f64,
}

impl Budget {
    /// The times are those of small sprites in Mesa's software renderer, and on the quickest GPU that has been measured.
    pub fn new(is_software: bool) -> Self {
        Self { seconds_per_sprite: if is_software { 400e-9 } else { 9e-9 }, seconds: 0.0 }
    }

    /// Starts a frame of `count` sprites, and returns whether they may be culled.
    pub fn allows(&mut self, count: usize) -> bool {
        let all = count as f64 * self.seconds_per_sprite;
        self.seconds = (self.seconds + WASTE * all).min(MOST_SAVED * all);
        self.seconds >= 0.0
    }

    pub fn charge(&mut self, seconds: f64, dropped: usize) {
        self.seconds += dropped as f64 * self.seconds_per_sprite - seconds;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: usize = 1_000_000;

    /// Counts the frames that are culled, when each try takes 2 ms. Drawing everything takes 9.
    fn culled(budget: &mut Budget, frames: usize, dropped: usize) -> usize {
        (0..frames).filter_map(|_| budget.allows(COUNT).then(|| budget.charge(0.002, dropped))).count()
    }

    #[test]
    fn culling_that_finds_nothing_wastes_a_hundredth_of_the_drawing() {
        assert!((45..=46).contains(&culled(&mut Budget::new(false), 1_000, 0)));
    }

    #[test]
    fn culling_that_pays_goes_on_through_a_slow_frame_and_stops_soon_after_it_no_longer_pays() {
        let budget = &mut Budget::new(false);
        assert_eq!(culled(budget, 1_000, COUNT / 2), 1_000);
        budget.charge(0.02, 0);
        assert_eq!(culled(budget, 100, COUNT / 2), 100);
        assert!(culled(budget, 100, 0) < 25);
    }
}
