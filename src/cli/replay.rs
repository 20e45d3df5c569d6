use std::io::Write;
use std::path::PathBuf;

use indicatif::ProgressBar;
use serde::Serialize;

use super::failure::Failure;
use super::output::{print_json, print_report};
use crate::app::{self, Start};
use crate::campaign::{Campaign, Manifest, Provenance, claims};
use crate::level::Folder;
use crate::math::Tick;
use crate::platform::host::print_error;
use crate::replay::{Metadata, Replay, Verdict};

/// Watch a replay, check it with no window, or time it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow replay run.replay
  seaglow replay run.replay --verify --json
  seaglow replay run.replay --timedemo")]
pub struct Args {
    /// A recorded run
    file: PathBuf,
    /// Play it with no window, and name the first tick that is not as it was recorded
    #[arg(long, group = "report")]
    verify: bool,
    /// Play it as the game would be seen, one tick a frame with vsync off, and report the frames' times
    #[arg(long, group = "report")]
    timedemo: bool,
    /// Print the result of --verify or --timedemo as one JSON object
    #[arg(long, requires = "report")]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    ok: bool,
    ticks: Tick,
    score: u64,
    hits: u32,
    cleared: bool,
    hash: String,
    as_shipped: bool,
    fingerprint: String,
    mode: Option<String>,
    day: Option<String>,
    name: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    by_pilot: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_bad_tick: Option<Tick>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let replay = Replay::open(&args.file)?;
    if args.verify {
        return verify(&replay, &args);
    }
    if args.timedemo {
        return Ok(print_report(&app::timedemo(replay)?, args.json)?);
    }
    let has_failed = app::run(Campaign::built_in(), Start::Watch(replay));
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

fn verify(replay: &Replay, args: &Args) -> Result<(), Failure> {
    let progress = ProgressBar::new(replay.summary().ticks.into());
    let verdict = replay.verify_watched(|ticks| progress.set_position(ticks.into()));
    progress.finish_and_clear();
    let Verdict { ticks, score, hits, cleared, hash, first_bad_tick, cause } = verdict;
    let (file, hash, interrupted) = (args.file.display(), format!("{hash:016x}"), replay.is_interrupted());
    let (ok, mut out) = (first_bad_tick.is_none(), std::io::stdout());
    let Provenance { difference, fingerprint } =
        Provenance::of(replay, &Manifest::load(Folder::BuiltIn).result?);
    let metadata = &replay.summary().metadata;
    if args.json {
        let Metadata { mode, day, name, by_pilot, .. } = metadata.clone();
        let as_shipped = difference.is_none();
        let line = Line {
            ok,
            ticks,
            score,
            hits,
            cleared,
            hash,
            as_shipped,
            fingerprint,
            mode,
            day,
            name,
            by_pilot,
            first_bad_tick,
            interrupted,
        };
        print_json(&line)?;
    } else if ok {
        let state = if interrupted { "interrupted, and sound up to there" } else { "ok" };
        let outcome = if cleared { "cleared" } else { "not cleared" };
        writeln!(out, "{file}: {state}: {ticks} ticks, score {score}, hits {hits}, {outcome}, hash {hash}")?;
        let origin = difference.map_or("as shipped".into(), |part| format!("NOT as shipped: it has {part}"));
        let facts = [vec![origin, format!("fingerprint {fingerprint}")], claims(metadata)].concat();
        writeln!(out, "  {}", facts.join(", "))?;
    }
    if let Some(tick) = first_bad_tick {
        print_error(format_args!("error: {file} first differs from its recording in tick {tick}: {cause}"));
        return Err(Failure::Reported);
    }
    if interrupted {
        print_error(format_args!(
            "warning: the recording of {file} was interrupted, so it holds only the first {ticks} ticks"
        ));
    }
    Ok(())
}
