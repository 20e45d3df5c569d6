//! A tick of each kind of bullet beside one of straight bullets, and its memory: `cargo bench --bench kinds [NAME...]`.
//!
//! Each kind keeps about 400,000 bullets live, and replaces 2,000 in each tick unless it says otherwise.

#[path = "../tick/resident.rs"]
mod resident;

use std::process::Command;
use std::time::Instant;

use seaglow::internals::{Scenario, start_pool};
use seaglow::{Game, Input, Level, Start};

const USUAL: &str = r#"
field = [1280, 720]
emitter.giant = { bullet = "mote", hitbox = 900, life = 1 }
emitter.usual = { bullet = "mote", every = 1, count = 2000, spread = 0, angle = "rand(0, 360)", speed = "rand(0.3, 1.5)", life = 200 }
current.whirl = { pull = 0.01, swirl = 0.02, radius = 900 }
current.wake = { x = "player_x", y = "player_y", radius = 70, pull = -0.2 }
current.tide = { flow = ["0.004 * sin(time)", 0] }
emitter.child = { bullet = "mote", speed = 0.2, life = 100 }
emitter.even = { extends = "usual", dx = "rand(-640, 640)", dy = "rand(-360, 360)", margin = 300 }
state = { counted = 0 }
unit.post = { health = 1e9, hitbox = 3 }
"#;

/// Each with the keys in which it differs from the usual emitter. The second half are the awkward ones.
const KINDS: [(&str, &str); 32] = [
    ("straight", ""),
    ("churn", "count = 20000, life = 20"),
    ("bounce", "speed = 'rand(3, 8)', bounces = 9, edges = ['left', 'right', 'top', 'bottom']"),
    ("curve", "steps = [{ at = 0, turn = 200, over = 200 }]"),
    (
        "steps",
        "steps = [{ at = 30, speed = 0.4, over = 20 }, { at = 70, turn = 40 }, { at = 110, speed = 1.5, over = 20 }, { at = 150, angle = 'aim' }]",
    ),
    ("gravity", "gravity = 0.004"),
    ("homing", "homing = 0.5"),
    ("orbit", "orbit = 0.7"),
    ("bulletml", BULLETML),
    ("currents", "currents = ['whirl', 'wake', 'tide'], drag = 0.01, margin = 900"),
    ("when", "steps = [{ when = 'distance < 60', speed = 0.5 }]"),
    ("wrap", "speed = 'rand(3, 8)', wraps = 9, edges = ['left', 'right', 'top', 'bottom']"),
    (
        "varied-gravity",
        "bullet = ['mote', 'rice', 'orb'], life = 'rand(100, 300)', margin = 900, gravity = 'rand(0, 0.008)', gravity_angle = 'rand(0, 360)'",
    ),
    (
        "varied-steps",
        "life = 'rand(150, 250)', steps = [{ at = 'rand(10, 60)', speed = 'speed / 2', over = 'rand(5, 40)' }, { at = 'rand(60, 140)', turn = 'rand(-90, 90)', over = 30, ease = 'out' }]",
    ),
    (
        "mixed",
        "gravity = 0.004, homing = 0.5, bounces = 2, steps = [{ at = 30, speed = 0.4, over = 60 }, { at = 90, turn = 90, over = 60 }]",
    ),
    ("steered-currents", "currents = ['whirl', 'wake', 'tide'], drag = 0.01, wraps = 9, margin = 900"),
    (
        "varied-when",
        "each = { reach = 'rand(30, 200)' }, steps = [{ when = 'distance < reach and speed > 0.5', scale = 2, over = 9 }]",
    ),
    ("after-giant", ""),
    ("splitting", "steps = [{ at = 100, emit = 'child', vanish = true }]"),
    ("laser", "laser = 20, warn = 0, follow = false, width = 4"),
    ("trail", "trail = 8, width = 4"),
    ("shot", "extends = 'even', steps = [{ on = 'shot', vanish = true }]"),
    ("shot-often", "extends = 'even', steps = [{ on = 'shot', color = 'cyan' }]"),
    ("shot-at-source", "steps = [{ on = 'shot', color = 'cyan' }]"),
    ("crater", "extends = 'even', crater = 6, steps = [{ on = 'shot', vanish = true }]"),
    ("damage", "extends = 'even', count = 4170, damage = 1"),
    ("add", "steps = [{ at = 100, add = { counted = 1 } }]"),
    ("add-each-tick", "steps = [{ at = 0, every = 1, add = { counted = 1 } }]"),
    ("harmless", "harmless = 'time % 30 < 15'"),
    ("floating", "floats = 1, margin = 900"),
    ("floating-evenly", "extends = 'even', floats = 1"),
    ("touch", "steps = [{ on = 'touch', vanish = true }]"),
];

