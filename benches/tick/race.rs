//! Times several engines in turns, so that a busy moment of the machine slows them all.

use std::time::Instant;

use seaglow::internals::bench_scene::BenchScene;

use crate::workload::Ending;

pub const TICKS: usize = 300;
/// Enough for each to fill the caches with its own data.
const TICKS_A_TURN: usize = 20;

pub trait Engine {
    /// One tick, with its spawning and packing.
    fn step(&mut self);
    fn ending(&mut self) -> Ending;
}

pub struct Seaglow {
    scene: BenchScene,
    contacts_before: [u64; 2],
}

impl Seaglow {
    pub fn new(scene: Result<BenchScene, seaglow::Error>) -> Self {
        let scene = scene.expect("the scene runs");
        Self { contacts_before: scene.contacts(), scene }
    }
}

impl Engine for Seaglow {
    fn step(&mut self) {
        self.scene.step().expect("the scene runs");
    }

    fn ending(&mut self) -> Ending {
        let mut ending = Ending::default();
        ending.grazes_and_touches =
            [0, 1].map(|kind| self.scene.contacts()[kind] - self.contacts_before[kind]);
        self.scene.for_each_bullet(|bullet| ending.add_bullet(bullet));
        self.scene.picture().iter().for_each(|&instance| ending.add_instance(instance));
        ending
    }
}

/// Prints each engine's median time for a tick, and its ratio to the first one's.
pub fn race(entrants: &mut [(&str, &mut dyn Engine)]) {
    let mut times = vec![Vec::new(); entrants.len()];
    for _ in 0..TICKS / TICKS_A_TURN {
        for ((_, engine), times) in entrants.iter_mut().zip(&mut times) {
            times.extend((0..TICKS_A_TURN).map(|_| {
                let start = Instant::now();
                engine.step();
                start.elapsed()
            }));
        }
    }
    times.iter_mut().for_each(|times| times.sort_unstable());
    for ((name, _), own) in entrants.iter().zip(&times) {
        let (median, first) = (own[TICKS / 2], times[0][TICKS / 2]);
        println!(
            "  {name:<44} {:>7.2} ms {:>6.2}×",
            median.as_secs_f64() * 1e3,
            median.div_duration_f64(first)
        );
    }
}

/// A race between engines that are given the same work, and must end in the same state.
pub fn race_peers(entrants: &mut [(&str, &mut dyn Engine)]) {
    race(entrants);
    let expected = entrants[0].1.ending();
    for (name, engine) in &mut entrants[1..] {
        assert_eq!(engine.ending(), expected, "{name} ends in another state");
    }
    println!("  All end with the same bullets, instances, grazes and hits.");
}
