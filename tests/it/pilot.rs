//! `solve`, `solve --skill` and `safespots`.

use std::process::{Command, Output};

use seaglow::{Input, Replay};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A level in a folder of its own, in which the commands run.
struct Trial(TempDir);

impl Trial {
    fn of(level: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("level.toml"), level).unwrap();
        Self(folder)
    }

    /// `line` is a subcommand and its flags.
    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
        command.current_dir(&self.0).args(line.split(' ')).arg("level.toml").output().unwrap()
    }

    fn json(&self, line: &str, status: i32) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn complaint(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn file(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.0.path().join(name)).ok()
    }
}

/// One wall across the field, without the bullets whose centres are within `half_gap` of x = -200.
fn wall(half_gap: u32, speed: u32) -> Trial {
    Trial::of(&format!(
        "spawn = [{{ emitter = 'wall', y = -300 }}]
        [emitter.wall]
        count = 121
        spread = 0
        dx = 'i * 4 - 240'
        when = 'abs(i * 4 - 40) >= {half_gap}'
        hitbox = 4
        speed = {speed}"
    ))
}

fn boss(health: u32) -> Trial {
    Trial::of(&format!(
        "spawn = [{{ boss = 'eel', y = -400 }}]
        emitter.rings = {{ every = 'diff(50, 30, 20, 12)', count = 'diff(12, 24, 36, 48)', angle = 'rand(0, 360)' }}
        emitter.fan = {{ every = 40, count = 5, spread = 50, angle = 'aim', speed = 3.5 }}
        emitter.beam = {{ every = 100, angle = 'aim', speed = 0, laser = 700, warn = 40, life = 80 }}
        emitter.hounds = {{ every = 60, count = 4, homing = 1.5, life = 200 }}
        [boss.eel]
        dialogue = [{{ who = 'boss', text = 'Turn back.' }}]
        [[boss.eel.phase]]
        name = 'Rings'
        health = {health}
        timeout = '20s'
        emitters = ['rings', 'fan']
        path = [{{ to = [150, -170], over = 90 }}, {{ wait = 120 }}, {{ to = [-150, -170], over = 200 }}]
        [[boss.eel.phase]]
        name = 'Hounds'
        timeout = '8s'
        emitters = ['beam', 'hounds']"
    ))
}

#[test]
fn finds_the_one_gap_in_a_wall() {
    for (half_gap, speed) in [(16, 1), (8, 3), (16, 10)] {
        let report = wall(half_gap, speed).json("solve", 0);
        assert_eq!((&report["cleared"], &report["hits"]), (&json!(true), &json!(0)));
    }
}

#[test]
fn a_wall_with_no_gap_is_not_cleared_and_is_named() {
    let trial = wall(0, 6);
    let output = trial.run("solve --json -o run.replay");
    let (report, message) =
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), String::from_utf8_lossy(&output.stderr));
    assert_eq!((output.status.code(), &report["cleared"]), (Some(1), &json!(false)));
    assert_eq!((&report["trapped"]["emitter"], &report["trapped"]["line"]), (&json!("wall"), &json!(2)));
    assert!(message.contains("`wall` (level.toml:2)") && message.contains("not proof"), "{message}");
    assert_eq!(trial.file("run.replay"), None);
}

#[test]
fn finds_the_channel_through_a_crowd_of_motes() {
    let trial = Trial::of(
        "spawn = [{ emitter = 'motes', y = -320 }]
        [emitter.motes]
        bullet = 'mote'
        every = 1
        count = 120
        spread = 0
        dx = 'i * 4 - 238'
        when = 'abs(i * 4 - 238 - 160 * cos(t)) > 20'
        speed = 3",
    );
    assert!(trial.json("solve --ticks 400", 0)["sections"][0]["most_bullets"].as_u64() > Some(20_000));
}

