use std::io;
use std::net::TcpListener;
use std::path::PathBuf;

use super::{Outcome, console, pack, refusal};
use crate::app::disk::absolute;
use crate::app::serve::{self, Preview};
use crate::base::files::Files;
use crate::compile::pipeline::Input;

const USUAL_PORT: u16 = 4336;

/// Preview the book in your browser, anew each time you save
#[derive(clap::Args)]
#[command(after_help = "\
Only this computer can reach the preview.

Examples:
  eemc serve
  eemc serve my-pack --port 8000")]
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
        // Now, as the current folder may be replaced while the preview runs.
        let path = absolute(self.path.as_deref().unwrap_or(input.folder()))?;
        // A folder of loose files may gain one, or a manifest. A pack stays what it is.
        let find = |files: &dyn Files| match input {
            Input::Pack(_) => Ok(input.clone()),
            Input::Loose { .. } => pack::only_input(&path, files),
        };

        let listener = self.listen()?;
        console::print(&format!(
            "Open http://{}/ in your browser. Ctrl+C stops the preview.\n",
            listener.local_addr()?
        ))?;
        serve::run(listener, &find, &tell)
    }

    fn listen(&self) -> io::Result<TcpListener> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let error = match serve::listen(port) {
            Ok(listener) => return Ok(listener),
            Err(error) => error,
        };
        if self.port.is_some() {
            return Err(refusal(format!(
                "cannot listen on port {port}: {error}. Choose another --port."
            )));
        }
        console::say(&format!(
            "Port {port} is taken, perhaps by another preview, so this one has another address. \
             A page that is open at the usual one will not show this pack."
        ));
        serve::listen(0)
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
