//! The stress mode's `bullets` scene and its renderers.

use serde_json::Value;

use super::harness::{Desktop, Picture, luma};

fn panel(screen: &Picture) -> Picture {
    screen.crop(0..280, 342..422)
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

/// The sprites' draw calls as a timed run reports them, and all that Mesa's driver received for its last frame.
fn draw_calls(desktop: &Desktop, renderer: &str, count: &str) -> (u64, u64) {
    let args = ["stress", "--frames", "2", "--json", "--count", count, "--renderer", renderer];
    let trace = desktop.path("trace.xml");
    let output = desktop.command(&args).env("GALLIUM_TRACE", &trace).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        report["upload_ms"].is_f64() && report["draw_ms"].is_f64() && report["gpu"].is_string(),
        "{report}"
    );
    let trace = std::fs::read_to_string(trace).unwrap();
    let frames = trace.rsplit("method='flush_frontbuffer'");
    let received = frames.map(|frame| frame.matches("method='draw_vbo'").count()).find(|&calls| calls > 0);
    (report["sprite_draw_calls"].as_u64().unwrap(), received.unwrap() as u64)
}

#[test]
#[ignore = "needs a display"]
fn a_timed_run_reports_the_draw_calls_that_the_driver_receives() {
    let desktop = Desktop::new();
    for (renderer, count, is_one_call) in
        [("packed", "70000", true), ("batches", "5000", false), ("stock", "5000", false)]
    {
        // The overlay makes the same calls at any count, so the difference is the sprites'.
        let [few, many] = ["10", count].map(|count| draw_calls(&desktop, renderer, count));
        assert_eq!((few.0, many.0 == 1), (1, is_one_call), "{renderer}");
        assert_eq!(many.0 - few.0, many.1 - few.1, "{renderer}");
    }
}
