//! What leaving out hidden bullets does to the picture, and the two ways in which sprites reach a driver.

use serde_json::Value;

use super::drawing::{render, write_level};
use super::harness::{Desktop, Picture};

/// This many bullets drift from the middle of the field.
fn heap(bullet: &str, scale: f64, count: u32) -> String {
    format!(
        "spawn = [{{ emitter = 'heap' }}]
        [emitter.heap]
        bullet = '{bullet}'
        scale = {scale}
        count = {count}
        color = ['cyan', 'pink', 'orange']
        dx = 'rand(-120, 120)'
        angle = 'rand(0, 360)'
        speed = 'rand(0, 5)'"
    )
}

/// Returns the mean difference of a channel, as a share of its range.
fn mean_error(one: &Picture, other: &Picture) -> f64 {
    let [one, other] = [one, other].map(|picture| picture.pixels.as_flattened());
    let sum: f64 = one.iter().zip(other).map(|(one, &other)| f64::from(one.abs_diff(other))).sum();
    sum / 255.0 / one.len() as f64
}

#[test]
#[ignore = "needs a display"]
fn a_culled_crowd_is_within_a_hundredth_of_the_whole_one() {
    let desktop = Desktop::new();
    let crowds =
        [("mote", 1.0, 200_000), ("mote", 0.45, 300_000), ("mote", 0.15, 300_000), ("rice", 0.7, 30_000)];
    let errors = crowds.map(|(bullet, scale, count)| {
        write_level(&desktop, &heap(bullet, scale, count));
        mean_error(&render(&desktop, &["--at", "40"]), &render(&desktop, &["--at", "40", "--draw-hidden"]))
    });
    assert!(errors.iter().all(|&error| error < 0.01), "{errors:?}");
    assert!(errors[0] > 0.0, "nothing was left out");
}

#[test]
#[ignore = "needs a display"]
fn the_report_counts_what_was_drawn() {
    let desktop = Desktop::new();
    let share_drawn = |args: &[&str]| {
        let output = desktop.command(&["stress", "--frames", "3", "--json"]).args(args).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        report["drawn"].as_f64().unwrap() / report["live"].as_f64().unwrap()
    };
    write_level(&desktop, &heap("mote", 1.0, 100_000).replace("rand(0, 5)", "0"));
    let of_a_heap = share_drawn(&["--level", "level.toml", "--from", "30"]);
    assert!((0.0001..0.5).contains(&of_a_heap), "{of_a_heap}");
    assert!(share_drawn(&["--count", "20000", "--size", "24", "--renderer", "columns"]) > 0.99);
}

#[test]
#[ignore = "needs a display"]
fn a_gpu_is_given_the_same_picture_as_a_driver_with_none() {
    let desktop = Desktop::new();
    write_level(&desktop, &heap("rice", 1.0, 3_000));
    let in_software = render(&desktop, &["--at", "40"]);
    // Mesa then goes by this name, so the game takes it for a GPU.
    let mut as_gpu = desktop.command(&["render", "level.toml", "--no-ship", "--at", "40", "-o", "gpu.png"]);
    assert!(as_gpu.env("force_gl_renderer", "a GPU").status().unwrap().success());
    assert!(mean_error(&in_software, &Picture::load(&desktop.path("gpu.png"))) < 0.001);

    let mut timed = desktop.command(&["stress", "--frames", "1", "--json", "--count", "10"]);
    let report = timed.env("force_gl_renderer", "a GPU").output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&report).unwrap()["gpu"], "a GPU");
}
