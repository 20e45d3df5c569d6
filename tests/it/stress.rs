//! The stress mode's report, with no window. Its times are never tested.

use std::process::Command;

use seaglow::internals::bench_scene::{BenchScene, Expiry};
use serde_json::Value;

fn report(args: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    let output =
        command.args(["stress", "--headless", "--json", "--frames", "300"]).args(args).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bullets_scene_holds_its_count_on_screen_and_keeps_replacing_it() {
    for count in [100.0, 30_000.0] {
        let report = report(&["--count", &count.to_string(), "--threads", "3"]);
        let figure = |key: &str| report[key].as_f64().unwrap_or_else(|| panic!("no {key} in {report}"));
        assert!((figure("live") / count - 1.0).abs() < 0.02, "{report}");
        assert!(
            figure("on_screen") >= 0.9 * count && figure("spawned_per_tick") >= count / 400.0,
            "{report}"
        );
        assert_eq!((report["scene"].as_str(), figure("threads")), (Some("bullets"), 3.0));
        assert_eq!(figure("frames"), 300.0);
        // Of the times, only that each is reported.
        ["tick_ms", "pack_ms", "frame_ms", "frame_p99_ms"].into_iter().for_each(|key| _ = figure(key));
        assert!(report.get("gpu").is_none());
    }
}

#[test]
fn it_needs_hardly_more_rows_than_bullets() {
    let mut scene = BenchScene::filled(50_000).unwrap();
    (0..1_500).for_each(|_| scene.step().unwrap());
    assert!(scene.picture().len() <= 51_000, "{} rows", scene.picture().len());
}

#[test]
fn its_bullets_are_retired_both_by_range_and_at_the_edge() {
    let mut scene = BenchScene::filled(20_000).unwrap();
    let (mut by_range, mut at_edge) = (0, 0);
    for _ in 0..200 {
        scene.for_each_bullet(|bullet| {
            by_range += u32::from(bullet.expiry == Expiry(scene.tick() + 1));
            at_edge += u32::from(
                (bullet.position.0 + bullet.velocity.0)
                    .is_outside(BenchScene::HALF_FIELD, bullet.collider.margin),
            );
        });
        scene.step().unwrap();
    }
    assert!(by_range > 2_000 && at_edge > 2_000, "{by_range} by range and {at_edge} at the edge");
}

#[test]
fn any_level_is_measured_from_tick_600_or_from_the_one_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("pile.toml");
    std::fs::write(
        &level,
        "spawn = [{ emitter = 'a' }]\nemitter.a = { every = 1, count = 'rank', speed = 0 }",
    )
    .unwrap();
    // Two more bullets in each tick, so the mean is that of the middle one of the 300 ticks.
    for (from, live) in [(&[][..], 1_500), (&["--from", "0"], 300)] {
        let report = report(&[&["--level", level.to_str().unwrap(), "--rank", "2"], from].concat());
        assert_eq!(
            (report["level"].as_str(), report["live"].as_u64()),
            (Some("pile"), Some(live)),
            "{report}"
        );
    }
}

#[test]
fn carriers_are_neither_live_nor_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("ghosts.toml");
    let text = "spawn = [{ emitter = 'a' }]\nemitter.a = { count = 9, speed = 0.1, carrier = true }";
    std::fs::write(&level, text).unwrap();
    let report = report(&["--level", level.to_str().unwrap(), "--from", "1"]);
    assert_eq!([&report["live"], &report["on_screen"]], [0, 0]);
}

#[test]
fn the_flags_of_a_level_are_refused_without_one() {
    for flags in
        [&["--from", "5"][..], &["--from", "5", "--count", "9"], &["--rank", "1", "--scene", "flock"]]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
        let output = command.args(["stress", "--headless", "--frames", "1"]).args(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{flags:?}");
    }
}
