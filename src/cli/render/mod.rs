mod job;
mod subject;

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use macroquad::math::{UVec2, Vec2};

use self::job::Job;
use self::subject::Subject;
use super::Failure;
use super::options::{self, RunOptions};
use crate::level::{Error, Level};
use crate::math::{Point, TICKS_PER_SECOND, Tick};
use crate::platform::{storage, window};
use crate::render::export::{Studio, Take};
use crate::render::{Options, Palette};
use crate::replay;
use crate::sim::Difficulty;

const LAST_TICK: i64 = 3600 * TICKS_PER_SECOND as i64;
const LARGEST_SIDE: u32 = 4096;

/// Draw a level or a replay to a PNG or a GIF
///
/// In a level, the player stands still and is a ghost, as in `sim`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow render mine.toml -o attack.gif --from 120 --to 420
  seaglow render run.replay -o moment.png --at 600")]
pub struct Args {
    /// A built-in name, a .toml level, a BulletML .xml file or a replay
    level: PathBuf,
    /// The .png or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The tick that a PNG shows. Several, as in 60,120,180, are laid side by side [default: 300]
    #[arg(long, value_name = "TICK", value_delimiter = ',', value_parser = tick(), conflicts_with_all = ["from", "to"])]
    at: Vec<Tick>,
    /// The first tick of a GIF [default: 0]
    #[arg(long, value_name = "TICK", value_parser = tick())]
    from: Option<Tick>,
    /// The tick at which a GIF starts again [default: 300 after the first]
    #[arg(long, value_name = "TICK", value_parser = tick())]
    to: Option<Tick>,
    /// Ticks in each frame of a GIF. Viewers cannot show a frame for only one
    #[arg(long, value_name = "TICKS", default_value_t = 2, value_parser = value_parser!(Tick).range(2..=600))]
    every: Tick,
    /// Colours in a GIF. Fewer make a smaller file
    #[arg(long, value_name = "N", default_value_t = 127, value_parser = value_parser!(u8).range(2..))]
    colors: u8,
    /// The width of the field [default: a pixel for each unit]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(16..=i64::from(LARGEST_SIDE)))]
    width: Option<u32>,
    /// Start at this wave or boss phase, and count ticks from there
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    /// Draw this stage of a replay, and count ticks from its start [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    stage: Option<u16>,
    /// Where the player stands [default: 0,240]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point)]
    player: Option<Point>,
    /// The player shoots all the time
    #[arg(long)]
    fire: bool,
    /// Leave the ship out of the picture
    #[arg(long)]
    no_ship: bool,
    /// Outline every hitbox
    #[arg(long)]
    hitboxes: bool,
    /// Use the colour-blind palette
    #[arg(long)]
    color_blind: bool,
    /// Let a GIF's background move, which makes the file several times larger
    #[arg(long)]
    moving_background: bool,
    #[command(flatten)]
    run: RunOptions,
}

fn tick() -> clap::builder::RangedI64ValueParser<Tick> {
    value_parser!(Tick).range(..=LAST_TICK)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let is_replay =
        replay::is_replay(&args.level) || args.level.extension().is_some_and(|end| end == replay::EXTENSION);
    args.check_suits(is_replay).unwrap_or_else(bad_usage);
    let take = if is_replay { Subject::replay(&args) } else { Subject::level(&args) }?;
    let job = Job::new(&args, take.end()).unwrap_or_else(bad_usage);
    let output = args.output.clone();
    let cannot_write = |cause: String| Error::plain(format!("cannot write {}: {cause}", output.display()));
    check_destination(&output).map_err(cannot_write)?;
    options::check_spares_level(&output, &args.level, take.game().level())?;
    let (size, options) = (picture_size(take.game().level(), args.width)?, args.options(&job));

    // GL comes with a window, though nothing is drawn in it.
    let config = window::Config { width: 64, height: 64, vsync: false, fullscreen: false };
    let bytes = window::run(config, async move {
        let mut studio = Studio::new(take.game().level(), size, options);
        match job {
            Job::Stills(ticks) => studio.stills(take, &ticks),
            Job::Gif { from, to } => {
                let bar = progress_bar((to - from).div_ceil(args.every));
                studio.gif(take, from..to, args.every, args.colors, || bar.inc(1))
            }
        }
    });
    let bytes = bytes.ok_or_else(|| cannot_write("the window was closed".into()))??;
    Ok(storage::write(&output, &bytes).map_err(|error| cannot_write(error.to_string()))?)
}

impl Args {
    fn check_suits(&self, is_replay: bool) -> Result<(), String> {
        let changes_the_run = self.fire
            || self.phase.is_some()
            || self.player.is_some()
            || self.run.seed.is_some()
            || self.run.difficulty != Difficulty::default();
        match is_replay {
            true if changes_the_run => Err("a replay has its own start, player, seed and difficulty".into()),
            false if self.stage.is_some() => Err("--stage is only for a replay".into()),
            _ => Ok(()),
        }
    }

    fn options(&self, job: &Job) -> Options {
        Options {
            palette: if self.color_blind { Palette::ColorBlind } else { Palette::Normal },
            // Whoever sees the file has not agreed to them.
            flashes: false,
            shake: false,
            hitboxes: self.hitboxes,
            shows_ship: !self.no_ship,
            still_background: match *job {
                Job::Gif { from, .. } if !self.moving_background => Some(from),
                _ => None,
            },
            ..Options::default()
        }
    }
}

/// So that a slip of the keys does not show only after all the work.
fn check_destination(file: &Path) -> Result<(), String> {
    match file.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if file.is_dir() => Err("it is a folder".into()),
        Some(folder) if !folder.is_dir() => Err(format!("there is no folder {}", folder.display())),
        _ => Ok(()),
    }
}

fn picture_size(level: &Level, width: Option<u32>) -> Result<UVec2, Error> {
    let field = 2.0 * Vec2::from(level.program().half_field.units().map(|units| units as f32));
    let usual = (LARGEST_SIDE as f32 / 2.0 / field.max_element()).min(1.0);
    let size =
        (field * width.map_or(usual, |width| width as f32 / field.x)).round().as_uvec2().max(UVec2::ONE);
    if size.y > LARGEST_SIDE {
        return Err(Error::plain(format!(
            "the picture would be {} pixels high, and the limit is {LARGEST_SIDE}",
            size.y
        )));
    }
    Ok(size)
}

/// It shows only on a terminal, and clears itself when it is dropped.
fn progress_bar(frames: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} frame {pos} of {len}, {eta} left");
    ProgressBar::new(frames.into()).with_style(style.expect("the template is valid"))
}

fn bad_usage<T>(problem: String) -> T {
    clap::Error::raw(ErrorKind::ValueValidation, problem + "\n").exit()
}
