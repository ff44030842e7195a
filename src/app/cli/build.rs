use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk::{Destination, Disk, shown_folder};
use crate::base::words::{and_list, capitalized};
use crate::compile::pipeline::Analysis;
use crate::game::model::book::{Book, Edition};
use crate::game::model::pack::DataPack;
use crate::publish::build::{self, Built, Target, checked};

/// Publish a pack. With errors, nothing is written
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc build                           Markdown, HTML and the data pack, in build/
  eemc build --to pdf,cards            A book and cards for print
  eemc build --to print                An interior and a cover for print on demand
  eemc build --to foundry,obsidian     A Foundry VTT module and an Obsidian vault
  eemc build --edition players         Without the GM's secrets, as ID-players.html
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
    /// Whom it is for
    #[arg(long, value_enum, ignore_case = true, default_value = "full")]
    edition: Edition,
    /// Where to write [default: build/ in the pack]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// If a PDF has errors of layout, write it as ID-draft.pdf with their places marked
    #[arg(long)]
    draft: bool,
}

impl Build {
    pub fn run(mut self) -> Outcome {
        self.to.sort();
        self.to.dedup();
        if !cfg!(feature = "pdf") && self.to.iter().any(|target| target.is_pdf()) {
            return Err(refusal(
                "this eemc was built without PDF support. To get it, run this in eemc's source \
                 folder: cargo install --path . --locked --features pdf",
            ));
        }
        if let Some(path) = self.path.as_deref().filter(|path| !path.exists())
            && let Ok(target) = Target::from_str(&path.to_string_lossy(), true)
        {
            return Err(refusal(format!(
                "there is no folder called `{0}`. To make that format, write --to {0}, \
                 with commas between several.",
                target.key()
            )));
        }
        let input = pack::input(self.path.as_deref())?;
        let destination = Destination::new(&input, self.out.as_deref())?;

        let mut analysis = checked(&input, &Disk)?;
        let whole = analysis.book.own.clone();
        build::choose_edition(&mut analysis, self.edition);
        let mut built = if analysis.has_errors() {
            Default::default()
        } else {
            build_with_progress(&analysis, &self.to)
        };
        analysis.add(std::mem::take(&mut built.faults));
        let tally = pack::show_faults(&analysis)?;
        if analysis.has_errors() && self.draft && !built.drafts.is_empty() {
            let drafts = Built {
                outputs: built.drafts,
                ..Built::default()
            };
            destination.write(&drafts, &analysis)?;
            console::say(&format!(
                "Found {tally}. Wrote only {} to {}, with the places marked in red.",
                and_list(top_names(&drafts, &analysis.book)),
                shown_folder(&destination.folder)
            ));
            return Ok(Status::Faults);
        }
        if analysis.has_errors() {
            console::say(&format!("Found {tally}, so nothing was written."));
            if !built.drafts.is_empty() {
                console::say("To see the pages with the places marked, build again with --draft.");
            }
            return Ok(Status::Faults);
        }

        let remarks = destination.write(&built, &analysis)?;
        let mut summary = format!(
            "Wrote {} to {}",
            and_list(top_names(&built, &analysis.book)),
            shown_folder(&destination.folder)
        );
        if !tally.is_empty() {
            summary += &format!(", with {tally}");
        }
        console::say(&format!("{summary}."));
        if self.edition == Edition::Players {
            console::say(&what_players_get(analysis.book.data(), &whole.data));
        }
        for remark in built.report.iter().chain(&remarks.on_books) {
            console::say(&capitalized(remark));
        }
        for (export, remarks) in built.exports.iter().zip(remarks.on_exports) {
            for remark in remarks.into_iter().chain(export.losses.lines()) {
                console::say(&format!("{}: {remark}", export.folder(&analysis.book)));
            }
        }

        // The process is about to end, which frees a large book far faster.
        std::mem::forget(analysis);
        Ok(Status::Success)
    }
}

/// An author should see at once if the edition holds more than they meant, or less.
fn what_players_get(cut: &DataPack, whole: &DataPack) -> String {
    let entries = |pack: &DataPack| pack.entries.iter().count();
    format!(
        "Entries in the players' edition: {} of {}. Chapters: {} of {}.",
        entries(cut),
        entries(whole),
        cut.chapters.len(),
        whole.chapters.len(),
    )
}

/// The files and folders that a build puts right in its folder.
fn top_names(built: &Built, book: &Book) -> Vec<String> {
    let mut names = Vec::new();
    for output in &built.outputs {
        names.extend(output.path.split_inclusive('/').next().map(String::from));
    }
    for export in &built.exports {
        names.push(format!("{}/", export.folder(book)));
    }
    names.dedup();
    names
}

/// The spinner is drawn only on a terminal.
fn build_with_progress(analysis: &Analysis, targets: &[Target]) -> Built {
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
