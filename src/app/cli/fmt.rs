use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Outcome, Status, console, pack};
use crate::app::disk::{self, Disk};
use crate::author::fix::Change;
use crate::author::fmt::{self, Unformatted};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::has_extension;
use crate::base::source::FileId;
use crate::base::words::counted;
use crate::compile::pipeline::labels::is_labels_file;
use crate::compile::pipeline::locate::{Selection, select};
use crate::compile::pipeline::{Analysis, Input, compile};
use crate::publish::report::{self, Finding};

/// Put keys and rows in order, and values in their plain spelling
#[derive(clap::Args)]
#[command(after_help = "\
Prose, comments and the order of entries stay as they are, and so does the book.

Examples:
  eemc fmt                  The pack that you are in
  eemc fmt beasts.toml      Only that file
  eemc fmt --check          Fail if a file would change, as in CI")]
pub struct Fmt {
    /// Packs, or files and folders in them [default: the pack that you are in]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if anything would change
    #[arg(long)]
    check: bool,
}

#[derive(Default)]
struct Tally {
    changes: Vec<Change>,
    unchanged: usize,
    refused: usize,
}

impl Fmt {
    pub fn run(self) -> Outcome {
        let selections = select(&pack::paths_or_current(&self.paths)?, &Disk)?;
        let mut tally = Tally::default();
        for selection in &selections {
            tally.add(selection, &compile(&selection.input, &Disk)?)?;
        }
        if !self.check {
            disk::rewrite(&selections, &tally.changes)?;
        }

        let verb = if self.check {
            "Would format"
        } else {
            "Formatted"
        };
        for change in &tally.changes {
            console::say(&format!("{verb} {}", console::shown(&change.before.path)));
        }
        console::say(&tally.summary(self.check));

        if tally.refused > 0 || (self.check && !tally.changes.is_empty()) {
            return Ok(Status::Faults);
        }
        Ok(Status::Success)
    }
}

impl Tally {
    fn add(&mut self, selection: &Selection, analysis: &Analysis) -> io::Result<()> {
        // Only the manifest knows which files are excluded. It is the first file of a pack.
        if matches!(selection.input, Input::Pack(_))
            && let Err(why) = fmt::file(analysis, 0)
        {
            return self.refuse(analysis, 0, why, "no file of its pack was formatted");
        }

        let chosen = chosen_files(selection, analysis);
        let results: Vec<_> = chosen
            .par_iter()
            .map(|id| fmt::file(analysis, *id))
            .collect();
        for (id, result) in chosen.into_iter().zip(results) {
            let source = analysis.sources.get(id);
            match result {
                Ok(text) if text == source.text => self.unchanged += 1,
                Ok(text) => self.changes.push(Change {
                    before: source.with_text(source.text.clone()),
                    after: source.with_text(text),
                }),
                Err(Unformatted::Foreign) => pass_over(&source.path),
                Err(why) => self.refuse(analysis, id, why, "it was left as it is")?,
            }
        }
        Ok(())
    }

    fn refuse(
        &mut self,
        analysis: &Analysis,
        file: FileId,
        why: Unformatted<'_>,
        consequence: &str,
    ) -> io::Result<()> {
        let name = console::shown(&analysis.sources.get(file).path);
        let mut message = format!("{name} cannot be read, so {consequence}");
        match why {
            Unformatted::Unreadable(faults) => {
                show(analysis, &faults)?;
                if faults.iter().any(|fault| fault.safe_fix().is_some()) {
                    message += ". Try `eemc check --fix`";
                }
            }
            Unformatted::NotToml(error) => {
                message = format!("In {name}, {error}; so {consequence}")
            }
            Unformatted::Foreign => {}
        }
        console::say(&(message + "."));
        self.refused += 1;
        Ok(())
    }

    fn summary(&self, is_check: bool) -> String {
        let changed = counted(self.changes.len(), "file");
        let verb = if is_check { "would change" } else { "changed" };
        let refused = match self.refused {
            0 => String::new(),
            count => format!(", {count} refused"),
        };
        format!(
            "{changed} {verb}, {} already formatted{refused}.",
            self.unchanged
        )
    }
}

fn show(analysis: &Analysis, faults: &[&Diagnostic]) -> io::Result<()> {
    let (sources, base) = (&analysis.sources, &console::current_folder()?);
    let finding = |&fault| Finding {
        fault,
        sources,
        base,
    };
    let findings: Vec<Finding<'_>> = faults.iter().map(finding).collect();
    console::show(&report::human(&findings, console::error_style()));
    Ok(())
}

/// The TOML files at or below the paths that were given. Says which of those lead to none.
fn chosen_files(selection: &Selection, analysis: &Analysis) -> Vec<FileId> {
    let asked: HashSet<&Path> = selection.paths.iter().map(PathBuf::as_path).collect();
    let mut answered = HashSet::new();
    let mut chosen = Vec::new();
    for (source, id) in analysis.sources.iter().zip(0..) {
        let above = source.path.ancestors().filter(|path| asked.contains(path));
        let above: Vec<&Path> = above.collect();
        if has_extension(&source.path, "toml") && !is_labels_file(&source.path) && !above.is_empty()
        {
            answered.extend(above);
            chosen.push(id);
        }
    }

    for path in &selection.paths {
        if !answered.contains(path.as_path()) {
            pass_over(path);
        }
    }
    chosen
}

fn pass_over(path: &Path) {
    let name = console::shown(path);
    console::say(&format!(
        "{name} holds none of a pack's entries, so it was left as it is."
    ));
}
