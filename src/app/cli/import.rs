use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::{Outcome, Status, console, refusal};
use crate::app::disk::{self, Disk};
use crate::author::import::{Weight, import};
use crate::base::files::{Files, failed};
use crate::base::limits;
use crate::base::words::{counted, quoted};

/// Turn pasted stat blocks, tables or a spreadsheet into TOML
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc import bestiary.txt                     Print the TOML
  eemc import loot.md --out tables/loot.toml
  eemc import items.csv --encoding windows-1252

Exit status: 0 if it imported, even with notes; 1 if it printed an error: nothing was understood, \
or the file was damaged before the import (a range turned into a date, a cell such as #NAME?, a lost letter, \
a quotation mark never closed), in which case the rest is still written; 2 for wrong usage or a failure to read or write.")]
pub struct Import {
    /// Text, Markdown, CSV or TSV, or - for standard input
    file: PathBuf,
    /// Write a new file instead of printing. An existing file is never replaced
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The encoding of a file without a byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(typed: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(typed.as_bytes())
        .ok_or("name an encoding such as utf-8, windows-1252, macintosh, utf-16le or shift_jis")
}

impl Import {
    pub fn run(self) -> Outcome {
        let file = Some(self.file.as_path()).filter(|file| *file != Path::new("-"));
        let source = file.unwrap_or(Path::new("standard input"));
        let bytes = read(file).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => refusal(format!(
                "{} is larger than {} MiB. Split it, and import each part.",
                source.display(),
                limits::FILE_BYTES >> 20
            )),
            _ => failed("read", source, &error),
        })?;
        let source = source.display();
        let (text, encoding, malformed) = self.encoding.unwrap_or(UTF_8).decode(&bytes);
        // UTF-16 passes for UTF-8, with a zero for every other byte. A copy from a PDF has only a few.
        let zeros = text
            .find('\0')
            .filter(|_| text.matches('\0').count() > text.len() / 4);
        if let Some(at) = text.find('\u{fffd}').filter(|_| malformed).or(zeros) {
            return Err(refusal(format!(
                "{source}:{}: this is not {} text. Save the file as UTF-8 text or CSV, or name its \
                 encoding, as in --encoding windows-1252.",
                text[..at].matches('\n').count() + 1,
                encoding.name()
            )));
        }
        let file_name = file
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy();
        let imported = import(&text, &file_name);
        let notes: Vec<_> = imported
            .notes
            .iter()
            .filter(|note| note.weight != Weight::Aside)
            .collect();
        for note in &notes {
            let level = if note.weight == Weight::Loss {
                "error"
            } else {
                "note"
            };
            let kept = if note.kept.is_empty() {
                String::new()
            } else {
                format!(": {}", quoted(&note.kept))
            };
            console::say(&format!(
                "{source}:{}: {level}: {}{kept}",
                note.line, note.message
            ));
        }
        if imported.entries == 0 {
            console::say(&format!(
                "error: found nothing to import in {source}. A stat block needs lines such as `Level 1-4` \
                 and `Dread 1d6`, a table needs numbered rows, and a spreadsheet needs rows below a row of headers."
            ));
            return Ok(Status::Faults);
        }
        let mut summary = format!("Imported {}", counted(imported.entries, "entry"));
        match &self.out {
            Some(out) => {
                disk::create_typed(out, imported.toml.as_bytes())?;
                summary += &format!(" into {}", out.display());
            }
            None => _ = console::print_data(&imported.toml)?,
        }
        if !notes.is_empty() {
            summary += &format!(", with {}", counted(notes.len(), "note"));
        }
        console::say(&summary);
        Ok(if notes.iter().any(|note| note.weight == Weight::Loss) {
            Status::Faults
        } else {
            Status::Success
        })
    }
}

fn read(file: Option<&Path>) -> io::Result<Vec<u8>> {
    if let Some(file) = file {
        return Disk.read(file, limits::FILE_BYTES);
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > limits::FILE_BYTES {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        Ok(bytes)
    }
}
