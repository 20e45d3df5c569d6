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
