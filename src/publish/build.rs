//! What can be made from a pack: the steps after `compile`, for the command line and the library
//! alike.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::files::Files;
use crate::base::limits;
use crate::base::threads;
use crate::compile::lint::print;
use crate::compile::pipeline::{Analysis, Input, compile};
use crate::game::model::Entry;
use crate::game::model::book::Edition;
use crate::game::model::edition::for_players;
use crate::publish::export::names::file_stem;
use crate::publish::export::{Export, foundry, homebrewery, obsidian, roll20};
#[cfg(feature = "pdf")]
use crate::publish::render::pdf::Typesetter;
use crate::publish::render::{Output, html, markdown, template_faults};
use crate::publish::view::book::BookView;

/// Compiles a pack and, if it is sound, tries its templates and foresees what a PDF would lack.
pub fn checked(input: &Input, files: &dyn Files) -> io::Result<Analysis> {
    compile(input, files).map(with_templates_tried)
}

pub fn with_templates_tried(mut analysis: Analysis) -> Analysis {
    if !analysis.has_errors() {
        analysis.add(template_faults(&analysis.book));
        analysis.add(print::foreseen(&analysis.book, &analysis.sources));
    }
    analysis
}

/// Puts an edition in the place of the whole book, which no output can then reach.
pub fn choose_edition(analysis: &mut Analysis, edition: Edition) {
    if edition == Edition::Full || analysis.has_errors() {
        return;
    }
    let mut book = for_players(&analysis.book);
    let title = book.labels().players_title(&book.data().pack.name);
    let own = Arc::get_mut(&mut book.own).expect("it was only just made");
    own.data.pack.name = title;
    analysis.book = book;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Md,
    Html,
    Json,
    Pdf,
    Cards,
    Print,
    Png,
    Foundry,
    Obsidian,
    Homebrewery,
    Roll20,
}

impl Target {
    pub const ALL: [Target; 11] = [
        Target::Md,
        Target::Html,
        Target::Json,
        Target::Pdf,
        Target::Cards,
        Target::Print,
        Target::Png,
        Target::Foundry,
        Target::Obsidian,
        Target::Homebrewery,
        Target::Roll20,
    ];

    /// As `--to` takes it.
    pub fn key(self) -> &'static str {
        match self {
            Target::Md => "md",
            Target::Html => "html",
            Target::Json => "json",
            Target::Pdf => "pdf",
            Target::Cards => "cards",
            Target::Print => "print",
            Target::Png => "png",
            Target::Foundry => "foundry",
            Target::Obsidian => "obsidian",
            Target::Homebrewery => "homebrewery",
            Target::Roll20 => "roll20",
        }
    }

    /// Whether it is a finished page, with the language's quotes and dashes, and not text to edit.
    fn is_typeset(self) -> bool {
        self == Target::Html || self.is_pdf()
    }

    /// Whether typst sets it.
    pub fn is_pdf(self) -> bool {
        matches!(
            self,
            Target::Pdf | Target::Cards | Target::Print | Target::Png
        )
    }
}

/// The result of building one or more targets. With an error among the faults, no file is to be
/// written.
#[derive(Default)]
pub struct Built {
    pub outputs: Vec<Output>,
    pub exports: Vec<Export>,
    pub faults: Vec<Diagnostic>,
    /// What the author should know of the files, in sentences.
    pub report: Vec<String>,
    /// Pages that have errors, with their places marked.
    pub drafts: Vec<Output>,
}

/// `starting` is told of each group of targets that are made together.
pub fn build(analysis: &Analysis, targets: &[Target], starting: &dyn Fn(&[Target])) -> Built {
    if targets.iter().any(|target| target.is_pdf())
        && let Some(fault) = analysis.repeats.fault(limits::REPEATED_PDF_BYTES, "a PDF")
    {
        return Built {
            faults: vec![fault],
            ..Built::default()
        };
    }

    let is_as_typed = |target: &Target| *target != Target::Json && !target.is_typeset();
    let view = || BookView::new(&analysis.book);
    let as_typed = targets.iter().any(is_as_typed).then(view);
    let typeset = (targets.iter().any(|it| it.is_typeset()))
        .then(|| as_typed.clone().unwrap_or_else(view).typeset());
    let view_for = |target: Target| {
        if target.is_typeset() {
            &typeset
        } else {
            &as_typed
        }
    };
    let mut all = Built::default();
    // Typesetting takes too much memory to share.
    for group in targets.chunk_by(|a, b| !a.is_pdf() && !b.is_pdf()) {
        starting(group);
        for built in group
            .par_iter()
            .map(|target| build_one(*target, analysis, view_for(*target).as_ref()))
            .collect::<Vec<_>>()
        {
            all.outputs.extend(built.outputs);
            all.exports.extend(built.exports);
            all.faults.extend(built.faults);
            all.report.extend(built.report);
            all.drafts.extend(built.drafts);
        }
        // A typst template that was given up on is still running, and only the process's end stops it.
        let is_past_limit = |fault: &Diagnostic| fault.rule.code == INPUT_LIMIT.code;
        if all.faults.iter().any(is_past_limit) {
            break;
        }
    }
    for BookView { sections, .. } in as_typed.into_iter().chain(typeset) {
        // Writing the files need not wait for these to be freed.
        threads::drop_later(sections);
    }
    all
}

