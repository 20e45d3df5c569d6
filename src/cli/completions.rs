use std::io::Write;

use clap_complete::Shell;

use super::failure::Failure;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seaglow completions bash > ~/.local/share/bash-completion/completions/seaglow
  seaglow completions fish > ~/.config/fish/completions/seaglow.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, mut cli: clap::Command) -> Result<(), Failure> {
    // The generator panics if a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "seaglow", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
