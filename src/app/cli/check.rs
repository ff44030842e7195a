use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk::{self, Disk, absolute};
use crate::author::fix::{self, Change, Mended};
use crate::base::files::has_extension;
use crate::base::words::counted;
use crate::compile::pipeline::Analysis;
use crate::compile::pipeline::locate::{Selection, select};
use crate::publish::report::{self, Finding, inert};

/// List every fault in a pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc check                      The pack that you are in
  eemc check beasts.toml          Only that file's faults
  eemc check --fix                Mend the slips that have one right answer
  eemc check --diff               See what --fix would change
  eemc check --deny-warnings      Fail on warnings too, as in CI
  eemc check --format json        For another program")]
pub struct Check {
    /// Packs, or files and folders in them [default: the pack that you are in]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the faults
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    /// Exit with 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Mend the faults that have one right answer, and list the rest
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change, and change nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With the lines of source and help, on standard error
    Human,
    /// One line for each
    Short,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Check {
    pub fn run(self) -> Outcome {
        let paths = pack::paths_or_current(&self.paths)?;
        let selections = select(&paths, &Disk)?;
        let Mended {
            analyses,
            changes,
            count,
        } = if self.fix || self.diff {
            fix::settle(&selections, &Disk)?
        } else {
            let analyses = selections
                .iter()
                .map(|selection| fix::selected(selection, &Disk));
            Mended {
                analyses: analyses.collect::<io::Result<_>>()?,
                changes: Vec::new(),
                count: 0,
            }
        };
        for (selection, analysis) in selections.iter().zip(&analyses) {
            name_unchecked(selection, analysis)?;
        }
        let current = console::current_folder()?;
        let base_of = |selection: &Selection| match self.format {
            Format::Github | Format::Sarif => repository(selection.input.folder(), &current),
            _ => current.clone(),
        };
        let bases: Vec<PathBuf> = selections.iter().map(base_of).collect();
        let findings: Vec<Finding<'_>> = analyses
            .iter()
            .zip(&bases)
            .flat_map(|(analysis, base)| report::findings(analysis, base))
            .collect();
        let mended = format!(
            "{} in {}",
            counted(count, "fault"),
            counted(changes.len(), "file")
        );
        if self.diff {
            let diff = |change: &Change| change.unified_diff(&console::shown(&change.before.path));
            console::print(&changes.iter().map(diff).collect::<String>())?;
            let mended = if count == 0 { "nothing" } else { &mended };
            console::say(&format!(
                "`--fix` would mend {mended}, and leave {}.",
                tally(&findings)
            ));
        } else {
            disk::rewrite(&selections, &changes)?;
            self.report(&findings)?;
            if count > 0 {
                console::say(&format!("Mended {mended}."));
            }
            if !matches!(self.format, Format::Json | Format::Sarif) {
                console::say(&summary(&analyses, &findings));
            }
        }
        let fails = findings
            .iter()
            .any(|finding| self.deny_warnings || finding.fault.is_error());
        drop(findings);
        // The process is about to end, which frees a large book far faster.
        std::mem::forget(analyses);
        Ok(if fails || (self.diff && count > 0) {
            Status::Faults
        } else {
            Status::Success
        })
    }

    fn report(&self, findings: &[Finding<'_>]) -> Outcome {
        match self.format {
            Format::Human => {
                console::show(&report::human(findings, console::error_style()));
                Ok(Status::Success)
            }
            Format::Short => console::print(&report::short(findings)),
            Format::Json => console::print_data(&inert::json(&report::json(findings))),
            Format::Github => console::print_data(&report::github(findings)),
            Format::Sarif => console::print_data(&inert::json(&report::sarif(findings))),
        }
    }
}

/// A TOML file may have been excluded on purpose. Naming any other unchecked file is a slip.
fn name_unchecked(selection: &Selection, analysis: &Analysis) -> io::Result<()> {
    let mut unchecked: BTreeSet<&Path> = selection.paths.iter().map(PathBuf::as_path).collect();
    for file in analysis.sources.iter() {
        if unchecked.is_empty() {
            break;
        }
        for path in file.path.ancestors() {
            unchecked.remove(path);
        }
    }
    for path in &unchecked {
        let fact = format!(
            "{} is not part of its pack's content, so it was not checked.",
            console::shown(path)
        );
        if selection.paths.len() == 1 && path.is_file() && !has_extension(path, "toml") {
            return Err(refusal(format!(
                "{fact} Entries go in files that end in .toml, \
                 and Markdown is listed as `chapters`."
            )));
        }
        console::say(&fact);
    }
    Ok(())
}

/// The root of the repository that holds a pack. A checkout in CI may have no .git.
fn repository(pack: &Path, current: &Path) -> PathBuf {
    let root_of = |path: &Path| {
        path.ancestors()
            .find(|up| up.join(".git").exists())
            .map(Path::to_owned)
    };
    let workspace = env::var_os("GITHUB_WORKSPACE").and_then(|path| absolute(path.as_ref()).ok());
    let mut roots = [root_of(current), root_of(pack), workspace]
        .into_iter()
        .flatten();
    roots
        .find(|root| pack.starts_with(root))
        .unwrap_or_else(|| current.into())
}

fn tally(findings: &[Finding<'_>]) -> String {
    if findings.is_empty() {
        "no errors or warnings".into()
    } else {
        report::tally(findings)
    }
}

fn summary(analyses: &[Analysis], findings: &[Finding<'_>]) -> String {
    let entries = analyses
        .iter()
        .map(|analysis| analysis.book.own.entries().iter().count())
        .sum();
    let files = analyses
        .iter()
        .map(|analysis| analysis.sources.iter().count())
        .sum();
    let offer = match findings
        .iter()
        .filter(|finding| finding.fault.safe_fix().is_some())
        .count()
    {
        0 => String::new(),
        count => format!(" `eemc check --fix` mends {count}."),
    };
    format!(
        "Checked {} in {}: {}.{offer}",
        counted(entries, "entry"),
        counted(files, "file"),
        tally(findings)
    )
}