const WATER: &str = r#"
water.flow = [0.2, 0]
current.spoon = { x = "300 * sin(time)", y = "200 * cos(time)", radius = 60, stir = ["5 * cos(time)", "-3 * sin(time)"] }
current.spring = { radius = 20, pour = 200 }
"#;

/// In place of keys, it stands for `busy.xml`, whose bullets wake in every second tick.
const BULLETML: &str = "busy.xml";

const FILLING_TICKS: usize = 320;
const TURNS: usize = 10;
const TICKS_A_TURN: usize = 20;

fn main() {
    start_pool(None);
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [word, name] = &names[..]
        && word == "resident"
    {
        let live = filled(name).bullet_count();
        return print!("{:.0}", resident::bytes("VmHWM") / live as f64);
    }
    let is_wanted =
        |name: &&str| names.is_empty() || *name == "straight" || names.iter().any(|word| word == name);
    let kinds = KINDS.iter().map(|(name, _)| *name).filter(is_wanted);
    let mut runs: Vec<_> = kinds.map(|name| (name, filled(name), Vec::new())).collect();
    for _ in 0..TURNS {
        for (name, game, turns) in &mut runs {
            let start = Instant::now();
            run(name, game, TICKS_A_TURN);
            turns.push(start.elapsed() / TICKS_A_TURN as u32);
        }
    }
    println!("A mean tick of the median of {TURNS} turns, on {} threads", rayon::current_num_threads());
    let mut straight = None;
    for (name, game, turns) in &mut runs {
        turns.sort_unstable();
        let (tick, live) = (turns[TURNS / 2], game.bullet_count());
        let each = tick.as_secs_f64() / live as f64;
        let (ratio, milliseconds, bytes) =
            (each / *straight.get_or_insert(each), tick.as_secs_f64() * 1e3, peak_bytes(name));
        println!(
            "  {name:<16} {live:>7} live {milliseconds:>7.2} ms {ratio:>6.1}× {bytes:>5} bytes a bullet"
        );
    }
}

fn filled(name: &str) -> Game {
    let (_, keys) = KINDS.iter().find(|(known, _)| *known == name).expect("a kind's name");
    let other_spawn = match name {
        "after-giant" => ", { emitter = 'giant', at = 9 }",
        "damage" => {
            ", { unit = 'post', count = 1000, x = 'i % 40 * 32 - 624', y = 'floor(i / 40) * 28 - 322' }"
        }
        _ => "",
    };
    let water = if name.starts_with("floating") { WATER } else { "" };
    let base = if keys.contains("extends") { "" } else { "extends = 'usual'," };
    let level = match *keys {
        BULLETML => Level::load(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/kinds/busy.toml")),
        keys => Level::parse(
            "kind.toml",
            format!(
                "{USUAL}{water}spawn = [{{ emitter = 'crowd' }}{other_spawn}]\nemitter.crowd = {{ {base} {keys} }}"
            ),
        ),
    };
    let level = level.unwrap_or_else(|error| panic!("{error}"));
    // Its ship is a ghost, whose hits clear no bullets.
    let mut scenario = Scenario::new(level, Default::default());
    scenario.setup.carried =
        Some(Game::start(&scenario.level, &Start::new().power(100)).expect("it starts").stock());
    let mut game = scenario.ghost();
    run(name, &mut game, FILLING_TICKS);
    game
}

/// The ship fires at full power into the kinds that can be shot.
fn run(name: &str, game: &mut Game, ticks: usize) {
    let input = Input::new(0, 0, if name.starts_with("shot") || name == "crater" { Input::FIRE } else { 0 });
    (0..ticks).for_each(|_| game.step(input).expect("the level runs"));
}

/// Of a whole process of its own, for each live bullet.
fn peak_bytes(name: &str) -> String {
    let mut itself = Command::new(std::env::current_exe().expect("the benchmark's own path"));
    String::from_utf8_lossy(&itself.args(["resident", name]).output().expect("it starts again").stdout).into()
}
