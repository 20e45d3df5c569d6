//! `sim --stdin`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use super::played;
use crate::levels::harness::{Folder, emitter};

#[test]
fn each_line_is_one_tick_under_the_real_rules() {
    let folder = Folder::of(&emitter("angle = 180; speed = 60; hitbox = 3"));
    let inputs = "\u{feff}{\"dy\": -1, \"focus\": true}\r\n\r\n{}\n\n\n{\"bomb\": true}";
    let states = played(&folder, "level.toml --positions", inputs);
    let bullet = ["positions", "velocities", "hitboxes"].map(|key| states[1][key].clone());
    assert_eq!(bullet, [json!([[0.0, 60.0]]), json!([[0.0, 60.0]]), json!([3.0])]);
    assert!((states[0]["ship"]["position"][1].as_f64().unwrap() - 237.6).abs() < 0.001);
    let is_hit = states.iter().map(|state| state["ship"]["hit"] == true);
    assert!(is_hit.eq([false, false, false, false, true, false]));
    assert_eq!(["tick", "hits", "bombs", "lives"].map(|key| states[5][key].clone()), [6, 1, 2, 2]);
}

#[test]
fn near_gives_the_nearest_bullets_in_order_and_a_line_can_restart_the_run() {
    let folder = Folder::of(&emitter(
        "count = 40; spread = 0; speed = 0; dx = '400 - i * 9'; dy = '240 + rand(0, 0.01)'; margin = 999",
    ));
    let inputs = "{}\n{}\n{\"restart\": true}\n{}\n{\"restart\": true, \"seed\": 5}\n{}\n";
    let states = played(&folder, "level.toml --near 3", inputs);
    let xs = states[1]["positions"].as_array().unwrap().iter().map(|place| place[0].as_f64().unwrap());
    assert!(xs.eq([49.0, 58.0, 67.0]) && states[1]["bullets"] == 40);
    assert!(states.iter().map(|state| state["tick"].as_u64().unwrap()).eq([1, 2, 0, 1, 0, 1]));
    assert!(states[3] == states[0] && states[5] != states[0]);
    assert_eq!(played(&folder, "level.toml --near 99", "{}\n")[0]["hitboxes"].as_array().unwrap().len(), 40);
}

#[test]
fn it_answers_before_the_next_line_comes() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    let mut sim = command
        .args(["sim", "twilight", "--stdin"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(sim.stdout.take().unwrap()).lines();
    for tick in 1..=3 {
        writeln!(sim.stdin.as_mut().unwrap()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"tick\":{tick},")));
    }
    assert!(sim.wait().unwrap().success());
}

#[test]
fn a_bad_line_is_named() {
    for (line, words) in [
        (r#"{"dx": 2}"#, "`dx` is 2"),
        (r#"{"fier": true}"#, "unknown key `fier`"),
        (&"x".repeat(5000), "4096 bytes"),
    ] {
        let outcome =
            Folder::empty().run_with_input("sim twilight --stdin", format!("{{}}\n{line}\n").as_bytes());
        assert_eq!((outcome.status, outcome.stdout.lines().count()), (Some(1), 1));
        assert!(
            outcome.stderr.contains("in line 2 of the input") && outcome.stderr.contains(words),
            "{outcome:?}"
        );
    }
}
