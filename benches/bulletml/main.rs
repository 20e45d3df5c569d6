//! Two BulletML patterns on Seaglow and on libbulletml: `cargo bench --bench bulletml`.
//!
//! It needs a C++ compiler and the library (`g++` and `libbulletml-dev` on Debian). Seaglow's tick also tests hits,
//! retires bullets that leave the field and animates, which the other's does not.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};
use seaglow::internals::Scenario;
use seaglow::{Game, Input, Level};

const PATTERN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bulletml/weave.xml");
const BUSY_PATTERN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bulletml/busy.xml");
const BUSY_LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bulletml/busy.toml");
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bulletml/driver.cpp");
const DRIVER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bulletml-driver");

const BULLETS: usize = 50_000;
/// One period of the pattern, so that every turn has the same work.
const TICKS_A_TURN: u32 = 30;
const TURNS: usize = 19;
/// What 600 moves in fixed point may be off by, in field units.
const TOLERANCE: f64 = 0.01;

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag, and may have no C++.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("weave.xml: {BULLETS} bullets that wake in every 30th tick");
    let (ours, theirs) = race(PATTERN, PATTERN, 1);
    let gap = largest_gap(&ours.positions(), &theirs);
    assert!(gap < TOLERANCE, "the two end {gap} units apart");
    println!("  Both end with the same bullets, to within {gap:.4} units.");

    println!("busy.xml: {BULLETS} bullets that wake in every second tick");
    let (ours, theirs) = race(BUSY_LEVEL, BUSY_PATTERN, 7);
    // Each draws random numbers of its own, so only the counts can agree.
    assert_eq!(ours.game.bullet_count(), theirs.len());
    println!("  Both end with the same number of bullets.");
}

/// Prints the mean tick of the median turn. Returns our run, and where the library's bullets end.
fn race(level: &str, pattern: &str, filling_turns: usize) -> (Seaglow, Vec<[f64; 2]>) {
    let mut library = Library::start(pattern);
    let mut ours = [1, rayon::current_num_threads()].map(|threads| Seaglow::new(level, threads));
    let all_turns = (0..filling_turns + TURNS).map(|_| [library.turn(), ours[0].turn(), ours[1].turn()]);
    let turns: Vec<_> = all_turns.skip(filling_turns).collect();
    let tick_ms = |engine: usize| {
        let seconds = sorted(turns.iter().map(|turn| turn[engine]));
        seconds[TURNS / 2] * 1e3 / f64::from(TICKS_A_TURN)
    };
    println!("  {:<24} {:>7.3} ms", "libbulletml, 1 thread", tick_ms(0));
    for (engine, Seaglow { threads, .. }) in (1..).zip(&ours) {
        let name = format!("Seaglow, {} thread(s)", threads.current_num_threads());
        println!("  {name:<24} {:>7.3} ms {:>6.1}× as fast", tick_ms(engine), tick_ms(0) / tick_ms(engine));
    }
    let [one, all] = ours;
    assert_eq!(one.game.hash(), all.game.hash());
    (one, library.finish())
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Bullets come in any order, so they are matched by their rank along each of three directions.
fn largest_gap(ours: &[[f64; 2]], theirs: &[[f64; 2]]) -> f64 {
    assert_eq!([ours.len(), theirs.len()], [BULLETS; 2]);
    let gaps = [[1.0, 0.0], [0.0, 1.0], [0.6, 0.8]].into_iter().flat_map(|[across, down]| {
        let ranked = |places: &[[f64; 2]]| sorted(places.iter().map(|[x, y]| x * across + y * down));
        ranked(ours).into_iter().zip(ranked(theirs)).map(|(a, b)| (a - b).abs())
    });
    gaps.fold(0.0, f64::max)
}

struct Seaglow {
    game: Game,
    threads: ThreadPool,
}

impl Seaglow {
    fn new(level: &str, threads: usize) -> Self {
        let level = Level::load(level).expect("the pattern loads");
        let threads = ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
        Self { game: Scenario::new(level, Default::default()).ghost(), threads }
    }

    /// Returns the seconds that it took.
    fn turn(&mut self) -> f64 {
        self.threads.install(|| {
            let start = Instant::now();
            (0..TICKS_A_TURN).for_each(|_| self.game.step(Input::default()).expect("the pattern runs"));
            start.elapsed().as_secs_f64()
        })
    }

    /// From `seaglow sim`, whose hash shows that it is the run that was timed.
    fn positions(&self) -> Vec<[f64; 2]> {
        let arguments = ["sim", PATTERN, "--positions", "--at", &self.game.tick().to_string()];
        let output =
            Command::new(env!("CARGO_BIN_EXE_seaglow")).args(arguments).output().expect("seaglow starts");
        let mut state: serde_json::Value = serde_json::from_slice(&output.stdout).expect("sim prints JSON");
        assert_eq!(state["hash"], format!("{:016x}", self.game.hash()));
        serde_json::from_value(state["positions"].take()).expect("sim prints positions")
    }
}

struct Library {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Library {
    fn start(pattern: &str) -> Self {
        let built = Command::new("c++")
            .args(["-O3", "-march=native", "-std=c++20", SOURCE, "-lbulletml", "-o", DRIVER])
            .status();
        assert!(
            built.is_ok_and(|status| status.success()),
            "this needs a C++ compiler and libbulletml's headers"
        );
        let process = Command::new(DRIVER).arg(pattern).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.expect("the driver starts");
        Self { answers: BufReader::new(process.stdout.take().expect("it is piped")).lines(), process }
    }

    /// Returns the seconds that it took, by the driver's own clock.
    fn turn(&mut self) -> f64 {
        writeln!(self.process.stdin.as_mut().expect("it is piped"), "{TICKS_A_TURN}")
            .expect("the driver listens");
        self.answers.next().and_then(|line| line.ok()?.parse().ok()).expect("the driver answers")
    }

    fn finish(mut self) -> Vec<[f64; 2]> {
        drop(self.process.stdin.take());
        let position = |line: String| {
            let (x, y) = line.split_once(' ')?;
            Some([x.parse().ok()?, y.parse().ok()?])
        };
        let positions = self.answers.map(|line| line.ok().and_then(position).expect("a position")).collect();
        assert!(self.process.wait().is_ok_and(|status| status.success()));
        positions
    }
}
