use std::io;
use std::path::PathBuf;

use super::{Outcome, Status, console, pack, refusal};
use crate::app::serve::{self, Preview};

const USUAL_PORT: u16 = 4336;

/// Preview the book in your browser, anew each time you save
#[derive(clap::Args)]
#[command(
    after_help = "Only this computer can reach the preview.\n\nExamples:\n  eemc serve\n  eemc serve my-pack --port 8000"
)]
pub struct Serve {
    /// The pack [default: the one that you are in]
    path: Option<PathBuf>,
    /// The port to listen on; 0 is any free one [default: 4336, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let input = pack::input(self.path.as_deref())?;
        let taken = |port: u16, error: io::Error| {
            refusal(format!(
                "cannot listen on port {port}: {error}. Choose another --port."
            ))
        };
        let (server, port) = match self.port {
            Some(port) => serve::listen(port).map_err(|error| taken(port, error))?,
            None => serve::listen(USUAL_PORT).or_else(|_| serve::listen(0))?,
        };
        console::print(&format!(
            "Open http://127.0.0.1:{port}/ in your browser. Ctrl+C stops the preview.\n"
        ))?;
        serve::run(server, &input, &tell)?;
        Ok(Status::Success)
    }
}

fn tell(preview: &Preview) {
    console::show(&preview.report);
    console::say(&match preview.tally.as_str() {
        tally if preview.has_errors => format!("Found {tally}, so the page was not rebuilt."),
        "" => "Built the page.".into(),
        tally => format!("Built the page, with {tally}."),
    });
}
