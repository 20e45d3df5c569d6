use std::path::PathBuf;

use super::failure::Failure;
use super::options::RunOptions;
use crate::app::{self, Start};
use crate::studio::Files;

/// Watch a level while you write it: it reloads on save, scrubs and inspects
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow preview mine.toml
  seaglow preview examples/spiral")]
pub struct Args {
    /// A built-in name, a .toml level or a BulletML .xml file
    level: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (files, setup) = (Files::open(&args.level)?, args.options.setup());
    app::run(Start::Preview(Box::new(files), setup));
    Ok(())
}
