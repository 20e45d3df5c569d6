use std::path::PathBuf;

use super::failure::Failure;
use super::options;
use super::output::print_report;
use super::scenario::progress;
use crate::app::{self, Start};
use crate::campaign::Campaign;
use crate::level::{Error, Level};
use crate::math::Tick;
use crate::platform::host::print_error;
use crate::platform::window;
use crate::sim::{Difficulty, Setup};
use crate::stress::{self, LevelRun, Options, Renderer, Scene};

/// The flags that mean nothing for a level. clap waives `requires` beside a conflict, so each flag of a level names them.
const OF_SCENES: [&str; 3] = ["scene", "count", "renderer"];

/// Show, or time, a scene with a great many sprites
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow stress --count 1000000
  seaglow stress --scene flock
  seaglow stress --headless --frames 300 --json
  seaglow stress --level mine.toml --frames 300")]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    scene: Scene,
    /// The live count to hold [default: the scene's own; 500,000 for `bullets`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=stress::MOST as i64))]
    count: Option<u32>,
    /// Measure this level in place of a scene: a built-in name, a .toml level or a BulletML .xml file
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_SCENES)]
    level: Option<PathBuf>,
    /// The tick of that level to start from
    #[arg(long, value_name = "TICK", default_value_t = 600, value_parser = clap::value_parser!(Tick).range(..=1_000_000), requires = "level", conflicts_with_all = OF_SCENES)]
    from: Tick,
    /// The difficulty of that level
    #[arg(long, default_value = "normal", value_parser = options::difficulty(), requires = "level", conflicts_with_all = OF_SCENES)]
    difficulty: Difficulty,
    /// Use this rank in place of the difficulty's
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = options::finite, requires = "level", conflicts_with_all = OF_SCENES)]
    rank: Option<f64>,
    /// How `bullets`, `fountain` and `water` are drawn
    #[arg(long, value_enum, default_value_t)]
    renderer: Renderer,
    /// The size of every sprite
    #[arg(long, value_name = "PIXELS", value_parser = size)]
    size: Option<f32>,
    /// Fill to the count, time this many frames of one tick each with vsync off, print a report and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Tick and pack with no window
    #[arg(long, requires = "frames")]
    headless: bool,
    /// Print the report as one JSON object
    #[arg(long, requires = "frames")]
    json: bool,
    /// The seed of the scene's chance
    #[arg(long, value_name = "N", default_value = "0", allow_hyphen_values = true, value_parser = options::seed)]
    seed: u64,
}

fn size(text: &str) -> Result<f32, String> {
    options::within(text, 0.1..=1000.0, "a size is from 0.1 to 1000 pixels").map(|pixels| pixels as f32)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { scene, count, renderer, size, seed, from, difficulty, rank, .. } = args;
    let is_level = args.level.is_some();
    let setup = Setup { seed, difficulty, rank, ..Setup::default() };
    let level = args.level.map(Level::load).transpose()?.map(|level| LevelRun { level, setup, from });
    let options = Options { level, scene, count: count.map(|count| count as usize), renderer, size, seed };
    if renderer != Renderer::Packed && !options.has_renderers() {
        print_error("note: this scene has only its own renderer, so --renderer changes nothing");
    }
    let Some(frames) = args.frames.map(|frames| frames as usize) else {
        app::run(Campaign::built_in(), Start::Stress(options));
        return Ok(());
    };
    let bar = progress(None).with_message(format!("Filling the scene, and then timing {frames} frames"));
    bar.tick();
    let report = if args.headless {
        stress::time_headless(&options, frames)?
    } else {
        let config = window::Config { vsync: false, ..window::Config::default() };
        let report = window::run(config, stress::time_in_window(options, frames));
        report.ok_or_else(|| Error::plain("the window was closed before the last frame"))??
    };
    drop(bar);
    if report.is_empty() && is_level {
        print_error(format_args!("note: the level has no bullets after tick {from}; see --from"));
    }
    Ok(print_report(&report, args.json)?)
}
