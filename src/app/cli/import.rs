use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::{Outcome, Status, console, refusal};
use crate::app::disk::{self, Disk, absolute};
use crate::author::import::{self, Imported, NOTHING_FOUND, Note, Pack, Weight};
use crate::base::files::{Files, MANIFEST, failed, has_any_extension};
use crate::base::gate::{PICTURES, PackGate};
use crate::base::limits;
use crate::base::words::{and_list, counted, quoted};

/// Turn stat blocks, tables or a spreadsheet into TOML, or a whole draft into a pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc import draft.docx --out my-pack         Chapters, pictures and entries
  eemc import bestiary.txt                     Print the TOML
  eemc import loot.md --out tables/loot.toml
  eemc import items.csv --encoding windows-1252

Exit status: 0 if it imported, even with notes; 1 if it printed an error: nothing was understood, \
or the file was damaged before the import (a range turned into a date, a cell such as #NAME?, \
a lost letter, a quotation mark never closed), in which case the rest is still written; \
2 for wrong usage or a failure to read or write.")]
pub struct Import {
    /// Text, Markdown, CSV, TSV, .docx, .xlsx or .ods, or - for standard input
    file: PathBuf,
    /// Write a new .toml file, or a new pack in a folder, instead of printing. Nothing is replaced
    #[arg(long, value_name = "FILE|DIR")]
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
        let name = file
            .and_then(Path::file_name)
            .unwrap_or_default()
            .to_string_lossy();
        let bytes = read(file).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(source, limits::IMPORT_BYTES),
            _ => failed("read", source, &error),
        })?;

        let refused = |why: String| refusal(format!("{}: {why}", source.display()));
        let binary = import::import_binary(&bytes, &name).map_err(refused)?;
        let is_draft = binary.is_some() || import::is_markdown_file(&name);
        let folder = self.out.as_deref().filter(|out| is_folder(out, is_draft));
        let mut imported = match binary {
            Some(imported) => imported,
            None if folder.is_none() && bytes.len() > limits::FILE_BYTES => {
                return Err(too_large(source, limits::FILE_BYTES));
            }
            None => {
                let text = decoded(&bytes, self.encoding.unwrap_or(UTF_8), source)?;
                match folder {
                    Some(_) => {
                        import::import_draft(&text, &name, &|path| picture_beside(file?, path))
                            .map_err(refused)?
                    }
                    None => import::import(&text, &name),
                }
            }
        };

        let pack = folder.and_then(|_| imported.take_pack(&name));
        if let Some((folder, pack)) = folder.zip(pack.as_ref()) {
            disk::create_all_in(&absolute(folder)?, &pack.files).map_err(|error| {
                match error.kind() {
                    io::ErrorKind::AlreadyExists => {
                        refusal(format!("{error}. Import into a new folder."))
                    }
                    _ => error,
                }
            })?;
        }
        for note in &imported.notes {
            console::say(&told(note, source, folder));
        }
        if imported.pack.is_some() {
            console::say(
                "note: these are only its entries. For the whole draft, add --out FOLDER.",
            );
        }

        match folder.zip(pack) {
            Some((folder, pack)) => report_pack(&imported, &pack, folder),
            None if imported.entries.is_empty() => {
                let source = source.display();
                console::say(&format!(
                    "error: found nothing to import in {source}. {NOTHING_FOUND}"
                ));
                return Ok(Status::Faults);
            }
            None => self.write_entries(&imported)?,
        }
        Ok(if imported.has_losses() {
            Status::Faults
        } else {
            Status::Success
        })
    }

    fn write_entries(&self, imported: &Imported) -> io::Result<()> {
        let mut summary = format!("Imported {}", counted(imported.entries.len(), "entry"));
        match &self.out {
            Some(out) => {
                disk::create_typed(out, imported.toml.as_bytes())?;
                summary += &format!(" into {}", out.display());
            }
            None => _ = console::print_data(&imported.toml)?,
        }
        console::say(&(summary + &with_notes(imported)));
        Ok(())
    }
}

/// For a draft, so is any name without an extension. For other text that has always been a file.
fn is_folder(out: &Path, is_draft: bool) -> bool {
    let typed = out.to_string_lossy();
    let extension = out.extension().unwrap_or_default().to_string_lossy();
    let has_extension = !extension.is_empty() && extension.chars().all(char::is_alphabetic);
    out.is_dir() || typed.ends_with(std::path::is_separator) || is_draft && !has_extension
}

/// No path or link in a draft leads out of its folder.
fn picture_beside(draft: &Path, path: &str) -> Option<Vec<u8>> {
    let draft = absolute(draft).ok()?;
    let (folder, path) = (draft.parent()?, draft.parent()?.join(path));
    has_any_extension(&path, PICTURES).then_some(())?;
    PackGate::new(folder, &Disk)
        .read(&path, limits::ASSET_BYTES)
        .ok()
}

fn report_pack(imported: &Imported, pack: &Pack, folder: &Path) {
    let counts = [
        (pack.chapters, "chapter"),
        (imported.entries.len(), "entry"),
        (pack.pictures, "picture"),
    ];
    let parts = counts.iter().filter(|(count, _)| *count > 0);
    let parts = and_list(parts.map(|(count, noun)| counted(*count, noun)));
    let folder = folder.display();
    console::say(&format!(
        "Imported {parts} into {folder}{}",
        with_notes(imported)
    ));

    let faults = import::checked(&pack.files).diagnostics;
    console::say(
        &match faults.iter().filter(|fault| fault.is_error()).count() {
            0 => format!("Next, go to {folder}, look over {MANIFEST}, and run `eemc build`."),
            errors => format!(
                "Next, go to {folder} and run `eemc check`, which has {} to show you.",
                counted(errors, "error")
            ),
        },
    );
}

fn with_notes(imported: &Imported) -> String {
    match imported.notes.len() {
        0 => String::new(),
        count => format!(", with {}", counted(count, "note")),
    }
}

fn too_large(source: &Path, limit: usize) -> io::Error {
    let (source, limit) = (source.display(), limit >> 20);
    refusal(format!(
        "{source} is larger than {limit} MiB. Split it, and import each part."
    ))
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
    if import::is_binary(bytes) {
        return Err(refusal(format!(
            "{}: {}",
            source.display(),
            import::not_text()
        )));
    }
    let before = text.split(sign).next().unwrap_or_default();
    Err(refusal(format!(
        "{}:{}: this is not {} text. Save the file as UTF-8 text or CSV, or name its \
         encoding, as in --encoding windows-1252.",
        source.display(),
        before.matches('\n').count() + 1,
        encoding.name()
    )))
}

fn told(note: &Note, source: &Path, folder: Option<&Path>) -> String {
    let level = if note.weight == Weight::Loss {
        "error"
    } else {
        "note"
    };
    let place = match (note.part.as_str(), note.line, folder) {
        ("", 0, _) | (_, 0, None) => source.display().to_string(),
        ("", line, _) => format!("{}:{line}", source.display()),
        (file, 0, Some(folder)) => folder.join(file).display().to_string(),
        _ => format!("{}, {}", source.display(), note.place()),
    };
    let told = format!("{place}: {level}: {}", note.message);
    if note.kept.is_empty() {
        told
    } else {
        format!("{told}: {}", quoted(&note.kept))
    }
}

fn read(file: Option<&Path>) -> io::Result<Vec<u8>> {
    if let Some(file) = file {
        return Disk.read(file, limits::IMPORT_BYTES);
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(limits::IMPORT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > limits::IMPORT_BYTES {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        Ok(bytes)
    }
}
