use std::io::Write;

use super::failure::Failure;

/// Print the JSON Schema of level files, which gives editors completion
#[derive(clap::Args)]
#[command(after_help = "Example:
  seaglow schema > level.schema.json")]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Ok(std::io::stdout().write_all(crate::level::format::schema().as_bytes())?)
}
