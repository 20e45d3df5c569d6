use std::path::PathBuf;

use super::Failure;
use crate::level::Level;

/// Report every error in level files
#[derive(clap::Args)]
pub struct Args {
    /// Built-in names, .toml levels or BulletML .xml files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    for path in args.levels {
        Level::load(path)?;
    }
    Ok(())
}
