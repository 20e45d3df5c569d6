use super::flock::Flock;
use super::fountain::Fountain;
use super::population::ROWS_PER_JOB;
use super::scene::Simulation;
use super::timing::Stopwatch;
use super::units::Units;
use crate::sim::Instance;
use crate::sim::world::blocks::BLOCK;

/// The last picture.
pub fn run<S: Simulation>(simulation: &mut S, ticks: u32) -> S::Picture {
    let mut picture = S::Picture::default();
    (0..ticks).for_each(|_| simulation.step(&mut picture, &Stopwatch::default()).unwrap());
    picture
}

fn pictures(count: usize, seed: u64, threads: usize) -> [Vec<Instance>; 3] {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        [
            run(&mut Fountain::new(count, seed).unwrap(), 40),
            run(&mut Units::new(count, seed).unwrap(), 40).instances,
            run(&mut Flock::new(count, seed).unwrap(), 40).instances,
        ]
    })
}

#[test]
fn the_seed_decides_a_picture_and_the_threads_do_not() {
    let count = 2 * ROWS_PER_JOB + 7;
    let alone = pictures(count, 1, 1);
    assert!(alone == pictures(count, 1, 5));
    assert!(alone.iter().zip(pictures(count, 2, 1)).all(|(first, second)| *first != second));
}

#[test]
fn any_count_is_packed_whole() {
    for count in [0, 1, 2, BLOCK - 1, BLOCK, BLOCK + 1, ROWS_PER_JOB + 1] {
        let pictures = pictures(count, 0, 2);
        assert_eq!(pictures.each_ref().map(Vec::len), [count; 3]);
        // A fountain's bullets are hidden while they rest, but a creature never is.
        assert!(pictures[1..].iter().flatten().all(|instance| *instance != Instance::default()));
    }
}
