//! Timed runs of a fixed number of frames, each with one tick.

use macroquad::window::next_frame;

use super::{Options, Report, StressMode, scenes};
use crate::level::Error;
use crate::render::gpu;
use crate::render::ui::{LEAST_ROOMS, Ui};

/// Counting reads every sprite, and would warm the cache for the next tick if there were one in each frame.
const FRAMES_PER_SAMPLE: usize = 10;
/// Frames that are not timed, in which the driver compiles its shaders and grows its buffers.
const WARM_UP_FRAMES: usize = 2;

fn is_sample_due(frame: usize, frames: usize) -> bool {
    frame.is_multiple_of(FRAMES_PER_SAMPLE) || frame == frames
}

pub fn time_headless(options: &Options, frames: usize) -> Result<Report, Error> {
    let mut scene = scenes::headless(options)?;
    let (mut timings, mut samples) = (Vec::with_capacity(frames), vec![scene.counts()]);
    for frame in 1..=frames {
        timings.push(scene.step()?);
        samples.extend(is_sample_due(frame, frames).then(|| scene.counts()));
    }
    Ok(Report::new(options, &timings, &samples, None))
}

pub async fn time_in_window(options: Options, frames: usize) -> Result<Report, Error> {
    let (mut ui, mut mode) = (Ui::new(), StressMode::new(options.clone()));
    let (mut timings, mut samples) = (Vec::with_capacity(frames), Vec::new());
    ui.begin(&LEAST_ROOMS);
    while !mode.fill(&ui)? {
        next_frame().await;
        ui.begin(&LEAST_ROOMS);
    }
    for frame in 1..=WARM_UP_FRAMES + frames {
        ui.begin(&LEAST_ROOMS);
        let timing = mode.timed_frame(&ui, true)?;
        if let Some(frame) = frame.checked_sub(WARM_UP_FRAMES) {
            timings.extend((frame > 0).then_some(timing));
            samples.extend(is_sample_due(frame, frames).then(|| mode.counts()));
        }
        next_frame().await;
    }
    Ok(Report::new(&options, &timings, &samples, Some(gpu::name())))
}
