use std::io;
use std::path::PathBuf;

use super::{Outcome, Status, console, refusal};
use crate::app::disk::{self, absolute};
use crate::author::scaffold;
use crate::base::files::MANIFEST;

/// Start a small pack, with schemas for your editor and a CI workflow
#[derive(clap::Args)]
#[command(after_help = "No file is ever replaced.\n\nExample:\n  eemc init my-pack")]
pub struct Init {
    /// The pack's folder, which also gives it its name
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    /// Print summaries of what the book mentions from the SRD. They are model-written, and may not
    /// be sold
    #[arg(long)]
    srd_text: bool,
}

impl Init {
    pub fn run(self) -> Outcome {
        let folder = absolute(&self.folder)?;
        if folder.join(MANIFEST).symlink_metadata().is_ok() {
            return Err(refusal(format!(
                "{} already exists. Add to that pack with `eemc new`.",
                console::shown(&folder.join(MANIFEST))
            )));
        }

        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let files = scaffold::pack(&name, self.srd_text);
        // A refusal should not leave half a pack.
        for (name, _) in &files {
            let path = folder.join(name);
            disk::writable(&folder, path.parent().unwrap_or(&folder))?;
        }
        for (name, text) in files {
            let path = folder.join(name);
            match disk::create_in(&folder, &path, text.as_bytes()) {
                Ok(()) => console::say(&format!("Wrote {}", console::shown(&path))),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    console::say(&format!("Kept your {}", console::shown(&path)))
                }
                Err(error) => return Err(error),
            }
        }
        let place = if console::shown(&folder) == "." {
            String::new()
        } else {
            format!("go to {}, ", console::shown(&folder))
        };
        console::say(if self.srd_text {
            "The book will print summaries of the SRD. They are model-written, and may not be sold."
        } else {
            "To print summaries of what you mention from the SRD, turn on `srd_text` in eem.toml. \
             They are model-written, and may not be sold."
        });
        console::say(&format!(
            "Next, {place}edit adversaries.toml, and run `eemc check` and `eemc build`."
        ));
        Ok(Status::Success)
    }
}
