mod nearest;
mod state;
mod stdin;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::Failure;
use super::options::{self, RunOptions};
use crate::math::{Point, Tick};
use crate::sim::{Game, Input, Setup};

/// Run a level with no window and print its state as lines of JSON
///
/// The player stands still, does not shoot, and is a ghost: a hit is counted and changes nothing.
/// With --stdin, another program plays under the real rules.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow sim mine.toml --at 60,120 --positions
  seaglow sim pattern.xml --rank 0.5 --rand 0.5 --player 0,240
  seaglow sim twilight --stdin --near 64")]
pub struct Args {
    /// A built-in name, a .toml level, a BulletML .xml file, or a game's folder or pack
    level: PathBuf,
    /// Print a line after each of these ticks
    #[arg(long, value_name = "TICKS", value_delimiter = ',', default_value = "600")]
    at: Vec<Tick>,
    /// Read one line of input for each tick, such as {"dx": -1, "fire": true}, and answer each with the state
    #[arg(long, conflicts_with_all = ["at", "player"])]
    stdin: bool,
    /// Where the player stands [default: where the ship starts, which is usually 0,240]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point)]
    player: Option<Point>,
    /// Start at this wave or boss phase, and count ticks from there
    #[arg(long, value_name = "NAME")]
    phase: Option<String>,
    /// Add each bullet's position, in any order
    #[arg(long)]
    positions: bool,
    /// With --stdin, add only the N harmful bullets that are nearest to the ship, nearest first, and leave out the hash
    #[arg(long, value_name = "N", requires = "stdin")]
    near: Option<usize>,
    /// Do not retire bullets at the field's edge
    #[arg(long)]
    no_cull: bool,
    /// Use this rank in place of the difficulty's
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = options::finite)]
    rank: Option<f64>,
    /// Make every random draw give this, from 0 up to 1
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = draw)]
    rand: Option<f64>,
    /// Where a BulletML file's root starts [default: 0,-200]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point)]
    origin: Option<Point>,
    #[command(flatten)]
    run: RunOptions,
}

fn draw(text: &str) -> Result<f64, String> {
    options::within(text, 0.0..1.0, "a draw is at least 0 and less than 1")
}

#[derive(Serialize)]
struct Line {
    tick: Tick,
    bullets: usize,
    fired: u64,
    first_hit: Option<Tick>,
    hash: String,
    #[serde(skip_serializing_if = "Map::is_empty")]
    state: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Vec<[f64; 2]>>,
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let phase = args.phase.as_deref();
    let (level, setup) = args.run.load(&args.run.source(&args.level, phase)?, phase)?;
    let setup = Setup {
        is_ghost: !args.stdin,
        ship_position: args.player,
        rank: args.rank,
        fixed_draw: args.rand,
        keeps_offscreen: args.no_cull,
        origin: args.origin,
        runs_once: !args.stdin,
        ..setup
    };
    let mut game = Game::with_setup(&level, setup);
    if args.stdin {
        return stdin::play(game, stdin::Detail { positions: args.positions, near: args.near });
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    args.at.sort_unstable();
    args.at.dedup();
    for tick in args.at {
        while game.tick() < tick {
            game.step(Input::default())?;
        }
        let counted = game.view().bullets().filter(|bullet| !bullet.is_carrier);
        let line = Line {
            tick,
            bullets: game.bullet_count(),
            fired: game.view().fired(),
            first_hit: game.stats().first_touch,
            hash: format!("{:016x}", game.hash()),
            state: state::to_json(&game),
            positions: args.positions.then(|| counted.map(|bullet| bullet.position.units()).collect()),
        };
        serde_json::to_writer(&mut out, &line).map_err(std::io::Error::from)?;
        writeln!(out)?;
        out.flush()?;
    }
    Ok(())
}
