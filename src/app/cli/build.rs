use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk::{self, Disk, absolute};
use crate::base::words::and_list;
use crate::compile::pipeline::Analysis;
use crate::compile::pipeline::locate::output_folder;
use crate::publish::build::{self, Target, checked};
use crate::publish::export::Export;
use crate::publish::export::record::Plan;

/// Publish a pack. With errors, nothing is written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc build                           Markdown, HTML and the data pack, in build/
  eemc build --to pdf,cards            A book and cards for print
  eemc build --to foundry,obsidian     A Foundry VTT module and an Obsidian vault
  eemc build my-pack --to html --out site")]
pub struct Build {
    /// The pack [default: the one that you are in]
    path: Option<PathBuf>,
    /// What to make, with commas between
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        default_value = "md,html,json",
        value_name = "FORMATS"
    )]
    to: Vec<Target>,
    /// Where to write [default: build/ in the pack]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Build {
    pub fn run(mut self) -> Outcome {
        self.to.sort();
        self.to.dedup();
        if !cfg!(feature = "pdf") && self.to.iter().any(|target| target.is_pdf()) {
            return Err(refusal(
                "this eemc was built without PDF support. To get it, run this in eemc's source folder: \
                 cargo install --path . --locked --features pdf",
            ));
        }
        let input = pack::input(self.path.as_deref())?;
        let folder = self
            .out
            .as_deref()
            .map_or(Ok(output_folder(&input)), absolute)?;
        let mut analysis = checked(&input, &Disk)?;
        let mut built = if analysis.has_errors() {
            Default::default()
        } else {
            build_with_progress(&analysis, &self.to)
        };
        analysis.add(std::mem::take(&mut built.faults));
        let tally = pack::show_faults(&analysis)?;
        if analysis.has_errors() {
            console::say(&format!("Found {tally}, so nothing was written."));
            return Ok(Status::Faults);
        }
        let plans = write(&built, &folder, &analysis)?;
        let files = built
            .outputs
            .iter()
            .filter_map(|output| output.path.split_inclusive('/').next());
        let folders = built
            .exports
            .iter()
            .map(|export| format!("{}/", export.target));
        let mut names: Vec<String> = files.map(String::from).chain(folders).collect();
        names.dedup();
        let warnings = if tally.is_empty() {
            String::new()
        } else {
            format!(", with {tally}")
        };
        let place = Some(console::shown(&folder)).filter(|place| !place.ends_with('.'));
        let place = place.unwrap_or_else(|| folder.display().to_string());
        console::say(&format!("Wrote {} to {place}{warnings}.", and_list(names)));
        for (export, plan) in built.exports.iter().zip(&plans) {
            for remark in plan.remarks().into_iter().chain(export.losses.lines()) {
                console::say(&format!("{}: {remark}", export.target));
            }
        }
        // The process is about to end, which frees a large book far faster.
        std::mem::forget(analysis);
        Ok(Status::Success)
    }
}

/// The spinner is drawn only on a terminal.
fn build_with_progress(analysis: &Analysis, targets: &[Target]) -> build::Built {
    let style = ProgressStyle::with_template("{spinner} Making {msg} ({elapsed})")
        .expect("the template is fixed");
    let progress = ProgressBar::new_spinner().with_style(style);
    let built = build::build(analysis, targets, &|group| {
        progress.set_message(and_list(
            group
                .iter()
                .map(|target| format!("{target:?}").to_lowercase()),
        ));
        if !progress.is_hidden() {
            progress.enable_steady_tick(Duration::from_millis(100));
        }
    });
    progress.finish_and_clear();
    built
}

/// Whatever is refused is refused before the first file is written.
fn write<'a>(
    built: &'a build::Built,
    out: &Path,
    analysis: &Analysis,
) -> io::Result<Vec<Plan<'a>>> {
    let plan = |export: &'a Export| {
        let folder = out.join(export.target);
        Plan::new(
            export,
            analysis.book.own.id(),
            &console::shown(&folder),
            &|path| disk::look_inside(&folder, path),
        )
    };
    let plans: Vec<Plan<'_>> = built.exports.iter().map(plan).collect::<io::Result<_>>()?;
    let mut files: Vec<(PathBuf, &[u8])> = built
        .outputs
        .iter()
        .map(|output| (out.join(&output.path), output.bytes.as_slice()))
        .collect();
    let mut stale = Vec::new();
    for (export, plan) in built.exports.iter().zip(&plans) {
        let folder = out.join(export.target);
        files.extend(
            plan.writes()
                .map(|output| (folder.join(&output.path), output.bytes.as_slice())),
        );
        stale.extend(plan.stale.iter().map(|path| folder.join(path)));
    }
    refuse_to_replace_inputs(files.iter().map(|(path, _)| path).chain(&stale), analysis)?;
    disk::remove_and_replace(&stale, &files)?;
    Ok(plans)
}

fn refuse_to_replace_inputs<'a>(
    paths: impl Iterator<Item = &'a PathBuf>,
    analysis: &Analysis,
) -> io::Result<()> {
    let existing: HashSet<PathBuf> = paths.filter_map(|path| path.canonicalize().ok()).collect();
    let names: HashSet<_> = existing
        .iter()
        .filter_map(|path| path.file_name())
        .collect();
    let inputs = analysis
        .sources
        .iter()
        .map(|file| &file.path)
        .chain(&analysis.other_inputs);
    let mut namesakes =
        inputs.filter(|input| input.file_name().is_some_and(|name| names.contains(name)));
    match namesakes.find(|input| {
        input
            .canonicalize()
            .is_ok_and(|real| existing.contains(&real))
    }) {
        Some(input) => Err(refusal(format!(
            "building would replace {}, which is part of the pack. Choose another --out.",
            console::shown(input)
        ))),
        None => Ok(()),
    }
}
