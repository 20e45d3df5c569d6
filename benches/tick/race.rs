//! Times several engines in turns, so that a busy moment of the machine slows them all.

use std::time::Instant;

use seaglow::internals::bench_scene::{BenchScene, Point};

use crate::workload::{Ending, Workload};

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

/// Makes a peer for a workload, and gives its name.
pub type Peer = fn(&'static Workload) -> (&'static str, Box<dyn Engine>);

/// Races Seaglow against peers that are given the same work, with straight bullets and with falling ones.
pub fn race_peers(peers: &[Peer]) {
    const COUNT: usize = 1_000_000;
    for gravity in [None, Some(Point::new(0.0, 1.0 / 1024.0))] {
        let (kind, scene): (_, fn() -> _) = match gravity {
            None => ("straight", || BenchScene::filled(COUNT)),
            Some(_) => ("falling", || BenchScene::filled_from(include_str!("falling.toml"), COUNT)),
        };
        let work = Box::leak(Box::new(Workload::record(scene().expect("the scene runs"), gravity, TICKS)));
        let mut engines = vec![("Seaglow", Box::new(Seaglow::new(scene())) as Box<dyn Engine>)];
        engines.extend(peers.iter().map(|peer| peer(work)));
        println!("1,000,000 {kind} bullets");
        race(&mut Vec::from_iter(
            engines.iter_mut().map(|(name, engine)| (*name, &mut **engine as &mut dyn Engine)),
        ));
        let expected = engines[0].1.ending();
        for (name, engine) in &mut engines[1..] {
            // A falling peer rounds its velocities in another way, so only its count can be held to Seaglow's.
            let ending = engine.ending();
            assert!(
                ending == expected || gravity.is_some() && ending.bullets() == expected.bullets(),
                "{name} ends in another state"
            );
        }
    }
}
