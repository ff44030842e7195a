//! The command line: one file for each command, and a few for what they share.

mod balance;
mod build;
mod chart;
mod check;
mod choices;
mod console;
mod diff;
mod explain;
mod fight;
mod fmt;
mod import;
mod init;
mod lsp;
mod new;
mod odds;
mod pack;
mod party;
mod roll;
mod rolling;
mod serve;
mod show;
mod template;
mod travel;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::compile::schema::SchemaKind;

/// How a command ended, if it could do its work. An error is wrong usage, or a failure to read or
/// write.
type Outcome = io::Result<Status>;

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Success,
    /// The content has errors.
    Faults,
}

fn refusal(message: impl Into<String>) -> io::Error {
    io::Error::other(message.into())
}

/// Checks and publishes supplements for the tabletop game Land of Eem
#[derive(Parser)]
#[command(
    name = "eemc",
    bin_name = "eemc",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  eemc init my-pack        Start a pack
  eemc check               List every fault in the pack that you are in
  eemc build               Write its Markdown, HTML and data pack to build/

Exit status: 0 without errors, 1 for errors in the content, 2 for wrong usage or \
a failure to read or write."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    New(new::New),
    Check(check::Check),
    Fmt(fmt::Fmt),
    Build(build::Build),
    Serve(serve::Serve),
    Show(show::Show),
    Roll(roll::Roll),
    Odds(odds::Odds),
    Balance(balance::Balance),
    Fight(fight::Fight),
    Travel(travel::Travel),
    Import(import::Import),
    Diff(diff::Diff),
    Template(template::CopyTemplate),
    Explain(explain::Explain),
    Lsp(lsp::Lsp),
    /// Print a JSON Schema, for an editor or another program
    #[command(after_help = "Example:\n  eemc schema source > schema/source.schema.json")]
    Schema {
        kind: SchemaKind,
    },
    /// Print the script that lets a shell complete eemc's commands
    #[command(after_help = "Example:\n  \
        eemc completions bash > ~/.local/share/bash-completion/completions/eemc")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Init(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Fmt(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Roll(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Balance(command) => command.run(),
        Command::Fight(command) => command.run(),
        Command::Travel(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Template(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Schema { kind } => console::print(&kind.text()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "eemc", &mut script);
            console::print(&String::from_utf8_lossy(&script))
        }
    };
    match outcome {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::Faults) => ExitCode::from(1),
        Err(error) => {
            console::say(&format!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
