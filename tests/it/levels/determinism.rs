//! A run depends on its level, its seed and its inputs, and on nothing else.

use seaglow::{Difficulty, Game, Input, Level, Rules, Start};

use super::harness::{Folder, State, lines};

/// A little of everything, times `rank`.
const MEDLEY: &str = include_str!("medley.toml");
const PATTERN: &str = include_str!("medley.xml");

fn folder() -> Folder {
    Folder::of(MEDLEY).with("medley.xml", PATTERN)
}

fn run(flags: &str) -> Vec<State> {
    folder().run(&format!("sim level.toml --seed 7 {flags}")).states()
}

/// A player who weaves, fires, focuses, bombs now and then, and always continues.
fn input(tick: u32) -> Input {
    let bomb = if tick % 400 == 130 { Input::BOMB } else { 0 };
    let focus = if tick % 90 < 30 { Input::FOCUS } else { 0 };
    Input::new((tick * 5) as i8, (tick * 3 + 64) as i8, Input::FIRE | Input::CONTINUE | bomb | focus)
}

fn step(game: &mut Game) -> (u64, usize) {
    game.step(input(game.tick())).unwrap();
    (game.hash(), game.events().len())
}

fn new_game() -> Game {
    Game::new(&Level::load(folder().path().join("level.toml")).unwrap(), Difficulty::Normal, 7)
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [one, two, seven] =
        [1, 2, 7].map(|threads| run(&format!("--rank 250 --at 20,50,89,120 --threads {threads}")));
    // Half of them are steered, and a pool is shared out among threads from 16,384 rows on.
    assert!(one[2].bullets > 70_000 && one[2].first_hit.is_some(), "{:?}", one[2]);
    assert_eq!(one, two);
    assert_eq!(one, seven);
}

/// The score is part of the hash, so these runs keep to the first release's rules, whatever today's are.
const FIRST_RULES: &str = "glow.full = 0; player.power_dropped_with_ship = 0; \
    [scoring]; graze = 50; pearl = 1000; pearl_per_graze = 2; cleared_bullet = 10; \
    extra_lives = [1_500_000, 4_000_000, 8_000_000]; \
    crowds_count_less = false; safety_pays_nothing = false; timeouts_pay_nothing = false";

/// These alone are taken from a run. They hold every build and every processor to the same one, as replays need.
#[test]
fn the_hashes_are_pinned() {
    let folder = folder()
        .with("game.toml", lines("title = 'Pinned'; stages = ['level.toml']; rules = 'rules.toml'"))
        .with("rules.toml", lines(FIRST_RULES));
    assert_eq!(folder.run("sim game.toml --seed 7 --at 600").states()[0].hash, "47d7f2a4a960fb88");
    let start = Start::new().seed(7).rules(&Rules::parse(lines(FIRST_RULES)).unwrap());
    let mut game = Game::start(&Level::load(folder.path().join("level.toml")).unwrap(), &start).unwrap();
    let (hash, _) = std::iter::repeat_with(|| step(&mut game)).nth(899).unwrap();
    assert_eq!(format!("{hash:016x}"), "f0a595082317a1a5");
}

#[test]
fn a_restored_snapshot_goes_on_as_the_unbroken_run_does() {
    let (mut unbroken, mut snapshots, mut states) = (new_game(), Vec::new(), Vec::new());
    while unbroken.tick() < 900 {
        snapshots.push(unbroken.snapshot());
        states.push(step(&mut unbroken));
    }
    let mut restored = new_game();
    for (tick, snapshot) in snapshots.iter().enumerate().step_by(13).rev() {
        restored.restore(snapshot);
        for expected in states[tick..].iter().take(150) {
            assert_eq!(step(&mut restored), *expected, "restored at {tick}, now at {}", restored.tick());
        }
    }
}

#[test]
fn one_emitters_draws_leave_anothers_alone() {
    let level = |others: u32| {
        let spawns = "spawn = [{ emitter = 'idle' }, { emitter = 'a' }]";
        let idle = format!("[emitter.idle]; every = 1; count = {others}; when = 'rand(0, 1) > 1'");
        format!(
            "{spawns}; {idle}; [emitter.a]; every = 2; angle = 'rand(0, 360)'; steps = [{{ at = 3, turn = 'rand(0, 90)' }}]"
        )
    };
    assert_eq!(Folder::of(&level(1)).sim("--at 50"), Folder::of(&level(9)).sim("--at 50"));
}
