use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::{Outcome, Status, console, refusal};
use crate::app::disk::{self, Disk};
use crate::author::import::{NOTHING_FOUND, Note, Weight, import};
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
or the file was damaged before the import (a range turned into a date, a cell such as #NAME?, \
a lost letter, a quotation mark never closed), in which case the rest is still written; \
2 for wrong usage or a failure to read or write.")]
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
        let text = decoded(&bytes, self.encoding.unwrap_or(UTF_8), source)?;
        let file_name = file.and_then(Path::file_name).unwrap_or_default();
        let imported = import(&text, &file_name.to_string_lossy());

        for note in &imported.notes {
            console::say(&format!("{}:{}", source.display(), told(note)));
        }
        if imported.entries.is_empty() {
            let source = source.display();
            console::say(&format!(
                "error: found nothing to import in {source}. {NOTHING_FOUND}"
            ));
            return Ok(Status::Faults);
        }

        let mut summary = format!("Imported {}", counted(imported.entries.len(), "entry"));
        match &self.out {
            Some(out) => {
                disk::create_typed(out, imported.toml.as_bytes())?;
                summary += &format!(" into {}", out.display());
            }
            None => _ = console::print_data(&imported.toml)?,
        }
        if !imported.notes.is_empty() {
            summary += &format!(", with {}", counted(imported.notes.len(), "note"));
        }
        console::say(&summary);
        Ok(if imported.has_errors() {
            Status::Faults
        } else {
            Status::Success
        })
    }
}

fn decoded(bytes: &[u8], encoding: &'static Encoding, source: &Path) -> io::Result<String> {
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    // UTF-16 passes for UTF-8, with a zero for every other byte. A copy from a PDF has only a few.
    let sign = if is_malformed {
        '\u{fffd}'
    } else if text.matches('\0').count() > text.len() / 4 {
        '\0'
    } else {
        return Ok(text.into_owned());
    };
    let before = text.split(sign).next().unwrap_or_default();
    Err(refusal(format!(
        "{}:{}: this is not {} text. Save the file as UTF-8 text or CSV, or name its \
         encoding, as in --encoding windows-1252.",
        source.display(),
        before.matches('\n').count() + 1,
        encoding.name()
    )))
}

fn told(note: &Note) -> String {
    let level = if note.weight == Weight::Loss {
        "error"
    } else {
        "note"
    };
    let told = format!("{}: {level}: {}", note.line, note.message);
    if note.kept.is_empty() {
        told
    } else {
        format!("{told}: {}", quoted(&note.kept))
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