#[test]
fn beats_a_boss_and_the_replay_verifies() {
    let trial = boss(1000);
    let report = trial.json("solve --difficulty hard -o run.replay", 0);
    let verdict = Replay::from_bytes(&trial.file("run.replay").unwrap()).unwrap().verify();
    assert_eq!((verdict.first_bad_tick, verdict.cleared, verdict.hits), (None, true, 0));
    assert_eq!(report["ticks"], verdict.ticks);
    let [_, rings, hounds] = &report["sections"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!((500..1200).contains(&rings["ticks"].as_u64().unwrap()), "{rings}");
    assert_eq!((&hounds["name"], &hounds["ticks"]), (&json!("Hounds"), &json!(480)));
}

#[test]
fn a_boss_that_is_only_waited_out_is_not_beaten() {
    let trial = boss(4000);
    let report = trial.json("solve --difficulty easy", 1);
    assert_eq!((&report["cleared"], &report["timed_out"]["section"]), (&json!(false), &json!("Rings")));
    let report = trial.json("solve --difficulty easy --phase rings --power 100 --ticks 300", 0);
    assert_eq!((&report["ticks"], &report["sections"][0]["power"]), (&json!(300), &json!(100)));
}

#[test]
fn a_run_that_is_cut_short_is_not_said_to_have_cleared_the_level() {
    let said = |line: &str| String::from_utf8(wall(16, 4).run(line).stdout).unwrap();
    assert!(said("solve --ticks 30").ends_with("Survived without a hit for 30 ticks (0.5 s).\n"));
    assert!(said("solve --ticks 3000").contains("Cleared without a hit"));
}

#[test]
fn no_result_is_saved_over_the_level() {
    let trial = wall(16, 4);
    assert!(trial.complaint("safespots -o ./level.toml").contains("is a part of the level"));
    assert!(trial.complaint("solve -o level.toml").contains("is not a replay"));
    assert_eq!(trial.json("solve", 0)["cleared"], true);
}

#[test]
fn names_cannot_steer_the_terminal_and_a_closed_one_loses_no_replay() {
    let trial = Trial::of(
        r#"spawn = [{ emitter = "e", name = "\u001b[2J" }]
        emitter.e = { angle = 0 }"#,
    );
    let output = trial.run("solve");
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(printed.contains("\u{fffd}[2J") && !printed.contains('\u{1b}'), "{printed}");

    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    command.current_dir(&trial.0).args(["solve", "level.toml", "-o", "run.replay"]).stderr(closed);
    assert!(command.output().unwrap().status.success() && trial.0.path().join("run.replay").exists());
}

#[test]
fn a_level_with_no_end_needs_a_number_of_ticks() {
    let trial = Trial::of("emitter.drip = { every = 30, angle = 'aim' }\nspawn = [{ emitter = 'drip' }]");
    assert!(trial.complaint("solve").contains("has no end"));
    assert!(trial.complaint("solve --ticks 9 --phase drop").contains("no wave or phase called `drop`"));
    assert_eq!(trial.json("solve --ticks 500", 0)["ticks"], 500);
}

#[test]
fn modelled_hits_fall_with_skill_and_rise_with_difficulty() {
    let trial = boss(100_000);
    let hits = |skill: &str, difficulty: &str| {
        let report = trial.json(&format!("solve --skill {skill} --difficulty {difficulty} --seeds 12"), 0);
        assert_eq!(report["sections"][2]["name"], "Hounds");
        report["mean_hits"].as_f64().unwrap()
    };
    let [novice, regular, expert] = ["novice", "regular", "expert"].map(|skill| hits(skill, "hard"));
    assert!(novice > regular && regular > expert, "{novice} {regular} {expert}");
    assert!(hits("regular", "easy") < regular && regular < hits("regular", "lunatic"));
    assert!(hits("expert", "easy") < expert);
    let table = String::from_utf8(trial.run("solve --skill novice --seeds 2").stdout).unwrap();
    assert!(table.contains("a model's figures") && table.contains('█'), "{table}");
}

#[test]
fn safe_spots_are_the_gap_in_a_wall() {
    let trial = wall(16, 4);
    let report = trial.json("safespots -o map.png", 0);
    let spots: Vec<[f64; 2]> = serde_json::from_value(report["spots"].clone()).unwrap();
    // The wall starts below the top row, and the gap leaves one column clear.
    assert!(spots.iter().all(|&[x, y]| x == -200.0 || y == -310.0), "{spots:?}");
    assert_eq!((spots.len(), &report["share"]), (30 + 39, &json!(69.0 / 1200.0)));
    let map = png::Decoder::new(std::io::Cursor::new(trial.file("map.png").unwrap())).read_info().unwrap();
    assert_eq!(map.info().size(), (480, 640));
}

#[test]
fn aimed_fire_leaves_safe_only_what_is_out_of_range() {
    let trial = Trial::of(
        "emitter.dart = { angle = 'aim', range = 100, hitbox = 4 }\nspawn = [{ emitter = 'dart' }]",
    );
    let middles = |count: i32| (0..count).map(move |index| f64::from(index * 16 + 8 - count * 8));
    let beyond = middles(40).flat_map(|y| middles(30).filter(move |x| x.hypot(y) > 106.0));
    assert_eq!(trial.json("safespots", 0)["safe_cells"], beyond.count());
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let trial = boss(600);
    for (line, output) in [
        ("solve -o run", "run"),
        ("safespots --phase Rings --ticks 250 -o map", "map"),
        ("solve --skill regular --seeds 3", "run"),
    ] {
        let [one, three] =
            [1, 3].map(|threads| (trial.json(&format!("{line} --threads {threads}"), 0), trial.file(output)));
        assert_eq!(one, three, "{line}");
    }
}

#[test]
fn a_huge_field_is_mapped_in_larger_cells() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("sea.toml");
    std::fs::write(&level, "field = [16000, 16000]\nspawn = [{ emitter = 'a' }]\nemitter.a = { every = 9 }")
        .unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_seaglow"));
    let output = command.arg("safespots").arg(&level).args(["--ticks", "20", "--json"]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((report["cell"].as_f64(), report["cells"].as_u64()), (Some(128.0), Some(125 * 125)));
}

#[test]
fn the_pilot_clears_each_example_of_a_rule_for_the_player() {
    // The first two cannot be won without Special, and the last not without digging.
    for (example, uses_special) in
        [("polarity", true), ("parry", true), ("chain", false), ("secret", false), ("sand", false)]
    {
        let path = format!("{}/levels/examples/{example}.toml", env!("CARGO_MANIFEST_DIR"));
        let trial = Trial::of(&std::fs::read_to_string(path).unwrap());
        assert_eq!(trial.json("solve -o run.replay", 0)["cleared"], true, "{example}");
        let replay = Replay::from_bytes(&trial.file("run.replay").unwrap()).unwrap();
        let (_, inputs) = replay.runs().next().unwrap();
        assert_eq!(inputs.iter().any(|input| input.buttons & Input::SPECIAL != 0), uses_special, "{example}");
        assert_eq!(replay.verify().first_bad_tick, None);
    }
}

#[test]
fn safe_spots_know_of_water_that_the_ship_moves() {
    let safe_cells = |pour: u32| {
        let trial = Trial::of(&format!(
            "field = [64, 64]
            water.flow = [0, 1]
            current.spring = {{ x = 'player_x', y = 'player_y', radius = 12, pour = {pour} }}
            emitter.wall = {{ bullet = 'mote', count = 40, spread = 0, dx = 'i * 2 - 40', speed = 0, floats = 1 }}
            spawn = [{{ emitter = 'wall', y = -50 }}]"
        ));
        trial.json("safespots --ticks 120", 0)["safe_cells"].clone()
    };
    assert_eq!([safe_cells(0), safe_cells(200)], [0, 16]);
}
