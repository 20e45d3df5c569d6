//! The stress mode's `bullets` scene and its renderers.

use serde_json::Value;

use super::harness::{Desktop, Picture, luma};

fn panel(screen: &Picture) -> Picture {
    screen.crop(0..280, 320..400)
}

fn scene(screen: &Picture) -> Picture {
    screen.crop(290..1280, 0..670)
}

#[test]
#[ignore = "needs a display"]
fn the_four_renderers_draw_the_same_picture() {
    let desktop = Desktop::new();
    let window = desktop.open(&["stress", "--count", "3000", "--size", "12"]);
    let lit = |screen: &Picture| scene(screen).count(|pixel| luma(pixel) > 0.4);
    window.wait_until("bullets", |screen| lit(screen) > 20_000);
    window.press("space");
    let mut last = desktop.screenshot();
    let mut still_frames = 0;
    let packed = window.wait_until("a paused scene", |screen| {
        still_frames = if *screen == last { still_frames + 1 } else { 0 };
        last = screen.clone();
        still_frames == 20
    });
    let mut shown = packed.clone();
    for key in ["2", "3", "4", "1"] {
        window.press(key);
        shown = window.wait_until("another renderer to be marked", |screen| panel(screen) != panel(&shown));
        let (ours, theirs) = (scene(&packed).pixels, scene(&shown).pixels);
        let differing = ours
            .iter()
            .zip(&theirs)
            .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 40));
        let differing = differing.count();
        assert!(differing * 100 < lit(&packed), "renderer {key} differs in {differing} pixels");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_timed_run_counts_its_draw_calls() {
    let desktop = Desktop::new();
    for (renderer, count, calls) in
        [("packed", "10", 1), ("packed", "70000", 1), ("batches", "5000", 5), ("stock", "2000", 3)]
    {
        let args = ["stress", "--frames", "2", "--json", "--count", count, "--renderer", renderer];
        let report: Value = serde_json::from_slice(&desktop.command(&args).output().unwrap().stdout).unwrap();
        assert!(
            (calls..=calls + calls / 5).contains(&report["sprite_draw_calls"].as_u64().unwrap()),
            "{report}"
        );
        assert!(
            report["upload_ms"].is_f64() && report["draw_ms"].is_f64() && report["gpu"].is_string(),
            "{report}"
        );
    }
}
