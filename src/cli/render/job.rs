//! Which ticks are to be drawn, and into what kind of file.

use super::args::Args;
use crate::math::{TICKS_PER_SECOND, Tick};

const USUAL_TICKS: Tick = 300;
const LONGEST_GIF: Tick = 300 * TICKS_PER_SECOND;
const MOST_STILLS: usize = 36;

pub enum Job {
    /// In rising order.
    Stills(Vec<Tick>),
    Gif {
        from: Tick,
        to: Tick,
    },
}

impl Job {
    /// `end` is the last tick that there is. The error is a mistake in the flags.
    pub fn new(args: &Args, end: Tick) -> Result<Self, String> {
        if let Some(late) = args.at.iter().chain(&args.from).chain(&args.to).find(|&&tick| tick > end) {
            return Err(format!("there is no tick {late}: the run ends at {end}"));
        }
        match args.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Self::stills(args, end),
            Some("gif") => Self::gif(args, end),
            _ => Err(format!("{} must end in .png or .gif", args.output.display())),
        }
    }

    fn stills(args: &Args, end: Tick) -> Result<Self, String> {
        if args.from.or(args.to).is_some() {
            return Err("--from and --to make a GIF: give -o a .gif file".into());
        }
        if args.at.len() > MOST_STILLS {
            return Err(format!("--at takes at most {MOST_STILLS} ticks"));
        }
        let mut ticks = if args.at.is_empty() { vec![USUAL_TICKS.min(end)] } else { args.at.clone() };
        ticks.sort_unstable();
        Ok(Self::Stills(ticks))
    }

    fn gif(args: &Args, end: Tick) -> Result<Self, String> {
        let from = args.from.unwrap_or(0);
        match args.to.unwrap_or((from + USUAL_TICKS).min(end)) {
            _ if !args.at.is_empty() => Err("--at makes a PNG: for a GIF, use --from and --to".into()),
            to if to <= from => Err(format!("--to {to} must be later than --from {from}")),
            to if to - from > LONGEST_GIF => Err(format!("a GIF is limited to {LONGEST_GIF} ticks")),
            to => Ok(Self::Gif { from, to }),
        }
    }
}
