use std::path::PathBuf;

use clap::value_parser;

use crate::cli::options::{self, RunOptions};
use crate::math::{Point, TICKS_PER_SECOND, Tick};

const LAST_TICK: i64 = 3600 * TICKS_PER_SECOND as i64;
pub const LARGEST_SIDE: u32 = 4096;

/// Draw a level or a replay to a PNG or a GIF
///
/// In a level, the player stands still and is a ghost, as in `sim`. Only the field is drawn, without dialogue.
/// In a replay, `--stage` takes a number, and ticks count from the start of that stage.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow render mine.toml -o attack.gif --from 120 --to 420
  seaglow render run.replay -o moment.png --at 600")]
pub struct Args {
    /// A built-in name, a .toml level, a BulletML .xml file, a game's folder or pack, or a replay
    pub level: PathBuf,
    /// The .png or .gif file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The tick that a PNG shows. Several, as in 60,120,180, are laid side by side [default: 300]
    #[arg(long, value_name = "TICK", value_delimiter = ',', value_parser = tick(), conflicts_with_all = ["from", "to"])]
    pub at: Vec<Tick>,
    /// The first tick of a GIF [default: 0]
    #[arg(long, value_name = "TICK", value_parser = tick())]
    pub from: Option<Tick>,
    /// The tick at which a GIF starts again [default: 300 after the first]
    #[arg(long, value_name = "TICK", value_parser = tick())]
    pub to: Option<Tick>,
    /// Ticks in each frame of a GIF. Viewers cannot show a frame for only one
    #[arg(long, value_name = "TICKS", default_value_t = 2, value_parser = value_parser!(Tick).range(2..=600))]
    pub every: Tick,
    /// Colours in a GIF. Fewer make a smaller file
    #[arg(long, value_name = "N", default_value_t = 127, value_parser = value_parser!(u8).range(2..))]
    pub colors: u8,
    /// The width of the field [default: a pixel for each unit]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(16..=i64::from(LARGEST_SIDE)))]
    pub width: Option<u32>,
    /// Start at this wave or boss phase, and count ticks from there
    #[arg(long, value_name = "NAME")]
    pub phase: Option<String>,
    /// Where the player stands [default: 0,240]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point)]
    pub player: Option<Point>,
    /// The player shoots all the time
    #[arg(long)]
    pub fire: bool,
    /// Leave the ship out of the picture
    #[arg(long)]
    pub no_ship: bool,
    /// Outline every hitbox
    #[arg(long)]
    pub hitboxes: bool,
    /// Use the colour-blind palette
    #[arg(long)]
    pub color_blind: bool,
    /// Let a GIF's background move, which makes the file several times larger
    #[arg(long)]
    pub moving_background: bool,
    /// Also draw the bullets that others hide, which is slower and looks the same
    #[arg(long)]
    pub draw_hidden: bool,
    #[command(flatten)]
    pub run: RunOptions,
}

fn tick() -> clap::builder::RangedI64ValueParser<Tick> {
    value_parser!(Tick).range(..=LAST_TICK)
}