fn build_one(target: Target, analysis: &Analysis, view: Option<&BookView<'_>>) -> Built {
    let (book, mut built) = (&analysis.book, Built::default());
    let (id, view) = (file_stem(&book.stem()), || {
        view.expect("only the data pack needs no view")
    });
    match target {
        Target::Md => {
            built.add(format!("{id}.md"), markdown::page(view()));
            built.outputs.extend(markdown::images(view()));
        }
        Target::Html => built.add(format!("{id}.html"), html::page(view())),
        Target::Json => built.add(format!("{id}.json"), Ok(book.data().to_json())),
        Target::Foundry => built.exports.push(foundry::export(view())),
        Target::Obsidian => built.exports.push(obsidian::export(view())),
        Target::Homebrewery => built.exports.push(homebrewery::export(view())),
        Target::Roll20 => built.exports.push(roll20::export(view())),
        Target::Pdf | Target::Cards | Target::Print | Target::Png => {
            return typeset(target, &id, view(), analysis);
        }
    }
    built
}

#[cfg(feature = "pdf")]
fn typeset(target: Target, id: &str, view: &BookView<'_>, analysis: &Analysis) -> Built {
    let (mut typesetter, mut built) = (Typesetter::new(view, analysis), Built::default());
    let mut pdfs = Vec::new();
    match target {
        Target::Png => {
            let entries: Vec<_> = view.book.own.entries().iter().collect();
            for picture in typesetter.pictures(&entries, picture_names(&entries)) {
                let path = format!("{id}-png/{}", picture.path);
                built.outputs.push(Output::new(path, picture.bytes));
            }
        }
        Target::Print => {
            if let Some(printed) = typesetter.print() {
                pdfs.extend([("-interior", printed.interior), ("-cover", printed.cover)]);
                built.report = printed.report;
            }
        }
        Target::Cards => pdfs.extend(typesetter.cards().map(|bytes| ("-cards", bytes))),
        _ => pdfs.extend(typesetter.book().map(|bytes| ("", bytes))),
    }

    built.faults = typesetter.faults;
    analysis.levels.apply(&mut built.faults);
    let (files, ending) = if built.faults.iter().any(Diagnostic::is_error) {
        (&mut built.drafts, "-draft.pdf")
    } else {
        (&mut built.outputs, ".pdf")
    };
    for (part, bytes) in pdfs {
        files.push(Output::new(format!("{id}{part}{ending}"), bytes));
    }
    built
}

#[cfg(not(feature = "pdf"))]
fn typeset(_: Target, _: &str, _: &BookView<'_>, _: &Analysis) -> Built {
    Built::default()
}

/// Each entry's slug. Of two that share one, the later also has its kind.
#[cfg(feature = "pdf")]
fn picture_names(entries: &[Entry<'_>]) -> Vec<String> {
    let mut names = crate::publish::export::names::Names::default();
    let mut slugs = std::collections::HashSet::new();
    let name = |entry: &Entry<'_>| {
        let slug = entry.id().slug();
        if slugs.insert(slug.to_owned()) {
            return names.claim(slug, '-');
        }
        // No slug has two hyphens in a row.
        names.claim(&format!("{slug}--{}", entry.kind().key()), '-')
    };
    entries.iter().map(name).collect()
}

/// One entry as a PNG.
#[cfg(feature = "pdf")]
pub fn picture(entry: Entry<'_>, analysis: &Analysis) -> Built {
    let view = BookView::new(&analysis.book).typeset();
    let mut typesetter = Typesetter::new(&view, analysis);
    Built {
        outputs: typesetter.pictures(&[entry], picture_names(&[entry])),
        faults: typesetter.faults,
        ..Built::default()
    }
}

#[cfg(not(feature = "pdf"))]
pub fn picture(_: Entry<'_>, _: &Analysis) -> Built {
    Built::default()
}

impl Built {
    fn add(&mut self, path: String, page: Result<String, Box<Diagnostic>>) {
        match page {
            Ok(text) => self.outputs.push(Output::new(path, text)),
            Err(fault) => self.faults.push(*fault),
        }
    }
}
