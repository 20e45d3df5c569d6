//! The stress mode: scenes with a great many sprites, renderers to compare on them, and the timings of both.

pub mod bench_scene;
mod columns;
mod crowd;
mod flat;
mod flat_view;
mod flock;
mod fountain;
mod input;
mod level_scene;
mod mode;
mod options;
mod overlap;
mod overlay;
mod particles;
mod population;
mod renderers;
mod report;
mod scene;
mod scenes;
mod seabed;
mod silk;
#[cfg(test)]
mod tests;
mod timed;
mod timing;
mod units;
mod water;

pub use mode::StressMode;
pub use options::{LevelRun, MOST, Options, Renderer, Scene};
pub use overlay::draw_hints;
pub use report::{FrameTimes, Report};
pub use timed::{time_headless, time_in_window};
