use std::io::Write;
use std::path::{Path, PathBuf};

use glam::uvec2;
use serde::Serialize;

use super::destination::{check_is_not_level_file, check_replaceable_by_picture};
use super::failure::Failure;
use super::output::print_json;
use super::scenario::{ScenarioOptions, progress, seconds};
use crate::level::Error;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::pilot::safespots::{self, Map, Spot};
use crate::platform::host::print_error;
use crate::platform::storage;
use crate::render::export;

/// How long a level that has no end is watched.
const ENDLESS_TICKS: Tick = 60 * TICKS_PER_SECOND;
/// Patches that are listed for people.
const LISTED: usize = 12;

/// Map where a ship that stands still is never hit
///
/// There is a run for each cell of a 16-unit grid, in which the ship does not fire, and which ends at its
/// first hit. A very large field has larger cells. Safe cells are clear, and the others are darker the sooner they were hit.
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow safespots mine.toml -o map.png --phase Bloom")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioOptions,
    /// Save the map as a PNG
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    /// From 0 to 1.
    share: f64,
    /// The width of a cell, in field units.
    cell: f64,
    cells: usize,
    safe_cells: usize,
    /// Of the longest run.
    ticks: Tick,
    spots: Vec<[f64; 2]>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let source = args.scenario.source()?;
    let mut scenario = args.scenario.load(&source)?;
    if let Some(output) = &args.output {
        check_is_not_level_file(output, &source)?;
        check_replaceable_by_picture(output)?;
    }
    if scenario.is_endless() {
        scenario.ticks = Some(ENDLESS_TICKS);
        print_error(format_args!(
            "`{}` has no end, so it is watched for {ENDLESS_TICKS} ticks; see `--ticks`",
            scenario.level.name()
        ));
    }
    let bar = progress(Some(safespots::size(&scenario).iter().product::<usize>() as u64));
    let map = safespots::map(&scenario, || bar.inc(1))?;
    drop(bar);
    if let Some(path) = &args.output {
        save(&map, path)
            .map_err(|cause| Error::plain(format!("cannot write {}: {cause}", path.display())))?;
    }
    let spots: Vec<_> = map.spots.iter().filter(|spot| spot.is_safe).map(|spot| spot.place.units()).collect();
    let report = Report {
        share: spots.len() as f64 / map.spots.len() as f64,
        cell: safespots::cell(&scenario),
        cells: map.spots.len(),
        safe_cells: spots.len(),
        ticks: longest(&map).ticks,
        spots,
    };
    Ok(if args.json { print_json(&report) } else { print(&report, &map) }?)
}

fn longest(map: &Map) -> &Spot {
    map.spots.iter().max_by_key(|spot| spot.ticks).expect("a field has a cell")
}

fn print(&Report { share, cells, safe_cells, ticks, .. }: &Report, map: &Map) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    let (percent, time) = (share * 100.0, seconds(ticks));
    writeln!(out, "{percent:.1}% of the field is safe: {safe_cells} of {cells} cells.")?;
    if safe_cells == 0 {
        let [x, y] = longest(map).place.units();
        return writeln!(out, "The last to be hit was at {x},{y}, in tick {ticks} ({time:.1} s).");
    }
    writeln!(out, "Never hit in {ticks} ticks ({time:.1} s):")?;
    let patches = map.patches();
    for patch in patches.iter().take(LISTED) {
        let [x, y] = [0, 1].map(|axis| {
            let along = patch.iter().map(|spot| spot.place.units()[axis]);
            let (least, most) = (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max));
            if least == most { least.to_string() } else { format!("{least} to {most}") }
        });
        writeln!(out, "{:6} at x {x}, y {y}", patch.len())?;
    }
    if patches.len() > LISTED {
        writeln!(out, "and {} more patches, which `--json` lists.", patches.len() - LISTED)?;
    }
    Ok(())
}

/// With cells of the usual size a pixel is a field unit, so that the map can be laid over a picture of the level.
fn save(map: &Map, path: &Path) -> std::io::Result<()> {
    const SIDE: usize = safespots::USUAL_CELL as usize;
    let (width, height) = (map.columns * SIDE, map.spots.len() / map.columns * SIDE);
    let longest = longest(map).ticks;
    let colors: Vec<_> = map.spots.iter().map(|spot| color(spot, longest)).collect();
    let mut pixels = Vec::with_capacity(width * height);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let is_axis = x == width / 2 || y == height / 2;
        let color = colors[y / SIDE * map.columns + x / SIDE];
        pixels.push(match (is_axis, x % SIDE == 0 || y % SIDE == 0) {
            (true, _) => color.map(|channel| channel / 2 + 72),
            (_, true) => color.map(|channel| channel - channel / 8),
            _ => color,
        });
    }
    storage::write(path, &export::png(uvec2(width as u32, height as u32), &pixels))
}

/// Brightness alone carries the order, so that the map reads in greyscale too.
fn color(spot: &Spot, longest: Tick) -> [u8; 3] {
    const SAFE: [u8; 3] = [235, 255, 245];
    const RAMP: [[f32; 3]; 3] = [[8.0, 10.0, 36.0], [104.0, 30.0, 112.0], [226.0, 104.0, 72.0]];
    let along = 2.0 * (spot.ticks as f32 / longest as f32).sqrt();
    let (from, share) = if along < 1.0 { (0, along) } else { (1, along - 1.0) };
    let blend =
        |channel: usize| RAMP[from][channel] + (RAMP[from + 1][channel] - RAMP[from][channel]) * share;
    if spot.is_safe { SAFE } else { [0, 1, 2].map(|channel| blend(channel) as u8) }
}
