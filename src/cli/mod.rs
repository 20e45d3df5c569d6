//! The command line, one file a subcommand. Results go to standard output, and all else to standard error.

mod check;
mod completions;
mod destination;
mod failure;
mod new;
mod options;
mod output;
mod pack;
mod play;
mod preview;
mod remix;
mod render;
mod replay;
mod safespots;
mod scenario;
mod schema;
mod sim;
mod solve;
mod stress;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::Failure;
use crate::app::{self, Start};
use crate::campaign::{self, Campaign};
use crate::platform::host::print_error;

/// A bullet-hell dive through three ocean zones.
#[derive(Parser)]
#[command(
    name = "seaglow",
    version,
    after_help = "Examples:
  seaglow                                  # the game, from its title screen
  seaglow play midnight --difficulty hard  # one stage
  seaglow stress --count 1000000           # a million bullets
  seaglow new mine                         # a level of your own...
  seaglow preview mine.toml                # ...shown again at every save
  seaglow render mine.toml -o mine.gif     # ...and shared
  seaglow new moths --game                 # a whole game of your own"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Threads for the simulation [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Stress(stress::Args),
    New(new::Args),
    Check(check::Args),
    Pack(pack::Args),
    Sim(sim::Args),
    Solve(solve::Args),
    Safespots(safespots::Args),
    Preview(preview::Args),
    Replay(replay::Args),
    Render(render::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    crate::platform::threads::start_pool(cli.threads.map(usize::from));
    match cli.command.map_or_else(open_title_screen, run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Error(error)) => {
            print_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// That of the pack beside the program, if there is one.
fn open_title_screen() -> Result<(), Failure> {
    let beside = std::env::current_exe().map(|program| program.with_file_name(campaign::pack::FILE_NAME));
    let Some(path) = beside.ok().filter(|path| path.exists()) else {
        app::run(Campaign::built_in(), Start::Title);
        return Ok(());
    };
    match campaign::pack::open(&path).and_then(Campaign::load) {
        Ok(campaign) => _ = app::run(campaign, Start::Title),
        // Whoever started it with a click has no terminal to read this in.
        Err(error) => {
            app::run(Campaign::built_in(), Start::Refusal(error));
            return Err(Failure::Reported);
        }
    }
    Ok(())
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Stress(args) => stress::run(args),
        Command::New(args) => new::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Check(args) => check::run(args),
        Command::Pack(args) => pack::run(args),
        Command::Sim(args) => sim::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Safespots(args) => safespots::run(args),
        Command::Preview(args) => preview::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Render(args) => render::run(args),
    }
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::Cli;

    #[test]
    fn every_command_has_examples_that_parse() {
        let cli = Cli::command();
        for command in cli.get_subcommands().chain([&cli]) {
            let help = command.get_after_help().unwrap_or_default().to_string();
            assert!(help.starts_with("Example"), "`{command}` has no example");
            for example in help.lines().skip(1) {
                let words = example.split_whitespace().take_while(|word| !["#", ">"].contains(word));
                Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            }
        }
    }
}
