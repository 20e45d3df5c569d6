use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use macroquad::math::{UVec2, Vec2};

use super::Failure;
use super::options::{self, RunOptions};
use crate::level::{Error, Level};
use crate::math::{Point, TICKS_PER_SECOND, Tick};
use crate::platform::{storage, window};
use crate::render::export::{Studio, Take};
use crate::render::{Options, Palette};
use crate::sim::{Game, Input, Setup};

const LAST_TICK: i64 = 3600 * TICKS_PER_SECOND as i64;
const LONGEST_GIF: Tick = 300 * TICKS_PER_SECOND;
const LARGEST_SIDE: u32 = 4096;
const MOST_STILLS: usize = 36;

/// Draw a level to a PNG or a GIF
///
/// The player stands still and is a ghost, as in `sim`.
#[derive(clap::Args)]
pub struct Args {
    /// A built-in name, a .toml level or a BulletML .xml file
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
    section: Option<String>,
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

/// What is to be made.
enum Job {
    /// In rising order.
    Stills(Vec<Tick>),
    Gif {
        from: Tick,
        to: Tick,
        every: Tick,
    },
}

pub fn run(args: Args) -> Result<(), Failure> {
    let job = args
        .job()
        .unwrap_or_else(|problem| clap::Error::raw(ErrorKind::ValueValidation, problem + "\n").exit());
    let output = args.output.clone();
    let cannot_write = |cause: String| Error::plain(format!("cannot write {}: {cause}", output.display()));
    check_destination(&output).map_err(cannot_write)?;
    let (take, options) = (args.take()?, args.options(&job));
    let size = picture_size(take.game().level(), args.width)?;

    // GL comes with a window, though nothing is drawn in it.
    let config = window::Config { width: 64, height: 64, vsync: false, fullscreen: false };
    let bytes = window::run(config, async move {
        let mut studio = Studio::new(take.game().level(), size, options);
        match job {
            Job::Stills(ticks) => studio.stills(take, &ticks),
            Job::Gif { from, to, every } => {
                let bar = progress_bar((to - from).div_ceil(every));
                studio.gif(take, from..to, every, args.colors, || bar.inc(1))
            }
        }
    });
    let bytes = bytes.ok_or_else(|| cannot_write("the window was closed".into()))??;
    Ok(storage::write(&output, &bytes).map_err(|error| cannot_write(error.to_string()))?)
}

impl Args {
    fn job(&self) -> Result<Job, String> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("png") if self.from.or(self.to).is_some() => {
                Err("--from and --to make a GIF: give -o a .gif file".into())
            }
            Some("png") if self.at.len() > MOST_STILLS => {
                Err(format!("--at takes at most {MOST_STILLS} ticks"))
            }
            Some("png") => {
                let mut ticks = if self.at.is_empty() { vec![300] } else { self.at.clone() };
                ticks.sort_unstable();
                Ok(Job::Stills(ticks))
            }
            Some("gif") if !self.at.is_empty() => {
                Err("--at makes a PNG: for a GIF, use --from and --to".into())
            }
            Some("gif") => {
                let from = self.from.unwrap_or(0);
                match self.to.unwrap_or(from + 300) {
                    to if to <= from => Err(format!("--to {to} must be later than --from {from}")),
                    to if to - from > LONGEST_GIF => Err(format!("a GIF is limited to {LONGEST_GIF} ticks")),
                    to => Ok(Job::Gif { from, to, every: self.every }),
                }
            }
            _ => Err(format!("{} must end in .png or .gif", self.output.display())),
        }
    }

    fn take(&self) -> Result<Standing, Error> {
        let level = Level::load(&self.level)?;
        let section = self.section.as_ref().map(|name| options::section(&level, name)).transpose()?;
        let setup = Setup { is_ghost: true, ship_position: self.player, section, ..self.run.setup() };
        let input = Input::new(0, 0, if self.fire { Input::FIRE } else { 0 });
        Ok(Standing { game: Game::with_setup(&level, setup), input })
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

/// A level, with a player who always does the same.
#[derive(Clone)]
struct Standing {
    game: Game,
    input: Input,
}

impl Take for Standing {
    fn game(&self) -> &Game {
        &self.game
    }

    fn step(&mut self) -> Result<(), Error> {
        self.game.step(self.input)
    }
}
