use std::io;
use std::path::{Path, PathBuf};

use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk::Disk;
use crate::base::files::{Files, failed, has_extension};
use crate::base::limits;
use crate::compile::parse::data_pack;
use crate::compile::pipeline::compile;
use crate::game::model::pack::DataPack;
use crate::publish::diff::notes::{self, Notation};

/// List what changed between two releases, and check the new version number
#[derive(clap::Args)]
#[command(after_help = "\
Exits with 1 if the new version is too small a step for the changes.

Examples:
  eemc diff releases/my-pack-1.0.0.json .
  eemc diff old-folder new-folder --format markdown >> CHANGES.md")]
pub struct Diff {
    /// The earlier release: a pack's folder or its built .json file
    old: PathBuf,
    /// The later release, in either form
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "human")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

impl Diff {
    pub fn run(self) -> Outcome {
        let (Some(old), Some(new)) = (release(&self.old)?, release(&self.new)?) else {
            return Ok(Status::Faults);
        };
        let diff = crate::publish::diff::diff(&old, &new);
        match self.format {
            Format::Text => console::print(&notes::write(&diff, Notation::Text)),
            Format::Markdown => console::print(&notes::write(&diff, Notation::Markdown)),
            Format::Json => console::print_json(&diff),
        }?;
        Ok(if diff.sufficient {
            Status::Success
        } else {
            Status::Faults
        })
    }
}

/// A folder is taken by way of its data pack, so that both forms compare alike.
fn release(path: &Path) -> io::Result<Option<DataPack>> {
    let bytes = if path.is_file() && !has_extension(path, "toml") {
        Disk.read(path, limits::DATA_PACK_BYTES)
            .map_err(|error| failed("read", path, &error))?
    } else {
        let Some(analysis) = pack::sound(compile(&pack::input(Some(path))?, &Disk)?)? else {
            return Ok(None);
        };
        serde_json::to_vec(analysis.book.data())?
    };
    data_pack::read(&bytes)
        .map(Some)
        .map_err(|problem| refusal(format!("{} {problem}", path.display())))
}
