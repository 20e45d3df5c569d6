//! Writes levels to a scratch folder and runs the binary on them.
//!
//! To keep a test's level on one line, `; ` in it stands for a line break.

use std::path::Path;
use std::process::Command;

use seaglow::{Difficulty, EventKind, Game, Input, Level};
use serde::Deserialize;
use tempfile::TempDir;

pub type Point = [f64; 2];

/// What a few hundred moves in fixed point may be off by.
const TOLERANCE: f64 = 0.01;

/// One line of `seaglow sim`.
#[derive(Debug, Deserialize, PartialEq)]
pub struct State {
    pub tick: u32,
    pub bullets: usize,
    pub fired: u64,
    pub first_hit: Option<u32>,
    pub hash: String,
    #[serde(default)]
    pub positions: Vec<Point>,
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn states(self) -> Vec<State> {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `place` is `file:line:column`.
    #[track_caller]
    pub fn assert_refused(&self, place: &str, words: &str) {
        assert_eq!(self.status, Some(1), "{self:?}");
        let is_told = self.stderr.contains(&format!("--> {place}\n")) && self.stderr.contains(words);
        assert!(is_told, "expected `{words}` at {place} in:\n{}", self.stderr);
    }
}

pub fn seaglow(folder: &Path, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    outcome_of(command.current_dir(folder).args(arguments.split_whitespace()))
}

fn outcome_of(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `level.toml`.
    pub fn of(level: &str) -> Self {
        Self::empty().with("level.toml", lines(level))
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        seaglow(self.path(), arguments)
    }

    /// For arguments that hold spaces.
    pub fn run_args(&self, arguments: &[&str]) -> Outcome {
        outcome_of(Command::new(env!("CARGO_BIN_EXE_seaglow")).current_dir(self.path()).args(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: &[u8]) -> Outcome {
        std::fs::write(self.path().join("input"), input).unwrap();
        let input = std::fs::File::open(self.path().join("input")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
        outcome_of(command.current_dir(self.path()).args(arguments.split_whitespace()).stdin(input))
    }

    /// The state after the one tick that `flags` asks for.
    #[track_caller]
    pub fn sim(&self, flags: &str) -> State {
        self.run(&format!("sim level.toml --positions {flags}")).states().remove(0)
    }
}

pub fn lines(level: &str) -> String {
    level.replace("; ", "\n")
}

/// A level that starts one emitter at the origin. Its keys begin on line 3, and other tables may follow them.
pub fn emitter(keys: &str) -> String {
    spawned("", keys)
}

/// The same, with further keys for the spawn.
pub fn spawned(spawn: &str, keys: &str) -> String {
    format!("spawn = [{{ emitter = 'main', {spawn} }}]; [emitter.main]; {keys}")
}

#[track_caller]
pub fn sim(level: &str, flags: &str) -> State {
    Folder::of(level).sim(flags)
}

/// Where the bullets are after `tick`. One that is fired in tick 1 has then made `tick - 1` moves.
#[track_caller]
pub fn check_positions(level: &str, tick: u32, expected: &[Point]) {
    assert_same_places(&sim(level, &format!("--at {tick}")).positions, expected);
}

#[track_caller]
pub fn assert_same_places(found: &[Point], expected: &[Point]) {
    let mut left = found.to_vec();
    for wanted in expected {
        let nearby = left.iter().position(|[x, y]| (x - wanted[0]).hypot(y - wanted[1]) < TOLERANCE);
        left.swap_remove(nearby.unwrap_or_else(|| panic!("nothing at {wanted:?} among {found:?}")));
    }
    assert!(left.is_empty(), "also found {left:?}");
}

/// The states after ticks 1 to `last`.
#[track_caller]
pub fn history(folder: &Folder, last: u32) -> Vec<State> {
    let ticks: Vec<_> = (1..=last).map(|tick| tick.to_string()).collect();
    folder.run(&format!("sim level.toml --at {}", ticks.join(","))).states()
}

/// The tick in which each bullet is fired, of the first 60.
#[track_caller]
pub fn firings(folder: &Folder) -> Vec<u32> {
    let mut ticks = Vec::new();
    history(folder, 60).iter().for_each(|state| ticks.resize(state.fired as usize, state.tick));
    ticks
}

#[track_caller]
pub fn check_firings(level: &str, expected: &[u32]) {
    assert_eq!(firings(&Folder::of(level)), expected);
}

/// The tick in which the level's last bullet is retired.
#[track_caller]
pub fn check_retired(level: &str, tick: u32) {
    let states = history(&Folder::of(level), tick);
    assert_eq!(states.iter().rfind(|state| state.bullets > 0).map(|state| state.tick + 1), Some(tick));
}

/// For a player at (0, 240), in the first 600 ticks.
#[track_caller]
pub fn check_first_hit(level: &str, expected: Option<u32>) {
    assert_eq!(sim(level, "").first_hit, expected);
}

/// `check` says `words`, and ends with this status: 0 for a warning and 1 for an error.
#[track_caller]
pub fn check_told(folder: &Folder, status: i32, words: &str) {
    let outcome = folder.run("check level.toml --difficulty normal");
    assert!(
        outcome.status == Some(status) && outcome.stderr.contains(words),
        "expected `{words}` in {outcome:?}"
    );
}

/// A PNG file whose pixels are white, and as opaque as `alphas` says.
pub fn png(width: u32, alphas: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, alphas.len() as u32 / width);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    let samples: Vec<_> = alphas.iter().flat_map(|&alpha| [255, alpha]).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

pub fn polar(degrees: f64, length: f64) -> Point {
    [length * degrees.to_radians().sin(), -length * degrees.to_radians().cos()]
}

/// Where these moves, each a direction and a length, lead from the origin.
pub fn after(moves: &[(f64, f64)]) -> Point {
    moves
        .iter()
        .map(|&(degrees, length)| polar(degrees, length))
        .fold([0.0; 2], |[x, y], [dx, dy]| [x + dx, y + dy])
}

#[track_caller]
pub fn game(level: &str) -> Game {
    let level = Level::parse("level.toml", lines(level)).unwrap_or_else(|error| panic!("{error}"));
    Game::new(&level, Difficulty::Normal, 0)
}

/// Holds `input` up to and including the tick `last`, and returns each event with its tick.
#[track_caller]
pub fn play(game: &mut Game, input: Input, last: u32) -> Vec<(u32, EventKind)> {
    let mut events = Vec::new();
    while game.tick() < last {
        game.step(input).unwrap();
        events.extend(game.events().iter().map(|event| (game.tick(), event.kind)));
    }
    events
}

pub fn ticks_of(kind: EventKind, events: &[(u32, EventKind)]) -> Vec<u32> {
    events.iter().filter(|(_, other)| *other == kind).map(|&(tick, _)| tick).collect()
}
