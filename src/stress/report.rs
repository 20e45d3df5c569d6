//! The figures of a timed run.

use std::fmt;

use serde::Serialize;

use super::scene::Counts;
use super::timing::Timing;
use super::{Options, Renderer, Scene};
use crate::words;

/// Its JSON is part of the command line's contract. Counts are means, and times are medians in milliseconds.
#[derive(Debug, Serialize)]
pub struct Report {
    scene: Scene,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    frames: usize,
    live: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn: Option<u64>,
    on_screen: u64,
    spawned_per_tick: f64,
    threads: usize,
    tick_ms: f64,
    pack_ms: f64,
    #[serde(flatten)]
    times: FrameTimes,
    #[serde(flatten)]
    window: Option<WindowReport>,
}

#[derive(Debug, Serialize)]
struct WindowReport {
    renderer: Renderer,
    upload_ms: f64,
    draw_ms: f64,
    sprite_draw_calls: u64,
    gpu: String,
}

impl Report {
    pub fn is_empty(&self) -> bool {
        self.live == 0
    }

    /// The first sample is from before the first frame, and the last from after the last.
    pub(super) fn new(
        options: &Options,
        timings: &[Timing],
        samples: &[Counts],
        gpu: Option<String>,
    ) -> Self {
        let typical = |part: fn(&Timing) -> f64| milliseconds(median(timings.iter().map(part)));
        let mean = |count: fn(&Counts) -> usize| {
            (samples.iter().map(|counts| count(counts) as f64).sum::<f64>() / samples.len() as f64).round()
                as u64
        };
        let spawned =
            samples.last().zip(samples.first()).map_or(0, |(last, first)| last.spawned - first.spawned);
        let drawn: u64 = timings.iter().map(|timing| timing.drawn.sprites as u64).sum();
        Self {
            scene: options.scene,
            level: options.level.as_ref().map(|run| run.level.name().to_owned()),
            frames: timings.len(),
            live: mean(|counts| counts.live),
            drawn: gpu.is_some().then(|| drawn / timings.len() as u64),
            on_screen: mean(|counts| counts.on_screen),
            spawned_per_tick: (spawned as f64 / timings.len() as f64 * 100.0).round() / 100.0,
            threads: rayon::current_num_threads(),
            tick_ms: typical(|timing| timing.tick),
            pack_ms: typical(|timing| timing.pack),
            times: FrameTimes::new(timings.iter().map(|timing| timing.frame)),
            window: gpu.map(|gpu| WindowReport {
                renderer: if options.has_renderers() { options.renderer } else { Renderer::Packed },
                upload_ms: typical(|timing| timing.upload),
                draw_ms: typical(|timing| timing.draw),
                sprite_draw_calls: timings.iter().map(|timing| timing.drawn.calls).max().unwrap_or(0),
                gpu,
            }),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = self.level.clone().unwrap_or(self.scene.to_string());
        writeln!(out, "{name}: {} frames on {} threads", self.frames, self.threads)?;
        writeln!(
            out,
            "live       {} ({} on screen)",
            words::number(self.live),
            words::number(self.on_screen)
        )?;
        if let Some(drawn) = self.drawn {
            writeln!(out, "drawn      {}", words::number(drawn))?;
        }
        writeln!(out, "spawned    {} a tick", self.spawned_per_tick)?;
        writeln!(out, "tick       {:.2} ms\npack       {:.2} ms", self.tick_ms, self.pack_ms)?;
        if let Some(WindowReport { renderer, upload_ms, draw_ms, sprite_draw_calls, gpu }) = &self.window {
            writeln!(out, "upload     {upload_ms:.2} ms\ndraw       {draw_ms:.2} ms")?;
            writeln!(out, "draw calls {} ({renderer}, on {gpu})", words::number(*sprite_draw_calls))?;
        }
        self.times.fmt(out)
    }
}

/// The median frame, and the one that only one in a hundred is longer than.
#[derive(Debug, Serialize)]
pub struct FrameTimes {
    frame_ms: f64,
    frame_p99_ms: f64,
}

impl FrameTimes {
    pub fn new(seconds: impl Iterator<Item = f64> + Clone) -> Self {
        let [frame_ms, frame_p99_ms] =
            [0.5, 0.99].map(|share| milliseconds(percentile(seconds.clone(), share)));
        Self { frame_ms, frame_p99_ms }
    }
}

impl fmt::Display for FrameTimes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "frame      {:.2} ms ({:.2} ms at the 99th percentile)", self.frame_ms, self.frame_p99_ms)
    }
}

fn milliseconds(seconds: f64) -> f64 {
    (seconds * 1e7).round() / 1e4
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    percentile(values, 0.5)
}

/// The least value that `share` of them do not exceed; 0 if there are none.
fn percentile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let rank = (share * values.len() as f64).ceil() as usize;
    values.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gives_the_median_frame_and_the_99th_percentile() {
        let frames = (1..=200).map(|number| Timing { frame: f64::from(number) / 1e3, ..Timing::default() });
        let report = Report::new(&Options::default(), &Vec::from_iter(frames), &[Counts::default()], None);
        assert_eq!((report.frames, report.times.frame_ms, report.times.frame_p99_ms), (200, 100.0, 198.0));
    }

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let values = || (1..=300).rev().map(f64::from);
        assert_eq!([0.5, 0.99, 1.0].map(|share| percentile(values(), share)), [150.0, 297.0, 300.0]);
        assert_eq!(percentile([7.0].into_iter(), 0.99), 7.0);
    }
}
