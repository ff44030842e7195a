use std::io::{self, IsTerminal};

use super::{Outcome, Status, console};

/// Run the language server, for an editor
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  eemc lsp      Give this to your editor as the server's command, for TOML and Markdown files")]
pub struct Lsp {
    /// Some editors pass this. Standard input and output are the only way in any case.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> Outcome {
        if io::stdin().is_terminal() {
            console::say(
                "This command waits for an editor, which starts it by itself. \
                 Press Ctrl+C to stop.",
            );
        }
        crate::app::lsp::serve().map(|()| Status::Success)
    }
}
