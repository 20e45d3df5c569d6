//! Tick and pack: against hecs, at ten times the count, and in memory.
//!
//! `cargo bench --bench tick` runs them all, and `cargo bench --bench tick -- hecs` the one with that word.

mod fused_hecs;
mod kernel;
mod race;
mod resident;
mod workload;

use std::hint::black_box;
use std::process::Command;

use seaglow::internals::bench_scene::BenchScene;
use seaglow::internals::start_pool;

use self::fused_hecs::FusedHecs;
use self::race::{Engine, Seaglow, TICKS, race, race_peers};
use self::workload::Ending;

const MILLION: usize = 1_000_000;

fn main() {
    start_pool(None);
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [word, count] = &words[..]
        && word == "resident"
    {
        return print_resident_bytes(count.parse().expect("a count"));
    }
    let all: [(&str, fn()); 3] = [("hecs", against_hecs), ("scaling", scaling), ("memory", memory)];
    for (name, benchmark) in
        all.into_iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("{name}, on {} threads", rayon::current_num_threads());
        benchmark();
    }
}

fn against_hecs() {
    race_peers(&[|work| ("hecs, one fused parallel pass", Box::new(FusedHecs::new(work)))]);
}

fn scaling() {
    race(&mut [
        ("1,000,000 straight bullets", &mut Seaglow::new(BenchScene::filled(MILLION))),
        ("10,000,000 straight bullets", &mut Seaglow::new(BenchScene::filled(10 * MILLION))),
        ("copying the bytes of 1,000,000", &mut Floor::new(MILLION)),
        ("copying the bytes of 10,000,000", &mut Floor::new(10 * MILLION)),
    ]);
}

/// The least that a tick could take: it reads 24 bytes a bullet, writes 12 of them back, and writes 8 more.
struct Floor {
    /// Each column of a block, as words.
    changed: Vec<[u32; 3]>,
    read: Vec<[u32; 3]>,
    written: Vec<[u32; 2]>,
}

impl Floor {
    fn new(count: usize) -> Self {
        Self { changed: vec![[1; 3]; count], read: vec![[1; 3]; count], written: vec![[1; 2]; count] }
    }
}

impl Engine for Floor {
    fn step(&mut self) {
        use rayon::prelude::*;
        const BLOCK: usize = 1024;
        let blocks = (
            self.changed.par_chunks_mut(BLOCK),
            self.read.par_chunks(BLOCK),
            self.written.par_chunks_mut(BLOCK),
        );
        blocks.into_par_iter().for_each(|(changed, read, written)| {
            let (changed, written) = (changed.as_flattened_mut(), written.as_flattened_mut());
            changed.iter_mut().zip(read.as_flattened()).for_each(|(word, other)| *word ^= other);
            written.copy_from_slice(&changed[..written.len()]);
        });
        black_box(&self.written);
    }

    fn ending(&mut self) -> Ending {
        Ending::default()
    }
}

/// Each count has a process of its own, whose whole peak is counted.
fn memory() {
    for count in [MILLION, 10 * MILLION] {
        let mut itself = Command::new(std::env::current_exe().expect("the benchmark's own path"));
        assert!(itself.args(["resident", &count.to_string()]).status().expect("it starts again").success());
    }
}

fn print_resident_bytes(count: usize) {
    let mut scene = BenchScene::filled(count).expect("the scene runs");
    (0..TICKS).for_each(|_| scene.step().expect("the scene runs"));
    let bytes = resident::bytes("VmHWM") / scene.live() as f64;
    println!("  {count:>10} bullets: {bytes:.1} resident bytes each, at the peak");
}
