mod args;
mod job;
mod subject;

use std::path::Path;

use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use macroquad::math::{UVec2, Vec2};

pub use self::args::Args;
use self::args::LARGEST_SIDE;
use self::job::Job;
use self::subject::Subject;
use super::destination::check_replaceable_by_picture;
use super::failure::Failure;
use crate::campaign::LevelSource;
use crate::level::{Error, Level};
use crate::platform::{storage, window};
use crate::render::export::{ExportRun, Exporter};
use crate::render::{Culling, Options, Palette, theme};
use crate::replay;

pub fn run(args: Args) -> Result<(), Failure> {
    let is_replay =
        replay::is_replay(&args.level) || args.level.extension().is_some_and(|end| end == replay::EXTENSION);
    args.check_suits(is_replay).unwrap_or_else(bad_usage);
    let run = if is_replay { Subject::replay(&args) } else { Subject::level(&args) }?;
    let job = Job::new(&args, run.end()).unwrap_or_else(bad_usage);
    let output = args.output.clone();
    let cannot_write = |cause: String| Error::plain(format!("cannot write {}: {cause}", output.display()));
    check_destination(&output).map_err(cannot_write)?;
    check_replaceable_by_picture(&output)?;
    let (size, options) = (picture_size(run.game().level(), args.width)?, args.options(&job));

    let source = LevelSource::find(&args.level, None, None)
        .ok()
        .filter(|source| !is_replay && source.game().is_some());
    let campaign = source.as_ref().map(super::options::campaign_of).transpose()?;
    campaign.inspect(|campaign| theme::set(campaign.presentation.skin.theme.clone()));

    // GL comes with a window, though nothing is drawn in it.
    let config = window::Config { width: 64, height: 64, vsync: false, ..window::Config::default() };
    let bytes = window::run(config, async move {
        let mut exporter = Exporter::new(run.game().level(), size, options);
        match job {
            Job::Stills(ticks) => exporter.stills(run, &ticks),
            Job::Gif { from, to } => {
                let bar = progress_bar((to - from).div_ceil(args.every));
                exporter.gif(run, from..to, args.every, args.colors, || bar.inc(1))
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
            || self.run.ship.is_some()
            || self.run.setup().difficulty != Default::default();
        let is_lone_level =
            || LevelSource::find(&self.level, None, None).is_ok_and(|source| source.game().is_none());
        match is_replay {
            true if changes_the_run => Err("a replay has its own start, player, seed and difficulty".into()),
            false if self.run.stage.is_some() && is_lone_level() => {
                Err("--stage is only for a replay or a game".into())
            }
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
            culling: if self.draw_hidden { Culling::Never } else { Culling::Always },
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
