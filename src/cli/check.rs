use std::io;
use std::path::PathBuf;

use super::{Outcome, Status, console, pack};
use crate::compile::Analysis;
use crate::compile::locate::{Selection, select};
use crate::disk::{Disk, absolute};
use crate::publish::checked;
use crate::report::{self, Finding};
use crate::words::counted;

/// List every fault in a pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc check                      The pack that you are in
  eemc check beasts.toml          Only that file's faults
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
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With the lines of source and help, on standard error
    Human,
    /// One line for each
    Short,
    /// One JSON object
    Json,
}

impl Check {
    pub fn run(self) -> Outcome {
        let paths = match self.paths.as_slice() {
            [] => vec![pack::current()?],
            paths => paths.iter().map(|path| absolute(path)).collect::<io::Result<_>>()?,
        };
        let analyses: Vec<Analysis> =
            select(&paths, &Disk)?.iter().map(analyse).collect::<io::Result<_>>()?;
        let base = console::current_folder()?;
        let findings: Vec<Finding<'_>> =
            analyses.iter().flat_map(|analysis| pack::findings(analysis, &base)).collect();
        match self.format {
            Format::Human => console::show(&report::human(&findings, console::error_style())),
            Format::Short => drop(console::print(&report::short(&findings))?),
            Format::Json => drop(console::print(&report::json(&findings))?),
        }
        if matches!(self.format, Format::Human | Format::Short) {
            console::say(&summary(&analyses, &findings));
        }
        let fails = findings.iter().any(|finding| self.deny_warnings || finding.fault.is_error());
        drop(findings);
        // The process is about to end, which frees a large book far faster.
        std::mem::forget(analyses);
        Ok(if fails { Status::Faults } else { Status::Success })
    }
}

/// Compiles the whole pack, and keeps the faults of the files that were asked about.
fn analyse(Selection { input, paths }: &Selection) -> io::Result<Analysis> {
    let mut analysis = checked(input, &Disk)?;
    let sources = &analysis.sources;
    analysis
        .diagnostics
        .retain(|fault| paths.iter().any(|path| sources.get(fault.span.file).path.starts_with(path)));
    for path in paths.iter().filter(|path| !sources.iter().any(|file| file.path.starts_with(path))) {
        console::say(&format!(
            "{} is not part of its pack's content, so it was not checked.",
            console::shown(path)
        ));
    }
    Ok(analysis)
}

fn summary(analyses: &[Analysis], findings: &[Finding<'_>]) -> String {
    let entries = analyses.iter().map(|analysis| analysis.book.own.entries().iter().count()).sum();
    let files = analyses.iter().map(|analysis| analysis.sources.iter().count()).sum();
    let tally = if findings.is_empty() { "no errors or warnings".into() } else { report::tally(findings) };
    format!("Checked {} in {}: {tally}.", counted(entries, "entry"), counted(files, "file"))
}
